#include "gfx/sampling.h"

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

static void read_tiles(uint8_t *pixels, int count, const Spots *spots, const Image *sheet,
                       const TileMap *map) {
    Image from = *sheet;
    TileMap cells = *map;
    uint32_t cols = (uint32_t)from.width / TILE_SIZE;
    uint32_t sprites = cols * ((uint32_t)from.height / TILE_SIZE), last = (uint32_t)TILE_NONE;
    const uint8_t *corner = NULL; /* of the last cell's sprite */
    for (int i = 0; i < count; i++) {
        uint32_t x = (uint32_t)spots->x[i], y = (uint32_t)spots->y[i];
        uint32_t tile = (uint32_t)cells.tiles[y / TILE_SIZE * cells.cols + x / TILE_SIZE];
        if (tile != last) {
            last = tile;
            corner = tile < sprites
                         ? from.pixels + (tile / cols * from.width + tile % cols) * TILE_SIZE
                         : NULL;
        }
        pixels[i] = corner ? corner[y % TILE_SIZE * from.width + x % TILE_SIZE] : TRANSPARENT;
    }
}

const Sampling SAMPLING_PORTABLE = {stride, project, read_image, read_tiles};
