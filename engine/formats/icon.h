/* A picture as the icon of a program. */
#pragma once

#include "formats/picture.h"

/* The picture in the middle of a clear square of `side` pixels, as large as fits. Pixel art stays
 * sharp where a whole multiple fills most of the square. The caller frees the pixels. */
Rgba *icon_render(const Picture *picture, int side);
