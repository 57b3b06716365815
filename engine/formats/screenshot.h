/* Screenshots: PNGs with a mark, so that one saved into a cart's folder does not become part of the
 * cart. */
#pragma once

#include "formats/picture.h"

/* Writes an opaque indexed PNG, each pixel `scale` times as wide and high. */
bool screenshot_write(const char *path, const Image *screen, const Palette *palette, int scale,
                      Error *error);
bool screenshot_is_marked(Bytes file);
