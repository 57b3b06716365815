/* Adding resources to a Windows program, which is a file in Microsoft's PE format. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct {
    uint16_t type, id;
    Buffer data;
} PeResource;

/* Gives a 64-bit program a new last section, whose resources replace any that it had. They must be
 * in order of type and then of id. The error names no file. */
bool pe_add_resources(Buffer *program, const PeResource *resources, size_t count, Error *error);
