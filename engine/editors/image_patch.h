/* Writes an edited image over the picture that it came from. A pixel that was not edited keeps its
 * exact colour and alpha, even off the palette, and an indexed picture keeps its table. */
#pragma once

#include "editors/raster.h"
#include "formats/picture.h"

typedef struct {
    Bytes file; /* a PNG; empty for a new image */
    /* The palette that the file was read in. With NULL, a pixel is kept only if its colour is
     * exactly one of the new palette's. */
    const Palette *palette;
} ImageOriginal;

/* Appends a PNG that reads as `image` in `palette`: the original file itself, if that does. */
void image_patch(const Raster *image, const Palette *palette, ImageOriginal original, Buffer *out);
