/* A shot is a screen as it is seen: its pixels, and the colours that they have on each row.
 * Copies use the heap, so they are made between frames. */
#pragma once

#include "gfx/image.h"
#include "gfx/live_palette.h"

/* One that is written by the functions below owns its memory, and starts as {0}. */
typedef struct {
    Image image;
    Palette palette;
    /* They overrule the palette. With any, the image is no higher than a screen. */
    Gradients gradients;
} Shot;

void shot_copy(Shot *to, const Shot *from);
void shot_free(Shot *shot);

/* The same picture with no gradients. It is exact if it has no more colours than a palette;
 * otherwise those that are nearly the same are merged. */
void shot_flatten(Shot *to, const Shot *from);

static inline Rgb shot_color(const Shot *shot, int x, int y) {
    uint8_t index = shot->image.pixels[y * shot->image.width + x];
    for (int i = 0; i < shot->gradients.count; i++) {
        const Gradient *gradient = &shot->gradients.items[i];
        if (gradient->index == index && gradient->rows[y].set) return gradient->rows[y].color;
    }
    return shot->palette.colors[index];
}
