#include "gfx/shot.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void shot_copy(Shot *to, const Shot *from) {
    Image image = from->image;
    if (to->image.width != image.width || to->image.height != image.height) {
        free(to->image.pixels);
        to->image = image;
        to->image.pixels = memory_alloc(image_bytes(image.width, image.height), 1);
    }
    memcpy(to->image.pixels, image.pixels, image_area(image));
    to->palette = from->palette;
    size_t count = (size_t)(to->gradients.count = from->gradients.count);
    if (count == 0) return;
    to->gradients.items = memory_resize(to->gradients.items, count, sizeof(Gradient));
    memcpy(to->gradients.items, from->gradients.items, count * sizeof(Gradient));
}

void shot_free(Shot *shot) {
    free(shot->image.pixels);
    free(shot->gradients.items);
    *shot = (Shot){0};
}

/* ---- Flattening. The space of colours is cut into equal cubes, as small as will leave no more of
 * them in use than a palette has colours, and each stands for the mean of what fell in it. ---- */

enum { SLOT_BITS = 10, SLOTS = 1 << SLOT_BITS };

typedef struct {
    uint32_t key;
    int members, r, g, b; /* the channels are sums */
} Cube;

typedef struct {
    int side, count;
    Cube cubes[PALETTE_MAX];
    uint8_t slots[SLOTS]; /* a hash table of places in `cubes`, from 1 */
} Cubes;

/* The place of the colour's cube, or -1 if that would be one too many. */
static int add_color(Cubes *set, Rgb color) {
    int side = set->side;
    uint32_t key = (uint32_t)(color.r / side << 16 | color.g / side << 8 | color.b / side);
    uint32_t at = key * 0x9e3779b1u >> (32 - SLOT_BITS); /* Fibonacci hashing */
    while (set->slots[at] && set->cubes[set->slots[at] - 1].key != key) at = (at + 1) % SLOTS;
    if (!set->slots[at]) {
        if (set->count == PALETTE_MAX) return -1;
        set->slots[at] = (uint8_t)++set->count;
    }
    Cube *cube = &set->cubes[set->slots[at] - 1];
    *cube = (Cube){key, cube->members + 1, cube->r + color.r, cube->g + color.g, cube->b + color.b};
    return set->slots[at] - 1;
}

/* Writes each pixel's cube to `out`. False if there are too many. */
static bool sort_into_cubes(const Shot *shot, Cubes *set, uint8_t *out) {
    const uint8_t *pixel = shot->image.pixels;
    for (int y = 0; y < shot->image.height; y++) {
        int known[256] = {0}; /* by index, for this row: the cube's place from 1 */
        for (int x = 0; x < shot->image.width; x++, pixel++) {
            if (!known[*pixel]) known[*pixel] = add_color(set, shot_color(shot, x, y)) + 1;
            if (!known[*pixel]) return false;
            *out++ = (uint8_t)(known[*pixel] - 1);
        }
    }
    return true;
}

static uint8_t mean(int sum, int count) {
    return (uint8_t)((sum + count / 2) / count);
}

void shot_flatten(Shot *to, const Shot *from) {
    shot_copy(to, &(Shot){from->image, from->palette});
    if (from->gradients.count == 0) return;
    Cubes set = {.side = 1};
    while (!sort_into_cubes(from, &set, to->image.pixels)) {
        set = (Cubes){.side = set.side + 1 + set.side / 4};
    }
    to->palette = (Palette){set.count};
    for (int i = 0; i < set.count; i++) {
        Cube cube = set.cubes[i];
        to->palette.colors[i] = (Rgb){mean(cube.r, cube.members), mean(cube.g, cube.members),
                                      mean(cube.b, cube.members)};
    }
}
