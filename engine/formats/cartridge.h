/* The picture of a packed cart: a cartridge with its label, title and author. */
#pragma once

#include "formats/picture.h"

enum {
    CARTRIDGE_WIDTH = 480,
    CARTRIDGE_HEIGHT = 672,
    CARTRIDGE_LABEL_SIDE = 128, /* a label of this size, or three times it, fills its window */
};

/* Appends a PNG, the same bytes for the same arguments. `label` may be of any size. */
void cartridge_encode(const Picture *label, const char *title, const char *author, Buffer *out);
