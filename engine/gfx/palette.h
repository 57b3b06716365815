/* The colours that pixels index. */
#pragma once

#include <stdint.h>

enum { PALETTE_MAX = 255 };

typedef struct {
    uint8_t r, g, b;
} Rgb;

typedef struct {
    uint8_t r, g, b, a;
} Rgba;

/* Entries from `count` on are black, so that any pixel can be looked up. */
typedef struct {
    int count;
    Rgb colors[256];
} Palette;

Palette palette_default(void);

/* The first of the closest colours. */
uint8_t palette_nearest(const Palette *palette, Rgb color);
