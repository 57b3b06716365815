/* The kernels for processors with AVX2, whose byte shuffle looks 32 pixels up in 16 entries. */
#include "gfx/kernels.h"

#ifdef __x86_64__
#include "base/util.h"
#include "gfx/kernels_x86.h"

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE static inline __attribute__((target("avx2"), always_inline))

enum {
    LANES = 32,
    FEW_COLORS = 32, /* up to here, a pass for each colour is as quick as gathering */
};

AVX2_INLINE __m256i load(const void *bytes) {
    return _mm256_loadu_si256(bytes);
}

AVX2_INLINE void store(void *bytes, __m256i value) {
    _mm256_storeu_si256(bytes, value);
}

AVX2_INLINE __m256i holes_in(__m256i pixels) {
    return _mm256_cmpeq_epi8(pixels, _mm256_set1_epi8(-1));
}

AVX2_INLINE void put(uint8_t *to, __m256i source, const __m128i *ink) {
    __m256i colors = ink ? _mm256_broadcastb_epi8(*ink) : source;
    store(to, _mm256_blendv_epi8(colors, load(to), holes_in(source)));
}

AVX2_INLINE void put_rows(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                          ptrdiff_t from_pitch, int width, int height, const __m128i *ink) {
    if (width <= WORD) {
        put_strip(to, to_pitch, from, from_pitch, width, height, ink);
        return;
    }
    int last = (width - 1) & -LANES;
    __m256i beyond = load(bytes_beyond(width - last));
    for (int y = 0; y < height; y++) {
        uint8_t *row = to + y * to_pitch;
        const uint8_t *source = from + y * from_pitch;
        for (int x = 0; x < last; x += LANES) put(row + x, load(source + x), ink);
        put(row + last, _mm256_or_si256(load(source + last), beyond), ink);
    }
}

AVX2 static void copy(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                      int width, int height) {
    put_rows(to, to_pitch, from, from_pitch, width, height, NULL);
}

AVX2 static void copy_cell(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                           ptrdiff_t from_pitch) {
    put_strip(to, to_pitch, from, from_pitch, WORD, WORD, NULL);
}

AVX2 static void stencil(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                         int width, int height, uint8_t color) {
    __m128i ink = _mm_set1_epi8((char)color);
    put_rows(to, to_pitch, from, from_pitch, width, height, &ink);
}

/* Looks the pixels' low four bits up in 16 entries. Gives 0 where the top bit is set. */
AVX2_INLINE __m256i shuffle(const uint8_t *table, int sixteens, __m256i pixels) {
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(load_16(table + 16 * sixteens)), pixels);
}

AVX2_INLINE __m256i choose_by_bit(__m256i pixels, int bit, __m256i if_clear, __m256i if_set) {
    return _mm256_blendv_epi8(if_clear, if_set, _mm256_slli_epi16(pixels, 7 - bit));
}

AVX2_INLINE __m256i look_up_any(__m256i pixels, const uint8_t *table) {
    __m256i flipped = _mm256_xor_si256(pixels, _mm256_set1_epi8(INT8_MIN)), found[8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        found[i] = _mm256_or_si256(shuffle(table, i, pixels), shuffle(table, i + 8, flipped));
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) found[i] = choose_by_bit(pixels, 6, found[i], found[i + 4]);
    return choose_by_bit(pixels, 4, choose_by_bit(pixels, 5, found[0], found[2]),
                         choose_by_bit(pixels, 5, found[1], found[3]));
}

AVX2_INLINE bool all_below_32(__m256i pixels) {
    return _mm256_testz_si256(pixels, _mm256_set1_epi8(-32));
}

/* Most palettes end by 32, so the rest of the table is read only if a pixel needs it. */
AVX2_INLINE __m256i look_up(__m256i pixels, const uint8_t *table) {
    __m256i holes = holes_in(pixels);
    if (!all_below_32(_mm256_andnot_si256(holes, pixels))) return look_up_any(pixels, table);
    __m256i low = choose_by_bit(pixels, 4, shuffle(table, 0, pixels), shuffle(table, 1, pixels));
    return _mm256_or_si256(low, _mm256_and_si256(holes, _mm256_set1_epi8((char)table[255])));
}

AVX2_INLINE bool has_unknown(__m256i results, __m256i pixels) {
    return _mm256_movemask_epi8(_mm256_andnot_si256(holes_in(pixels), holes_in(results)));
}

AVX2_INLINE int remap_run(uint8_t *restrict pixels, int count, const uint8_t *restrict table,
                          bool known_only) {
    int done = 0;
    for (; done + LANES <= count; done += LANES) {
        __m256i source = load(pixels + done), results = look_up(source, table);
        if (known_only && UNLIKELY(has_unknown(results, source))) return done;
        store(pixels + done, results);
    }
    if (done < count) {
        __m256i kept = load(pixels + done), beyond = load(bytes_beyond(count - done));
        __m256i source = _mm256_or_si256(kept, beyond), results = look_up(source, table);
        if (known_only && UNLIKELY(has_unknown(results, source))) return done;
        store(pixels + done, _mm256_blendv_epi8(results, kept, beyond));
    }
    return count;
}

AVX2 static void remap(uint8_t *pixels, int count, const uint8_t *table) {
    remap_run(pixels, count, table, false);
}

AVX2 static int remap_known(uint8_t *pixels, int count, const uint8_t *table) {
    return remap_run(pixels, count, table, true);
}

/* The byte at each index. Four are read there, which may go past the table but not its Tint. */
AVX2_INLINE __m256i gather_bytes(const uint8_t *table, __m256i indices) {
    __m256i words = _mm256_i32gather_epi32((const int *)table, indices, 1);
    return _mm256_and_si256(words, _mm256_set1_epi32(0xff));
}

AVX2_INLINE __m256i gather_16(const uint8_t *table, __m256i indices) {
    __m256i zero = _mm256_setzero_si256();
    return _mm256_packus_epi32(gather_bytes(table, _mm256_unpacklo_epi16(indices, zero)),
                               gather_bytes(table, _mm256_unpackhi_epi16(indices, zero)));
}

AVX2_INLINE __m256i look_up_pairs(__m256i source, __m256i below, const uint8_t *table) {
    return _mm256_packus_epi16(gather_16(table, _mm256_unpacklo_epi8(below, source)),
                               gather_16(table, _mm256_unpackhi_epi8(below, source)));
}

AVX2 static int blend_known(uint8_t *pixels, const uint8_t *under, int count,
                            const uint8_t *table) {
    int done = 0;
    for (; done + LANES <= count; done += LANES) {
        __m256i source = load(pixels + done);
        __m256i results = look_up_pairs(source, load(under + done), table);
        if (UNLIKELY(has_unknown(results, source))) return done;
        store(pixels + done, results);
    }
    if (done == count) return count;
    return done + portable_blend_known(pixels + done, under + done, count - done, table);
}

AVX2_INLINE __m256i load_4_rows(const uint8_t *from, ptrdiff_t pitch) {
    return _mm256_setr_epi64x((int64_t)word_load(from), (int64_t)word_load(from + pitch),
                              (int64_t)word_load(from + 2 * pitch),
                              (int64_t)word_load(from + 3 * pitch));
}

/* From the top down, in case the target is so narrow that the rows overlap. */
AVX2_INLINE void store_4_rows(uint8_t *to, ptrdiff_t pitch, __m256i rows) {
#pragma GCC unroll 4
    for (int y = 0; y < 4; y++) word_store(to + y * pitch, (uint64_t)rows[y]);
}

AVX2_INLINE __m256i mirror_rows(__m256i rows, int width) {
    __m128i backwards = _mm_setr_epi8(7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8);
    rows = _mm256_shuffle_epi8(rows, _mm256_broadcastsi128_si256(backwards));
    return _mm256_srl_epi64(rows, _mm_cvtsi32_si128(8 * (WORD - width)));
}

/* A cell's upper and lower four rows. */
typedef struct {
    __m256i top, bottom;
} Cell;

AVX2_INLINE Cell load_cell(const uint8_t *from, ptrdiff_t pitch) {
    return (Cell){load_4_rows(from, pitch), load_4_rows(from + 4 * pitch, pitch)};
}

AVX2_INLINE Cell look_up_cell(Cell cell, const uint8_t *table) {
    return (Cell){look_up(cell.top, table), look_up(cell.bottom, table)};
}

/* Where `pixels` is `color`, replaces `results` with the row's entry for `under`. */
AVX2_INLINE __m256i blend_color(__m256i results, __m256i pixels, __m256i under, const uint8_t *row,
                                __m256i color) {
    __m256i low = shuffle(row, 0, _mm256_add_epi8(under, _mm256_set1_epi8(0x70)));
    __m256i high = shuffle(row, 1, _mm256_sub_epi8(under, _mm256_set1_epi8(16)));
    return _mm256_blendv_epi8(results, _mm256_or_si256(low, high),
                              _mm256_cmpeq_epi8(pixels, color));
}

AVX2_INLINE Cell blend_cell(Cell cell, Cell under, const Effects *effects) {
    if (effects->blended_count > FEW_COLORS ||
        !all_below_32(_mm256_or_si256(under.top, under.bottom))) {
        return (Cell){look_up_pairs(cell.top, under.top, effects->blends),
                      look_up_pairs(cell.bottom, under.bottom, effects->blends)};
    }
    Cell results = {_mm256_set1_epi8(-1), _mm256_set1_epi8(-1)};
#pragma GCC unroll 2
    for (int i = 0; i < effects->blended_count; i++) {
        const uint8_t *row = effects->blends + 256 * effects->blended_colors[i];
        __m256i color = _mm256_set1_epi8((char)effects->blended_colors[i]);
        results.top = blend_color(results.top, cell.top, under.top, row, color);
        results.bottom = blend_color(results.bottom, cell.bottom, under.bottom, row, color);
    }
    return results;
}

AVX2 static bool paint_cell(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from,
                            ptrdiff_t from_pitch, int width, const Effects *effects) {
    Cell cell = load_cell(from, from_pitch), under = load_cell(to, to_pitch);
    if (effects->mirrored)
        cell = (Cell){mirror_rows(cell.top, width), mirror_rows(cell.bottom, width)};
    __m256i holes = _mm256_cvtepu32_epi64(load_16(effects->holes));
    holes = _mm256_or_si256(_mm256_or_si256(holes, _mm256_slli_epi64(holes, 32)),
                            _mm256_set1_epi64x((int64_t)word_load(bytes_beyond(width))));
    cell = (Cell){_mm256_or_si256(cell.top, holes), _mm256_or_si256(cell.bottom, holes)};
    if (effects->swap) cell = look_up_cell(cell, effects->swap);
    Cell results = cell;
    if (effects->shades) results = look_up_cell(cell, effects->shades);
    if (effects->blends) results = blend_cell(cell, under, effects);
    if (has_unknown(results.top, cell.top) || has_unknown(results.bottom, cell.bottom))
        return false;
    store_4_rows(to, to_pitch, _mm256_blendv_epi8(results.top, under.top, holes_in(cell.top)));
    store_4_rows(to + 4 * to_pitch, to_pitch,
                 _mm256_blendv_epi8(results.bottom, under.bottom, holes_in(cell.bottom)));
    return true;
}

AVX2 static uint8_t nearest(const PaletteSearch *search, Rgb color) {
    __m256i red_green = _mm256_set1_epi32((color.g << 16 | color.r) * SEARCH_COLOR_SCALE);
    __m256i blue = _mm256_set1_epi32(color.b * SEARCH_COLOR_SCALE);
    __m256i least = _mm256_set1_epi32(INT32_MAX);
    for (int first = 0; first < search->count; first += 32) {
#pragma GCC unroll 4
        for (int i = first; i < first + 32; i += 8) {
            __m256i dot = _mm256_add_epi32(_mm256_madd_epi16(red_green, load(search->red_green[i])),
                                           _mm256_madd_epi16(blue, load(search->blue[i])));
            least = _mm256_min_epi32(least, _mm256_add_epi32(dot, load(&search->base[i])));
        }
    }
    __m128i four = _mm_min_epi32(_mm256_castsi256_si128(least), _mm256_extracti128_si256(least, 1));
    __m128i two = _mm_min_epi32(four, _mm_srli_si128(four, 8));
    return (uint8_t)_mm_cvtsi128_si32(_mm_min_epi32(two, _mm_srli_si128(two, 4)));
}

AVX2_INLINE __m256i repeat_pair(const int16_t pair[2]) {
    int32_t both;
    memcpy(&both, pair, sizeof both);
    return _mm256_set1_epi32(both);
}

/* Each lane has a colour of its own, so the palette is read once and no lanes are compared. */
AVX2 static void nearest_step(const PaletteSearch *search, const Rgb *colors, uint8_t *found) {
    enum { VECTORS = KERNEL_STEP / 8 };
    int32_t red_green[KERNEL_STEP], blue[KERNEL_STEP], keys[KERNEL_STEP];
    for (int i = 0; i < KERNEL_STEP; i++) {
        red_green[i] = (colors[i].g << 16 | colors[i].r) * SEARCH_COLOR_SCALE;
        blue[i] = colors[i].b * SEARCH_COLOR_SCALE;
    }
    __m256i least[VECTORS];
    for (int v = 0; v < VECTORS; v++) least[v] = _mm256_set1_epi32(INT32_MAX);
    for (int i = 0; i < search->count; i++) {
        __m256i its_red_green = repeat_pair(search->red_green[i]);
        __m256i its_blue = repeat_pair(search->blue[i]);
        __m256i base = _mm256_set1_epi32(search->base[i]);
#pragma GCC unroll 4
        for (int v = 0; v < VECTORS; v++) {
            __m256i dot =
                _mm256_add_epi32(_mm256_madd_epi16(its_red_green, load(red_green + 8 * v)),
                                 _mm256_madd_epi16(its_blue, load(blue + 8 * v)));
            least[v] = _mm256_min_epi32(least[v], _mm256_add_epi32(dot, base));
        }
    }
#pragma GCC unroll 4
    for (int v = 0; v < VECTORS; v++) store(keys + 8 * v, least[v]);
    for (int i = 0; i < KERNEL_STEP; i++) found[i] = (uint8_t)keys[i];
}

const Kernels KERNELS_AVX2 = {
    .name = "AVX2",
    .copy = copy,
    .copy_cell = copy_cell,
    .paint_cell = paint_cell,
    .stencil = stencil,
    .remap = remap,
    .remap_known = remap_known,
    .blend_known = blend_known,
    .nearest = nearest,
    .nearest_step = nearest_step,
    .sampling = &SAMPLING_AVX2,
};
#endif
