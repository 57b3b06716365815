/* palette.hex and palette.gpl, as Lospec, Aseprite and GIMP write them. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "gfx/palette.h"

/* The ending of `name` tells the format. A file of 256 colours loses its last, and a line is added
 * to `warnings`, which may be NULL. */
bool palette_file_parse(const char *name, Bytes text, Palette *palette, Buffer *warnings,
                        Error *error);
