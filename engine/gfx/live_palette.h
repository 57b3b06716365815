/* How a cart has asked for its colours to be shown. This changes no pixel: it is applied to the
 * finished screen, on top of the cart's own palette.
 *
 * A colour may be changed on the whole screen, or on some rows, which gives it a gradient. Few
 * colours have one, so gradients are kept in a list that grows. */
#pragma once

#include "base/arena.h"
#include "base/limits.h"
#include "gfx/palette.h"

#include <stdbool.h>

typedef struct {
    Rgb color;
    bool set; /* if not, the colour is left as it was */
} Recolor;

/* One of the palette's colours, on each row of the screen. */
typedef struct {
    int index;
    Recolor rows[SCREEN_HEIGHT_MAX];
} Gradient;

typedef struct {
    Gradient *items;
    int count;
} Gradients;

/* Starts as {0}. */
typedef struct {
    int end; /* no colour from this one on is changed */
    Recolor whole[PALETTE_MAX];
    Gradients gradients; /* in the arena; they overrule `whole` */
    int capacity;
    uint8_t gradient_numbers[PALETTE_MAX]; /* by colour: the place of its gradient from 1, or 0 */
} LivePalette;

void live_palette_reset(LivePalette *live);
void live_palette_free(LivePalette *live, Arena *arena);

/* `index` is below PALETTE_MAX. */
void live_palette_set(LivePalette *live, int index, Rgb color);

/* From row `top` to just before `bottom`. False if the arena has no room. */
bool live_palette_set_rows(LivePalette *live, Arena *arena, int index, Rgb color, int top,
                           int bottom);

/* The palette with the changes to the whole screen made. It counts every colour that is changed. */
Palette live_palette_apply(const LivePalette *live, const Palette *palette);

/* Continues a hash, which stays as it is if nothing is changed. */
uint64_t live_palette_hash(const LivePalette *live, uint64_t hash);
