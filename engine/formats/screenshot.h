/* Screenshots: PNGs with a mark, so that one saved into a cart's folder does not become part of the
 * cart. */
#pragma once

#include "formats/picture.h"
#include "gfx/shot.h"

/* The shot with each pixel `scale` times as wide and high: opaque, and indexed unless it has
 * gradients. The caller frees the pixels. */
Picture screenshot_picture(const Shot *shot, int scale);

/* That picture as a PNG. `file` must be empty. */
void screenshot_encode(const Shot *shot, int scale, Buffer *file);

bool screenshot_is_marked(Bytes file);
