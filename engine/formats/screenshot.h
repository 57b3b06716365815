/* Screenshots: PNGs with a mark, so that one saved into a cart's folder does not become part of the
 * cart. */
#pragma once

#include "formats/picture.h"

/* An opaque indexed PNG, each pixel `scale` times as wide and high. `file` must be empty. */
void screenshot_encode(const Image *screen, const Palette *palette, int scale, Buffer *file);

bool screenshot_is_marked(Bytes file);
