/* Strips of up to eight columns, for the SSE2 and AVX2 kernels: a sprite or a letter is too narrow
 * to gain from a wider register. Each set compiles these with its own instructions. */
#pragma once

#include "base/util.h"
#include "gfx/kernels.h"

#include <emmintrin.h>

static inline __m128i load_8(const uint8_t *pixels) {
    return _mm_loadl_epi64((const __m128i *)pixels);
}

static inline __m128i load_16(const void *pixels) {
    return _mm_loadu_si128(pixels);
}

static inline __m128i holes_in_16(__m128i pixels) {
    return _mm_cmpeq_epi8(pixels, _mm_set1_epi8(-1));
}

/* A hole has every bit set, so clearing those that are clear in `under` turns it into `under`.
 * Flipping them would do as well, but Clang 14 never finishes compiling that for a page. */
static inline __m128i over_16(__m128i source, __m128i under) {
    return _mm_andnot_si128(_mm_andnot_si128(under, holes_in_16(source)), source);
}

/* `ink` is NULL to keep the source's colours. */
static inline __m128i put_16(__m128i source, __m128i under, const __m128i *ink) {
    if (!ink) return over_16(source, under);
    return _mm_xor_si128(*ink, _mm_and_si128(holes_in_16(source), _mm_xor_si128(*ink, under)));
}

ALWAYS_INLINE void put_strip(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                             ptrdiff_t from_pitch, int width, int height, const __m128i *ink) {
    __m128i beyond = load_8(bytes_beyond(width));
#pragma GCC unroll 8
    for (int y = 0; y < height; y++) {
        __m128i source = _mm_or_si128(load_8(from + y * from_pitch), beyond);
        uint8_t *place = to + y * to_pitch;
        _mm_storel_epi64((__m128i *)place, put_16(source, load_8(place), ink));
    }
}
