/* PNG files in and out, through libpng. */
#pragma once

#include "formats/picture.h"

/* Reads any valid PNG within MAX_IMAGE_SIDE. Samples are taken as stored, with no
 * gamma or colour profile applied, since that is how palettes are written down. */
bool png_decode(Bytes file, Picture *picture, Error *error);

/* Appends a PNG that png_decode reads back as `picture`. */
void png_encode_picture(const Picture *picture, Buffer *out);

void png_encode_rgba(const Rgba *pixels, int width, int height, Buffer *out);
