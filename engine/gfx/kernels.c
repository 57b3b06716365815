/* The portable kernels, which work on words of eight pixels, and the choice among the sets. */
#include "gfx/kernels.h"

#include "base/util.h"

#include <limits.h>

/* 255 in each byte that is TRANSPARENT, else 0. Only in those does adding 1 to the low seven bits
 * carry into a top bit that is set. */
static inline uint64_t holes_in(uint64_t word) {
    uint64_t tops = ((word & word_of(0x7f)) + word_of(1)) & word & word_of(0x80);
    return (tops >> 7) * 0xff;
}

static inline void put_rows(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                            ptrdiff_t from_pitch, int width, int height, const uint8_t *color) {
    for (int x = 0; x < width; x += WORD) {
        uint64_t beyond = word_load(bytes_beyond(int_min(width - x, WORD)));
        for (int y = 0; y < height; y++) {
            uint8_t *place = to + y * to_pitch + x;
            uint64_t source = word_load(from + y * from_pitch + x);
            uint64_t holes = holes_in(source) | beyond, ink = color ? word_of(*color) : source;
            word_store(place, (word_load(place) & holes) | (ink & ~holes));
        }
    }
}

static void copy(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                 int width, int height) {
    put_rows(to, to_pitch, from, from_pitch, width, height, NULL);
}

static void copy_cell(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch) {
    put_rows(to, to_pitch, from, from_pitch, WORD, WORD, NULL);
}

static void stencil(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                    int width, int height, uint8_t color) {
    put_rows(to, to_pitch, from, from_pitch, width, height, &color);
}

static inline uint64_t look_up_word(const uint8_t *pixels, const uint8_t *table) {
    uint64_t word = 0;
#pragma GCC unroll 8
    for (int i = 0; i < WORD; i++) word |= (uint64_t)table[pixels[i]] << 8 * i;
    return word;
}

static inline bool has_unknown(uint64_t results, uint64_t pixels) {
    return UNLIKELY(holes_in(results)) && holes_in(results) & ~holes_in(pixels);
}

void portable_remap(uint8_t *pixels, int count, const uint8_t *table) {
    int done = 0;
    for (; done + WORD <= count; done += WORD) {
        word_store(pixels + done, look_up_word(pixels + done, table));
    }
    for (; done < count; done++) pixels[done] = table[pixels[done]];
}

int portable_remap_known(uint8_t *pixels, int count, const uint8_t *table) {
    int done = 0;
    for (; done + WORD <= count; done += WORD) {
        uint64_t results = look_up_word(pixels + done, table);
        if (has_unknown(results, word_load(pixels + done))) return done;
        word_store(pixels + done, results);
    }
    for (; done < count && table[pixels[done]] != 255; done++) pixels[done] = table[pixels[done]];
    return done;
}

int portable_blend_known(uint8_t *pixels, const uint8_t *under, int count, const uint8_t *table) {
    for (int done = 0; done < count; done += WORD) {
        uint64_t results = 0;
#pragma GCC unroll 8
        for (int i = 0; i < WORD; i++) {
            results |= (uint64_t)table[pixels[done + i] << 8 | under[done + i]] << 8 * i;
        }
        if (has_unknown(results, word_load(pixels + done))) return done;
        word_store(pixels + done, results);
    }
    return count;
}

static uint8_t nearest(const PaletteSearch *search, Rgb color) {
    int least = INT_MAX;
    for (int i = 0; i < search->count; i++) {
        const int16_t *red_green = search->red_green[i];
        int dot = red_green[0] * color.r + red_green[1] * color.g + search->blue[i][0] * color.b;
        least = int_min(least, search->base[i] + dot * SEARCH_COLOR_SCALE);
    }
    return (uint8_t)least;
}

const Kernels KERNELS_PORTABLE = {
    .name = "portable",
    .copy = copy,
    .copy_cell = copy_cell,
    .stencil = stencil,
    .remap = portable_remap,
    .remap_known = portable_remap_known,
    .blend_known = portable_blend_known,
    .nearest = nearest,
    .sampling = &SAMPLING_PORTABLE,
};

int kernels_available(const Kernels *sets[MAX_KERNEL_SETS]) {
    int count = 0;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) sets[count++] = &KERNELS_AVX2;
#endif
#ifdef __SSE2__
    sets[count++] = &KERNELS_SSE2;
#endif
    sets[count++] = &KERNELS_PORTABLE;
    return count;
}
