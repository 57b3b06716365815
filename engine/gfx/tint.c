#include "gfx/tint.h"

#include "base/util.h"

void tint_prepare(Tint *tint, const Palette *palette, const Kernels *kernels) {
    PaletteSearch *search = &tint->search;
    search->count = int_max(palette->count, 1);
    for (int i = 0; i < 256; i++) {
        Rgb color = palette->colors[i < palette->count ? i : 0];
        search->red_green[i][0] = (int16_t)(color.r * SEARCH_PALETTE_SCALE);
        search->red_green[i][1] = (int16_t)(color.g * SEARCH_PALETTE_SCALE);
        search->blue[i][0] = (int16_t)(color.b * SEARCH_PALETTE_SCALE);
        search->blue[i][1] = 0;
        search->base[i] = (color.r * color.r + color.g * color.g + color.b * color.b) << 8 | i;
    }
    tint->palette = *palette;
    tint->kernels = kernels;
    memset(tint->shades, TINT_UNKNOWN, sizeof tint->shades);
    memset(tint->blends, TINT_UNKNOWN, sizeof tint->blends);
    memset(tint->row_used, false, sizeof tint->row_used);
    tint->used_row_count = 0;
    /* An empty slot reads as black, which is looked for only in the first. */
    memset(tint->memo, 0, sizeof tint->memo);
    tint->memo[0] = kernels->nearest(search, (Rgb){0, 0, 0});
}

static int to_fixed(double value, double most) {
    if (!(value > 0)) return 0;
    return (int)((value < most ? value : most) * TINT_ONE + 0.5);
}

void tint_set(Tint *tint, double brightness, double opacity) {
    tint->brightness = to_fixed(brightness, TINT_MAX_BRIGHTNESS);
    tint->opacity = to_fixed(opacity, 1);
    /* A table outlives tints that do not use it, so turning one effect on and off is free. */
    if (tint->brightness != TINT_ONE && tint->brightness != tint->shades_brightness) {
        tint->shades_brightness = tint->brightness;
        memset(tint->shades, TINT_UNKNOWN, sizeof tint->shades);
    }
    bool blends_hold =
        tint->brightness == tint->blends_brightness && tint->opacity == tint->blends_opacity;
    if (tint->opacity == TINT_ONE || blends_hold) return;
    tint->blends_brightness = tint->brightness;
    tint->blends_opacity = tint->opacity;
    while (tint->used_row_count > 0) {
        uint8_t row = tint->used_rows[--tint->used_row_count];
        tint->row_used[row] = false;
        memset(tint->blends[row], TINT_UNKNOWN, sizeof tint->blends[row]);
    }
}

uint8_t tint_nearest(Tint *tint, Rgb color) {
    const uint32_t golden_ratio = 0x9e3779b1; /* multiplying by it mixes all bits into the top */
    uint32_t key = (uint32_t)(color.r << 16 | color.g << 8 | color.b);
    uint32_t *slot = &tint->memo[key * golden_ratio >> (32 - TINT_MEMO_BITS)];
    if (*slot >> 8 != key) *slot = key << 8 | tint->kernels->nearest(&tint->search, color);
    return (uint8_t)*slot;
}

static uint8_t scale(int channel, int brightness) {
    return (uint8_t)int_min((channel * brightness + TINT_ONE / 2) / TINT_ONE, 255);
}

Rgb tint_brighten(const Tint *tint, Rgb color) {
    int by = tint->brightness;
    return (Rgb){scale(color.r, by), scale(color.g, by), scale(color.b, by)};
}

static Rgb brightened(const Tint *tint, uint8_t index) {
    return tint_brighten(tint, tint->palette.colors[index]);
}

static uint8_t mix(unsigned over, unsigned under, unsigned opacity) {
    return (uint8_t)((over * opacity + under * (TINT_ONE - opacity) + TINT_ONE / 2) / TINT_ONE);
}

static inline Rgb mixed(const Tint *tint, Rgb over, uint8_t under) {
    Rgb below = tint->palette.colors[under];
    unsigned by = (unsigned)tint->opacity;
    return (Rgb){mix(over.r, below.r, by), mix(over.g, below.g, by), mix(over.b, below.b, by)};
}

uint8_t tint_shade(Tint *tint, uint8_t color) {
    if (tint->brightness == TINT_ONE || color == TRANSPARENT) return color;
    uint8_t *shade = &tint->shades[color];
    if (*shade == TINT_UNKNOWN) *shade = tint_nearest(tint, brightened(tint, color));
    return *shade;
}

const uint8_t *tint_blend_row(Tint *tint, uint8_t color) {
    if (!tint->row_used[color]) {
        tint->row_used[color] = true;
        tint->used_rows[tint->used_row_count++] = color;
        if (tint->opacity >= TINT_ONE / 2) {
            tint->blends[color][TRANSPARENT] = tint_shade(tint, color);
        }
    }
    return tint->blends[color];
}

uint8_t tint_blend(Tint *tint, uint8_t color, uint8_t under) {
    if (color == TRANSPARENT) return color;
    uint8_t known = tint_blend_row(tint, color)[under];
    if (known != TINT_UNKNOWN || under == TRANSPARENT) return known;
    return tint->blends[color][under] =
               tint_nearest(tint, mixed(tint, brightened(tint, color), under));
}

static void find_step(const Tint *tint, const Rgb colors[KERNEL_STEP], uint8_t *found, int count) {
    const Kernels *kernels = tint->kernels;
    if (kernels->nearest_step) {
        uint8_t all[KERNEL_STEP];
        kernels->nearest_step(&tint->search, colors, all);
        memcpy(found, all, (size_t)count);
        return;
    }
    for (int i = 0; i < count; i++) found[i] = kernels->nearest(&tint->search, colors[i]);
}

void tint_blend_all(Tint *tint, uint8_t color) {
    const uint8_t *row = tint_blend_row(tint, color);
    Rgb over = brightened(tint, color);
    for (int first = 0; first < tint->palette.count; first += KERNEL_STEP) {
        int count = int_min(KERNEL_STEP, tint->palette.count - first);
        if (!memchr(row + first, TINT_UNKNOWN, (size_t)count)) continue;
        Rgb colors[KERNEL_STEP] = {0};
        for (int i = 0; i < count; i++) colors[i] = mixed(tint, over, (uint8_t)(first + i));
        find_step(tint, colors, tint->blends[color] + first, count);
    }
}
