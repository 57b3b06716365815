/* A zip archive of one file. zlib does the compressing; this writes the records around it. */
#pragma once

#include "base/buffer.h"

/* The same file gives the same bytes, since its date is always the format's first day.
 * `data` must be under 4 GiB. */
void zip_encode(const char *name, Bytes data, Buffer *out);
