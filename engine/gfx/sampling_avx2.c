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

AVX2 static void read_tiles(uint8_t *pixels, int count, const Spots *spots, const Image *sheet,
                            const TileMap *map) {
    Image from = *sheet;
    TileMap cells = *map;
    int shift = __builtin_ctz(TILE_SIZE), within = TILE_SIZE - 1;
    int cols = from.width >> shift, sprites = cols * (from.height >> shift);
    float per_col = 1 / (float)(cols ? cols : 1);
    for (ptrdiff_t i = 0; i < count; i += SPOT_LANES) {
        Ints x = *(const Ints *)(spots->x + i), y = *(const Ints *)(spots->y + i);
        Ints cell = (y >> shift) * cells.cols + (x >> shift);
        Ints tile = (Ints)_mm256_i32gather_epi32(cells.tiles, (__m256i)cell, sizeof *cells.tiles);
        __m256i drawn = (__m256i)((tile < sprites) & (tile >= 0));
        /* The half keeps the quotient from being rounded down past a whole number. */
        Turns row =
            (Turns)_mm256_cvttps_epi32((_mm256_cvtepi32_ps((__m256i)tile) + 0.5f) * per_col);
        Turns at = (((Turns)tile + row * (uint32_t)(from.width - cols)) << shift) +
                   (Turns)((y & within) * from.width + (x & within));
        store_pixels(pixels + i,
                     _mm256_mask_i32gather_epi32(_mm256_set1_epi32(TRANSPARENT),
                                                 (const int *)from.pixels, (__m256i)at, drawn, 1));
    }
}

const Sampling SAMPLING_AVX2 = {stride, project, read_image, read_tiles};
#endif
