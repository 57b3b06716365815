/* The inner loops, written once for each instruction set. All sets give equal results.
 * They may read, and write back unchanged, up to IMAGE_SLACK bytes past the end of a row. */
#pragma once

#include "gfx/image.h"
#include "gfx/palette.h"
#include "gfx/sampling.h"

#include <assert.h>
#include <stdbool.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a word's low byte is its left pixel");

/* A palette laid out for finding the nearest colour. Since |p - c|^2 = |p|^2 - 2 p.c + |c|^2, and
 * the last term is the same for every p, the nearest has the least key, 256 (|p|^2 - 2 p.c) +
 * index. The channels are in 16-bit pairs, which one instruction multiplies and adds. */
typedef struct {
    int count; /* entries from here on repeat the first, so a search may overshoot */
    int16_t red_green[256][2], blue[256][2]; /* times SEARCH_PALETTE_SCALE */
    int32_t base[256];                       /* 256 |p|^2 + index */
} PaletteSearch;

/* The factor 512 of p.c, shared so that each side fits 16 bits. */
enum { SEARCH_PALETTE_SCALE = -128, SEARCH_COLOR_SCALE = 4 };

/* What happens to a source's pixels on their way, in this order. A table is NULL if it is unused.
 */
typedef struct {
    bool mirrored;
    uint32_t holes[4]; /* by row, repeating: four pixels, which are skipped where they are 255 */
    const uint8_t *swap, *shades, *blends;
    const uint8_t *blended_colors; /* the rows of `blends` that have any entry */
    int blended_count;
} Effects;

/* A pitch is the bytes from one row to the next, and may be negative. */
typedef struct {
    const char *name;

    /* Copies the pixels that are not TRANSPARENT. */
    void (*copy)(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                 int width, int height);

    /* The same for 8x8 pixels. */
    void (*copy_cell)(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch);

    /* Optional: draws eight rows of up to eight pixels through the effects in one go. False, with
     * nothing drawn, if an entry of `shades` or `blends` that it needs is 255. */
    bool (*paint_cell)(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                       int width, const Effects *effects);

    /* Writes `color` wherever `copy` would write. */
    void (*stencil)(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                    int width, int height, uint8_t color);

    /* Replaces each pixel with its entry in a table of 256. */
    void (*remap)(uint8_t *pixels, int count, const uint8_t *table);

    /* The same, for a table that is filled on demand. Returns how many pixels were done: it stops
     * at most KERNEL_STEP before one that is not TRANSPARENT and whose entry is 255. */
    int (*remap_known)(uint8_t *pixels, int count, const uint8_t *table);

    /* As remap_known with the entries table[pixel * 256 + under]. WORD divides `count`. */
    int (*blend_known)(uint8_t *pixels, const uint8_t *under, int count, const uint8_t *table);

    /* Equal to palette_nearest. */
    uint8_t (*nearest)(const PaletteSearch *search, Rgb color);

    /* Optional: the same for KERNEL_STEP colours, in less time. */
    void (*nearest_step)(const PaletteSearch *search, const Rgb *colors, uint8_t *found);

    const Sampling *sampling;
} Kernels;

enum { KERNEL_STEP = 32, MAX_KERNEL_SETS = 3 };

/* Lists the sets that this processor runs, fastest first, and returns how many there are. */
int kernels_available(const Kernels *sets[MAX_KERNEL_SETS]);

extern const Kernels KERNELS_PORTABLE, KERNELS_SSE2, KERNELS_AVX2;

/* Portable loops that a wider set has nothing better for. */
void portable_remap(uint8_t *pixels, int count, const uint8_t *table);
int portable_remap_known(uint8_t *pixels, int count, const uint8_t *table);
int portable_blend_known(uint8_t *pixels, const uint8_t *under, int count, const uint8_t *table);

/* KERNEL_STEP bytes: 0 for the first `count`, from 0 to KERNEL_STEP, and then 255. */
static inline const uint8_t *bytes_beyond(int count) {
    static const uint64_t STEP[] = {0, 0, 0, 0, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    return (const uint8_t *)STEP + KERNEL_STEP - count;
}

/* A word is eight pixels in a register. */
enum { WORD = 8 };

static inline uint64_t word_of(uint8_t pixel) {
    return pixel * UINT64_C(0x0101010101010101);
}

static inline uint64_t word_load(const uint8_t *pixels) {
    uint64_t word;
    memcpy(&word, pixels, WORD);
    return word;
}

static inline void word_store(uint8_t *pixels, uint64_t word) {
    memcpy(pixels, &word, WORD);
}
