#include "gfx/sampling.h"

#include <string.h>

static inline int32_t place_of(uint32_t turn, uint32_t size) {
    return (int32_t)((uint64_t)turn * size >> 32);
}

static void stride(Spots *spots, int count, const Stride *across, const Stride *down) {
    Stride u = *across, v = *down;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++, u.start += u.step, v.start += v.step) {
        spots->x[i] = place_of(u.start, u.size);
        spots->y[i] = place_of(v.start, v.size);
    }
}

static inline int32_t project_one(const Vanishing *axis, float i, float depth) {
    float offset = (axis->start + i * axis->step) * depth;
    offset = offset > 0 ? offset : 0;
    offset = offset < PROJECTION_LIMIT ? offset : PROJECTION_LIMIT;
    return place_of(axis->base + ((uint32_t)(int32_t)offset << axis->shift), axis->size);
}

static void project(Spots *spots, int count, const Projection *projection) {
    Projection p = *projection;
    for (int i = 0; i < count; i++) {
        float depth = 1 / (p.nearness + (float)i * p.nearness_step);
        spots->x[i] = project_one(&p.u, (float)i, depth);
        spots->y[i] = project_one(&p.v, (float)i, depth);
    }
}

static void read_image(uint8_t *pixels, int count, const Spots *spots, const Image *image) {
    Image from = *image;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) pixels[i] = from.pixels[spots->y[i] * from.width + spots->x[i]];
}

/* A tile as it lies in a cell: its top left pixel, and the steps from there to the others. */
typedef struct {
    const uint8_t *corner; /* NULL if the cell shows nothing, or a tile that the bank lacks */
    ptrdiff_t across, down;
    bool lacking;
} Placed;

static inline Placed place_tile(const TileBank *bank, int32_t cell, uint32_t side) {
    uint32_t number = (uint32_t)tile_number(cell);
    if (number >= (uint32_t)bank->count) return (Placed){0};
    const uint8_t *corner = bank_tile(bank, number, side);
    if (!corner) return (Placed){.lacking = true};
    Flip flips = tile_flips(cell);
    ptrdiff_t width = bank->image->width;
    ptrdiff_t across = flips & FLIP_DIAGONAL ? width : 1, down = flips & FLIP_DIAGONAL ? 1 : width;
    if (flips & FLIP_X) corner += (side - 1) * across, across = -across;
    if (flips & FLIP_Y) corner += (side - 1) * down, down = -down;
    return (Placed){corner, across, down};
}

static bool read_tiles(uint8_t *pixels, int count, const Spots *spots, const Tiling *tiling) {
    uint32_t side = (uint32_t)tiling->side, cols = (uint32_t)tiling->cols;
    uint64_t per_side = (UINT64_C(1) << 32) / side + 1;
    bool whole = true;
    memset(pixels, TRANSPARENT, (size_t)count);
    for (int depth = tiling->layer_count; depth-- > 0;) {
        TileLayer layer = tiling->layers[depth];
        int32_t last = TILE_NONE;
        Placed tile = {0};
        for (int i = 0; i < count; i++) {
            uint32_t x = (uint32_t)spots->x[i], col = (uint32_t)(x * per_side >> 32);
            uint32_t y = (uint32_t)spots->y[i], row = (uint32_t)(y * per_side >> 32);
            int32_t cell = layer.cells[row * cols + col];
            if (cell != last) tile = place_tile(&layer.bank, last = cell, side);
            if (tile.corner) {
                uint8_t color = tile.corner[(ptrdiff_t)(x - col * side) * tile.across +
                                            (ptrdiff_t)(y - row * side) * tile.down];
                if (color != TRANSPARENT) pixels[i] = color;
            } else if (tile.lacking) {
                pixels[i] = TRANSPARENT;
                whole = false;
            }
        }
    }
    return whole;
}

const Sampling SAMPLING_PORTABLE = {stride, project, read_image, read_tiles};
