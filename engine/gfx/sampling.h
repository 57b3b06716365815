/* The inner loops of textures, which each set of kernels has. Pixels are found in two passes: first
 * where in the texture each comes from, and then what is there.
 *
 * A place is held as a turn: its share of the texture's width or height, in units of 2^-32. So it
 * wraps by overflowing, whatever the size. */
#pragma once

#include "gfx/image.h"
#include "gfx/tilemap.h"

#include <stdbool.h>

enum { MAX_SPOTS = 256, SPOT_LANES = 8 };

/* Places inside a texture. Every loop may round its count up to SPOT_LANES. */
typedef struct {
    _Alignas(32) int32_t x[MAX_SPOTS], y[MAX_SPOTS];
} Spots;

/* One coordinate along a run of pixels, in even steps. */
typedef struct {
    uint32_t size, start, step;
} Stride;

/* One coordinate along a run of pixels, in perspective. Pixel i lies at the turn
 *     base + ((int)((start + i * step) * (1 / nearness)) << shift)
 * where the product is held between 0 and PROJECTION_LIMIT. */
typedef struct {
    uint32_t size, base, shift;
    float start, step;
} Vanishing;

#define PROJECTION_LIMIT 0x1p30f

typedef struct {
    Vanishing u, v;
    float nearness, nearness_step; /* in proportion to 1 / depth */
} Projection;

enum { MAX_TILING_SIDE = 1 << 20 }; /* pixels; up to this, a float can do the dividing */

/* Layers of square tiles on one grid, the topmost first. A bank's `corners` may be NULL only if
 * there is just one layer. */
typedef struct {
    int cols, side;
    int layer_count;
    const TileLayer *layers;
} Tiling;

typedef struct {
    void (*stride)(Spots *spots, int count, const Stride *u, const Stride *v);
    void (*project)(Spots *spots, int count, const Projection *projection);
    void (*read_image)(uint8_t *pixels, int count, const Spots *spots, const Image *image);
    /* Gives the topmost colour. False if it met a tile that its bank does not have, where it leaves
     * the pixel transparent. */
    bool (*read_tiles)(uint8_t *pixels, int count, const Spots *spots, const Tiling *tiling);
} Sampling;

extern const Sampling SAMPLING_PORTABLE, SAMPLING_AVX2;
