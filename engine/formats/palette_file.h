/* palette.hex and palette.gpl, as Lospec, Aseprite and GIMP write them. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "gfx/palette.h"

/* The ending of `name` tells the format. */
bool palette_file_parse(const char *name, Bytes text, Palette *palette, Error *error);
