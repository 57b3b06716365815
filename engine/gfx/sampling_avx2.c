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

/* Eight places, as their cells and their offsets within those. */
typedef struct {
    Ints cell, x, y;
} Places;

/* A side that is a power of two needs no dividing. */
AVX2_INLINE Places locate(const Spots *spots, ptrdiff_t i, int cols, int side, bool by_shifts) {
    Ints x = *(const Ints *)(spots->x + i), y = *(const Ints *)(spots->y + i);
    if (by_shifts) {
        Ints shift = (Ints){0} + __builtin_ctz((unsigned)side);
        return (Places){(y >> shift) * cols + (x >> shift), x & (side - 1), y & (side - 1)};
    }
    Ints col = divide(x, 1 / (float)side), row = divide(y, 1 / (float)side);
    return (Places){row * cols + col, x - col * side, y - row * side};
}

/* Turns flipped tiles into their numbers, and gives each place's offset from its tile's corner. */
AVX2_INLINE Turns undo_flips(Ints *tile, Places at, int side, int width) {
    Ints flipped = *tile < TILE_NONE;
    if (!any(flipped)) return (Turns)(at.y * width + at.x);
    Turns flips = (Turns)(*tile & flipped) & ~((1u << TILE_FLIP_SHIFT) - 1);
    *tile ^= (Ints)flips;
    Ints x = choose((Ints)(flips << 3), side - 1 - at.x, at.x);
    Ints y = choose((Ints)(flips << 2), side - 1 - at.y, at.y);
    return (Turns)choose((Ints)(flips << 1), x * width + y, y * width + x);
}

/* Changes the colours of the lanes that show a tile, and gives those whose tile the bank lacks. */
AVX2_INLINE Ints read_bank(Ints *colors, Ints tile, Places at, int side, const TileBank *bank,
                           Image image, bool has_corners) {
    Turns offset = undo_flips(&tile, at, side, image.width), corner;
    Ints drawn = (tile < bank->count) & ~tile, found = drawn;
    if (has_corners) {
        corner = (Turns)gather(bank->corners, tile, drawn) - (uint32_t)bank->base;
        found = corner >> CORNER_SHIFT == 0;
    } else {
        int cols = image.width / side;
        Turns row = (Turns)divide(tile, 1 / (float)(cols + !cols));
        corner = ((Turns)tile + row * (uint32_t)(image.width - cols)) * (uint32_t)side;
    }
    *colors = (Ints)_mm256_mask_i32gather_epi32((__m256i)*colors, (const int *)image.pixels,
                                                (__m256i)(corner + offset), (__m256i)found, 1);
    return drawn & ~found;
}

AVX2_INLINE bool read_layer(uint8_t *pixels, int count, const Spots *spots, const Tiling *tiling,
                            bool by_shifts, bool has_corners) {
    TileLayer layer = *tiling->layers;
    Image image = *layer.bank.image;
    int cols = tiling->cols, side = tiling->side;
    Ints lacking = {0};
    for (ptrdiff_t i = 0; i < count; i += SPOT_LANES) {
        Places at = locate(spots, i, cols, side, by_shifts);
        Ints tile = (Ints)_mm256_i32gather_epi32(layer.cells, (__m256i)at.cell, sizeof(int32_t));
        Ints colors = ~(Ints){0};
        lacking |= read_bank(&colors, tile, at, side, &layer.bank, image, has_corners);
        store_pixels(pixels + i, (__m256i)colors);
    }
    return !any(lacking);
}

/* Goes down through the layers only while some of the eight pixels are still transparent. */
AVX2_INLINE bool read_layers(uint8_t *pixels, int count, const Spots *spots, const Tiling *tiling,
                             bool by_shifts) {
    if (tiling->layer_count == 1 && tiling->layers->bank.corners)
        return read_layer(pixels, count, spots, tiling, by_shifts, true);
    if (tiling->layer_count == 1) return read_layer(pixels, count, spots, tiling, by_shifts, false);
    int cols = tiling->cols, side = tiling->side;
    const TileLayer *first = tiling->layers, *end = first + tiling->layer_count;
    Ints lacking = {0};
    for (ptrdiff_t i = 0; i < count; i += SPOT_LANES) {
        Places at = locate(spots, i, cols, side, by_shifts);
        Ints open = ~(Ints){0}, colors = open;
        for (const TileLayer *layer = first; layer < end; layer++) {
            Ints tile = gather(layer->cells, at.cell, open);
            if (_mm256_testc_si256((__m256i)tile, _mm256_set1_epi32(TILE_NONE))) continue;
            Ints lacks = read_bank(&colors, tile, at, side, &layer->bank, *layer->bank.image, true);
            lacking |= lacks;
            open &= ~lacks & ((colors & 0xff) == TRANSPARENT);
            if (!any(open)) break;
        }
        store_pixels(pixels + i, (__m256i)colors);
    }
    return !any(lacking);
}

AVX2 static bool read_tiles(uint8_t *pixels, int count, const Spots *spots, const Tiling *tiling) {
    if (tiling->side & (tiling->side - 1)) return read_layers(pixels, count, spots, tiling, false);
    return read_layers(pixels, count, spots, tiling, true);
}

const Sampling SAMPLING_AVX2 = {stride, project, read_image, read_tiles};
#endif
