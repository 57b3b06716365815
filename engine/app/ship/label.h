/* The label of a cartridge whose cart has none of its own. */
#pragma once

#include "formats/picture.h"

/* The busiest square of the screen. The caller frees the pixels. */
Picture label_from_screen(const Image *screen, const Palette *palette);
