/* What a host shows: pictures stacked on a plain backdrop, each enlarged with sharp pixels. */
#pragma once

#include "base/buffer.h"
#include "gfx/shot.h"

#include <stdbool.h>

enum { SCENE_MAX_LAYERS = 5 };

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    Image image;
    const Palette *palette;
    const uint8_t *opacity; /* of each of the 256 indices; NULL for an opaque layer */
    Rect place;             /* in the window's pixels */
    Gradients gradients;    /* as in a Shot */
} Layer;

typedef struct {
    Rgb backdrop;
    Layer layers[SCENE_MAX_LAYERS]; /* from the back */
    int count;
} Scene;

void scene_add(Scene *scene, Layer layer);

/* Keeps in `memory` all that decides how the scene looks. Returns whether that has changed. */
bool scene_remember(const Scene *scene, Buffer *memory);

/* The same for what layer_to_rgba would write. */
bool layer_remember(const Layer *layer, Buffer *memory);

/* Writes each pixel as four bytes: R, G, B and opacity. `pitch` is the bytes from row to row. */
void layer_to_rgba(const Layer *layer, uint8_t *out, size_t pitch);

/* The place of a picture in the middle of `room`, at the largest whole scale that fits, or 1. */
Rect rect_fit(Rect room, int width, int height);

/* The same at whatever scale makes it touch two sides of the room. */
Rect rect_fill(Rect room, int width, int height);

/* The pixel of a picture `size` across, shown from `start` over `length`, that lies at `at`. */
int place_to_pixel(int at, int start, int length, int size);

static inline Rect rect_centered(Rect room, int width, int height) {
    return (Rect){room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width,
                  height};
}

static inline Rect rect_inset(Rect rect, int by) {
    return (Rect){rect.x + by, rect.y + by, rect.width - 2 * by, rect.height - 2 * by};
}

static inline bool rect_has(Rect rect, int x, int y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}
