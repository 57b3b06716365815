/* The kernels that every x86-64 processor runs, and that Emscripten turns into WebAssembly's SIMD.
 * SSE2 cannot look bytes up in a table. */
#include "gfx/kernels.h"

#ifdef __SSE2__
#include "base/util.h"
#include "gfx/kernels_x86.h"

enum { LANES = 16 };

ALWAYS_INLINE void put_lanes(uint8_t *to, __m128i source, const __m128i *ink) {
    _mm_storeu_si128((__m128i *)to, put_16(source, load_16(to), ink));
}

ALWAYS_INLINE void put_rows(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                            ptrdiff_t from_pitch, int width, int height, const __m128i *ink) {
    if (width <= WORD) {
        put_strip(to, to_pitch, from, from_pitch, width, height, ink);
        return;
    }
    int last = (width - 1) / LANES * LANES;
    __m128i beyond = load_16(bytes_beyond(width - last));
    for (; height > 0; height--, to += to_pitch, from += from_pitch) {
        for (int x = 0; x < last; x += LANES) put_lanes(to + x, load_16(from + x), ink);
        put_lanes(to + last, _mm_or_si128(load_16(from + last), beyond), ink);
    }
}

static void copy(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                 int width, int height) {
    put_rows(to, to_pitch, from, from_pitch, width, height, NULL);
}

static void copy_cell(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch) {
    put_strip(to, to_pitch, from, from_pitch, WORD, WORD, NULL);
}

static void stencil(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                    int width, int height, uint8_t color) {
    __m128i ink = _mm_set1_epi8((char)color);
    put_rows(to, to_pitch, from, from_pitch, width, height, &ink);
}

static inline __m128i least_of(__m128i a, __m128i b) {
    __m128i a_is_less = _mm_cmplt_epi32(a, b);
    return _mm_or_si128(_mm_and_si128(a_is_less, a), _mm_andnot_si128(a_is_less, b));
}

static uint8_t nearest(const PaletteSearch *search, Rgb color) {
    __m128i red_green = _mm_set1_epi32((color.g << 16 | color.r) * SEARCH_COLOR_SCALE);
    __m128i blue = _mm_set1_epi32(color.b * SEARCH_COLOR_SCALE), least = _mm_set1_epi32(INT32_MAX);
    for (int i = 0; i < search->count; i += 4) {
        __m128i dot = _mm_add_epi32(_mm_madd_epi16(red_green, load_16(search->red_green[i])),
                                    _mm_madd_epi16(blue, load_16(search->blue[i])));
        least = least_of(least, _mm_add_epi32(dot, load_16(&search->base[i])));
    }
    least = least_of(least, _mm_srli_si128(least, 8));
    return (uint8_t)_mm_cvtsi128_si32(least_of(least, _mm_srli_si128(least, 4)));
}

const Kernels KERNELS_SSE2 = {
    .name = "SSE2",
    .copy = copy,
    .copy_cell = copy_cell,
    .stencil = stencil,
    .remap = portable_remap,
    .remap_known = portable_remap_known,
    .blend_known = portable_blend_known,
    .nearest = nearest,
    .sampling = &SAMPLING_PORTABLE,
};
#endif
