/* Brightness and opacity on a palette: the colours are mixed in RGB, and the nearest is drawn.
 *
 * Results are worked out when a pixel first needs them and kept in tables, so setting a tint costs
 * only as much as the last one was used, however large the palette. */
#pragma once

#include "gfx/kernels.h"

#include <stdbool.h>

enum {
    TINT_ONE = 1 << 12, /* brightness and opacity are fixed-point numbers */
    TINT_MAX_BRIGHTNESS = 256,
    TINT_UNKNOWN = 255, /* in a table: not worked out yet */
    TINT_MEMO_BITS = 12,
};

typedef struct {
    int brightness, opacity;
    int shades_brightness, blends_brightness, blends_opacity; /* what the tables are for */
    uint8_t shades[256];                                      /* by colour, at full opacity */
    uint8_t blends[256][256]; /* by colour, then by the pixel under it */
    bool row_used[256];       /* of `blends`, also listed in `used_rows` */
    uint8_t used_rows[256];
    int used_row_count;
    uint32_t memo[1 << TINT_MEMO_BITS]; /* recent searches, as 0xRRGGBB above the answer's byte */
    Palette palette;
    PaletteSearch search;
    const Kernels *kernels;
} Tint;

/* Forgets all that was worked out, for a new palette. A Tint starts zeroed. */
void tint_prepare(Tint *tint, const Palette *palette, const Kernels *kernels);

/* Brightness is held to [0, TINT_MAX_BRIGHTNESS] and opacity to [0, 1]. NaN counts as 0. */
void tint_set(Tint *tint, double brightness, double opacity);

/* For colours that are not in the palette: one at the tint's brightness, and its nearest. */
Rgb tint_brighten(const Tint *tint, Rgb color);
uint8_t tint_nearest(Tint *tint, Rgb color);

/* The colour at full opacity. Also stores it in `shades`. */
uint8_t tint_shade(Tint *tint, uint8_t color);

/* The colour over `under`. Also stores it in `blends`. Over a transparent pixel there is nothing
 * to mix with, so the result is the shade from half opacity up, and else stays transparent. */
uint8_t tint_blend(Tint *tint, uint8_t color, uint8_t under);

/* Works out the colour over every other at once, for a fill that will meet most of them. */
void tint_blend_all(Tint *tint, uint8_t color);

/* The colour's row of `blends`, in which the entry for a transparent pixel is always known. */
const uint8_t *tint_blend_row(Tint *tint, uint8_t color);
