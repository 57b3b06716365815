#include "formats/picture.h"

#include "base/memory.h"
#include "base/util.h"
#include "gfx/blend.h"

#include <string.h>

enum { MATCH_CACHE_BITS = 12 };

/* What one colour of a picture becomes. */
typedef struct {
    uint32_t key; /* the colour, with a high bit that tells a used entry from an empty one */
    uint8_t index;
    bool misfit;
} Match;

static bool same_color(Rgb a, Rgba b) {
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static Rgb without_alpha(Rgba color) {
    return (Rgb){color.r, color.g, color.b};
}

static Match match(const Palette *palette, Rgba color) {
    if (color.a < ALPHA_HALF) return (Match){.index = TRANSPARENT};
    for (int i = 0; i < palette->count; i++) {
        if (same_color(palette->colors[i], color)) return (Match){.index = (uint8_t)i};
    }
    return (Match){.index = palette_nearest(palette, without_alpha(color)), .misfit = true};
}

static Match match_cached(Match *cache, const Palette *palette, Rgba color) {
    if (color.a < ALPHA_HALF) return (Match){.index = TRANSPARENT};
    uint32_t key = 1u << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
    Match *entry = &cache[key * 0x9e3779b1u >> (32 - MATCH_CACHE_BITS)]; /* Fibonacci hashing */
    if (entry->key != key) {
        *entry = match(palette, color);
        entry->key = key;
    }
    return *entry;
}

static Rgba rgba_at(const uint8_t *pixel) {
    return (Rgba){pixel[0], pixel[1], pixel[2], pixel[3]};
}

Rgba picture_pixel(const Picture *picture, int x, int y) {
    size_t at = (size_t)y * (size_t)picture->width + (size_t)x;
    if (picture->color_count > 0) return picture->colors[picture->pixels[at]];
    return rgba_at(picture->pixels + at * sizeof(Rgba));
}

Palette picture_palette(const Picture *picture) {
    Palette palette = {.count = int_min(picture->color_count, PALETTE_MAX)};
    for (int i = 0; i < palette.count; i++) palette.colors[i] = without_alpha(picture->colors[i]);
    return palette;
}

void picture_take_colors(Picture *picture, const Palette *palette) {
    for (int i = 0; i < PICTURE_COLORS_MAX; i++) {
        Rgb color = palette->colors[i];
        picture->colors[i] = (Rgba){color.r, color.g, color.b, UINT8_MAX};
    }
}

static void match_indices(const Picture *picture, const Palette *palette, Match *matches) {
    for (int i = 0; i < PICTURE_COLORS_MAX; i++) {
        Rgba color = picture->colors[i];
        bool in_place =
            i < palette->count && color.a >= ALPHA_HALF && same_color(palette->colors[i], color);
        /* The unused end of the table is all one colour, which needs only one search. */
        if (!in_place && i > picture->color_count && i > palette->count &&
            memcmp(&color, &picture->colors[i - 1], sizeof color) == 0) {
            matches[i] = matches[i - 1];
            continue;
        }
        matches[i] = in_place ? (Match){.index = (uint8_t)i} : match(palette, color);
    }
}

static void add_misfit(const Picture *picture, size_t at, Misfits *misfits) {
    if (misfits->count++ > 0) return;
    int x = (int)(at % (size_t)picture->width), y = (int)(at / (size_t)picture->width);
    *misfits = (Misfits){1, x, y, without_alpha(picture_pixel(picture, x, y))};
}

Image picture_to_image(const Picture *picture, const Palette *palette, Misfits *misfits) {
    size_t count = (size_t)picture->width * (size_t)picture->height;
    const uint8_t *from = picture->pixels;
    uint8_t *to = memory_alloc(image_bytes(picture->width, picture->height), 1);
    *misfits = (Misfits){0};
    if (picture->color_count > 0) {
        Match matches[PICTURE_COLORS_MAX];
        match_indices(picture, palette, matches);
        for (size_t at = 0; at < count; at++) {
            const Match *found = &matches[from[at]];
            if (UNLIKELY(found->misfit)) add_misfit(picture, at, misfits);
            to[at] = found->index;
        }
    } else {
        Match cache[1 << MATCH_CACHE_BITS] = {0};
        for (size_t at = 0; at < count; at++) {
            Match found = match_cached(cache, palette, rgba_at(from + at * sizeof(Rgba)));
            if (UNLIKELY(found.misfit)) add_misfit(picture, at, misfits);
            to[at] = found.index;
        }
    }
    return (Image){picture->width, picture->height, to};
}
