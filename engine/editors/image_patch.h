/* Writes an edited image over the picture that it came from. A pixel that still means the same
 * keeps its own colour and alpha, and an indexed picture keeps its table. */
#pragma once

#include "editors/raster.h"
#include "formats/picture.h"

typedef struct {
    Bytes file;             /* a PNG; empty for a new image */
    const Palette *palette; /* that it was read in; NULL keeps no pixel that is off the new one */
} ImageOriginal;

/* Appends a PNG that reads as `image` in `palette`: the original file itself, if that does. */
void image_patch(const Raster *image, const Palette *palette, ImageOriginal original, Buffer *out);
