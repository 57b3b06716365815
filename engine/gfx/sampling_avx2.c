/* The loops of sampling.c, eight pixels at a time. Each float is rounded just as it is there. */
#include "gfx/sampling.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE static inline __attribute__((target("avx2"), always_inline))

typedef int32_t Ints __attribute__((vector_size(32), may_alias));
typedef uint32_t Turns __attribute__((vector_size(32)));

AVX2_INLINE Ints places_of(Turns turns, uint32_t size) {
    __m256i by = _mm256_set1_epi32((int)size);
    __m256i even = _mm256_mul_epu32((__m256i)turns, by);
    __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64((__m256i)turns, 32), by);
    return (Ints)_mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xaa);
}

AVX2 static void stride(Spots *spots, int count, const Stride *across, const Stride *down) {
    const Turns lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    Stride u = *across, v = *down;
    Turns us = u.start + lanes * u.step, vs = v.start + lanes * v.step;
    for (ptrdiff_t i = 0; i < count; i += SPOT_LANES) {
        *(Ints *)(spots->x + i) = places_of(us, u.size);
        *(Ints *)(spots->y + i) = places_of(vs, v.size);
        us += SPOT_LANES * u.step;
        vs += SPOT_LANES * v.step;
    }
}

AVX2_INLINE Ints project_axis(const Vanishing *axis, __m256 i, __m256 depth) {
    __m256 offset = _mm256_max_ps((axis->start + i * axis->step) * depth, _mm256_setzero_ps());
    offset = _mm256_min_ps(offset, _mm256_set1_ps(PROJECTION_LIMIT));
    return places_of(axis->base + ((Turns)_mm256_cvttps_epi32(offset) << axis->shift), axis->size);
}

AVX2 static void project(Spots *spots, int count, const Projection *p) {
    __m256 lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    for (ptrdiff_t i = 0; i < count; i += SPOT_LANES, lanes += SPOT_LANES) {
        __m256 depth = 1 / (p->nearness + lanes * p->nearness_step);
        *(Ints *)(spots->x + i) = project_axis(&p->u, lanes, depth);
        *(Ints *)(spots->y + i) = project_axis(&p->v, lanes, depth);
    }
}

/* Stores the low byte of each lane. */
AVX2_INLINE void store_pixels(uint8_t *pixels, __m256i lanes) {
    __m256i packed = _mm256_shuffle_epi8(lanes, _mm256_set1_epi32(0x0c080400));
    packed = _mm256_permutevar8x32_epi32(packed, _mm256_set1_epi64x(INT64_C(4) << 32));
    _mm_storel_epi64((__m128i *)pixels, _mm256_castsi256_si128(packed));
}

AVX2 static void read_image(uint8_t *pixels, int count, const Spots *spots, const Image *image) {
    Image from = *image;
    for (ptrdiff_t i = 0; i < count; i += SPOT_LANES) {
        Ints at = *(const Ints *)(spots->y + i) * from.width + *(const Ints *)(spots->x + i);
        store_pixels(pixels + i, _mm256_i32gather_epi32((const int *)from.pixels, (__m256i)at, 1));
    }
}

AVX2_INLINE bool any(Ints mask) {
    return _mm256_movemask_ps((__m256)mask) != 0;
}

/* Each goes by the top bit of each lane of the mask. */
AVX2_INLINE Ints choose(Ints mask, Ints yes, Ints no) {
    return (Ints)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)mask);
}

AVX2_INLINE Ints gather(const int32_t *from, Ints at, Ints mask) {
    return (Ints)_mm256_mask_i32gather_epi32(_mm256_set1_epi32(-1), from, (__m256i)at,
                                             (__m256i)mask, sizeof *from);
}

/* The half keeps a quotient from being rounded down past a whole number. */
AVX2_INLINE Ints divide(Ints numbers, float reciprocal) {
    return (Ints)_mm256_cvttps_epi32((_mm256_cvtepi32_ps((__m256i)numbers) + 0.5f) * reciprocal);
}

/* Turns flipped tiles into their numbers, and places in their cells into places in the tiles. */
AVX2_INLINE void undo_flips(Ints *tile, Ints *x, Ints *y, int side) {
    Turns flips = (Turns)(*tile & (*tile < TILE_NONE));
    *tile &= ~(Ints)(flips & ~((1u << TILE_FLIP_SHIFT) - 1));
    Ints across = choose((Ints)(flips << 3), side - 1 - *x, *x);
    Ints down = choose((Ints)(flips << 2), side - 1 - *y, *y);
    *x = choose((Ints)(flips << 1), down, across);
    *y = choose((Ints)(flips << 1), across, down);
}

/* One layer, whose tiles are the cells of a sheet. */
AVX2_INLINE void read_sheet(uint8_t *pixels, int count, const Spots *spots, const Tiling *tiling) {
    int side = tiling->side;
    TileLayer layer = *tiling->layers;
    Image from = *layer.bank.image;
    int cols = tiling->cols, across = from.width / side;
    float per_side = 1 / (float)side, per_row = 1 / (float)(across ? across : 1);
    for (ptrdiff_t i = 0; i < count; i += SPOT_LANES) {
        Ints x = *(const Ints *)(spots->x + i), y = *(const Ints *)(spots->y + i);
        Ints col = divide(x, per_side), row = divide(y, per_side);
        x -= col * side;
        y -= row * side;
        Ints tile = (Ints)_mm256_i32gather_epi32(layer.cells, (__m256i)(row * cols + col), 4);
        if (any(tile < TILE_NONE)) undo_flips(&tile, &x, &y, side);
        Ints drawn = (tile < layer.bank.count) & ~tile;
        Turns corner = (Turns)tile + (Turns)divide(tile, per_row) * (uint32_t)(from.width - across);
        Turns at = corner * (uint32_t)side + (Turns)(y * from.width + x);
        store_pixels(pixels + i, _mm256_mask_i32gather_epi32(_mm256_set1_epi32(TRANSPARENT),
                                                             (const int *)from.pixels, (__m256i)at,
                                                             (__m256i)drawn, 1));
    }
}

/* Goes down through the layers only while some of the eight pixels are still transparent. */
AVX2_INLINE bool read_layers(uint8_t *pixels, int count, const Spots *spots, const Tiling *tiling) {
    int side = tiling->side, cols = tiling->cols;
    float per_side = 1 / (float)side;
    const TileLayer *first = tiling->layers, *end = first + tiling->layer_count;
    Ints lacking = {0};
    for (ptrdiff_t i = 0; i < count; i += SPOT_LANES) {
        Ints x = *(const Ints *)(spots->x + i), y = *(const Ints *)(spots->y + i);
        Ints col = divide(x, per_side), row = divide(y, per_side), cell = row * cols + col;
        x -= col * side;
        y -= row * side;
        Ints open = ~(Ints){0}, colors = open;
        for (const TileLayer *layer = first; layer < end; layer++) {
            Ints tile = gather(layer->cells, cell, open), across = x, down = y;
            if (_mm256_testc_si256((__m256i)tile, _mm256_set1_epi32(TILE_NONE))) continue;
            if (any(tile < TILE_NONE)) undo_flips(&tile, &across, &down, side);
            const TileBank *bank = &layer->bank;
            Ints drawn = (tile < bank->count) & ~tile;
            Turns corner = (Turns)gather(bank->corners, tile, drawn) - (uint32_t)bank->base;
            Ints found = corner >> CORNER_SHIFT == 0, lacks = drawn & ~found;
            Turns at = corner + (Turns)(down * bank->image->width + across);
            colors = (Ints)_mm256_mask_i32gather_epi32(
                (__m256i)colors, (const int *)bank->image->pixels, (__m256i)at, (__m256i)found, 1);
            lacking |= lacks;
            open &= ~lacks & ((colors & 0xff) == TRANSPARENT);
            if (!any(open)) break;
        }
        store_pixels(pixels + i, (__m256i)colors);
    }
    return !any(lacking);
}

AVX2 static bool read_tiles(uint8_t *pixels, int count, const Spots *spots, const Tiling *tiling) {
    if (tiling->layer_count != 1 || tiling->layers->bank.corners)
        return read_layers(pixels, count, spots, tiling);
    read_sheet(pixels, count, spots, tiling);
    return true;
}

const Sampling SAMPLING_AVX2 = {stride, project, read_image, read_tiles};
#endif
