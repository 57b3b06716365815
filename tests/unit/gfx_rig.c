#include "gfx_rig.h"

#include "unit.h"

#include "base/memory.h"

#include <stdlib.h>

enum { DEFAULT_TRIALS = 150, DRAWS_IN_A_TRIAL = 4 };

int pick(Trial *trial, int low, int high) {
    return (int)random_between(&trial->random, low, high);
}

static bool one_in(Trial *trial, int odds) {
    return pick(trial, 1, odds) == 1;
}

uint8_t pick_color(Trial *trial) {
    /* A transparent shape erases and a transparent pixel does not, which model_plot cannot tell. */
    if (one_in(trial, 12) && !trial->erasing) return TRANSPARENT;
    return (uint8_t)pick(trial, 0, trial->gfx->palette.count - 1);
}

static int pick_place(Trial *trial, int size) {
    int margin = one_in(trial, 12) ? 100000 : one_in(trial, 8) ? 8000 : one_in(trial, 2) ? 20 : 0;
    return pick(trial, -margin, size + margin);
}

Coord pick_x(Trial *trial) {
    return trial->camera_x + pick_place(trial, trial->expected.width);
}

Coord pick_y(Trial *trial) {
    return trial->camera_y + pick_place(trial, trial->expected.height);
}

Image pick_image(Trial *trial, int width, int height) {
    Image image = {width, height, memory_alloc(image_bytes(width, height), 1)};
    for (size_t i = 0; i < image_bytes(width, height); i++) image.pixels[i] = pick_color(trial);
    if (one_in(trial, 4)) image.pixels[pick(trial, 0, width * height - 1)] = 254;
    return image;
}

static uint8_t model_channel(const Trial *trial, int over, int under, int opacity) {
    int bright = int_min((over * trial->brightness + 128) / 256, 255);
    return (uint8_t)((bright * opacity + under * (256 - opacity) + 128) / 256);
}

void model_plot(Trial *trial, Coord x, Coord y, uint8_t color) {
    x -= trial->camera_x;
    y -= trial->camera_y;
    Box clip = trial->clip;
    if (x < 0 || y < 0 || x >= trial->expected.width || y >= trial->expected.height) return;
    if (x < clip.left || y < clip.top || x >= clip.right || y >= clip.bottom) return;
    if (!(trial->dither & 0x8000 >> (y % 4 * 4 + x % 4))) return;
    uint8_t *place = image_at(trial->expected, (int)x, (int)y);
    if (trial->erasing) {
        if (trial->swap[color] != TRANSPARENT && trial->opacity >= 128) *place = TRANSPARENT;
        return;
    }
    int opacity = *place != TRANSPARENT ? trial->opacity : trial->opacity < 128 ? 0 : 256;
    color = trial->swap[color];
    if (color == TRANSPARENT || opacity == 0) return;
    if (trial->brightness != 256 || opacity != 256) {
        const Palette *palette = &trial->gfx->palette;
        Rgb a = palette->colors[color], b = palette->colors[*place];
        color = palette_nearest(palette, (Rgb){model_channel(trial, a.r, b.r, opacity),
                                               model_channel(trial, a.g, b.g, opacity),
                                               model_channel(trial, a.b, b.b, opacity)});
    }
    *place = color;
}

static Palette pick_palette(Trial *trial) {
    if (!one_in(trial, 3)) return palette_default();
    Palette palette = {.count = one_in(trial, 3) ? PALETTE_MAX : pick(trial, 1, 70)};
    for (int i = 0; i < palette.count; i++) {
        uint64_t bits = random_next(&trial->random) & (i % 2 ? 0xffffff : 0xc0c0c0);
        palette.colors[i] = (Rgb){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16)};
    }
    return palette;
}

static void pick_view(Trial *trial) {
    Coord reach = one_in(trial, 8) ? (Coord)1 << 40 : pick(trial, 0, 1) * 50;
    trial->camera_x = random_between(&trial->random, -reach, reach);
    trial->camera_y = random_between(&trial->random, -reach, reach);
    gfx_camera(trial->gfx, trial->camera_x, trial->camera_y);
    trial->clip = image_box(trial->expected);
    if (one_in(trial, 2)) return;
    int x = pick(trial, -9, trial->expected.width / 2), width = pick(trial, -2, 300);
    int y = pick(trial, -9, trial->expected.height / 2), height = pick(trial, -2, 60);
    if (one_in(trial, 2)) width /= 8;
    trial->clip = (Box){x, y, x + width, y + height};
    gfx_clip(trial->gfx, x, y, width, height);
}

static void pick_effects(Trial *trial) {
    for (int i = 0; i < 256; i++) trial->swap[i] = (uint8_t)i;
    for (int swaps = one_in(trial, 4) ? 12 : 0; swaps > 0; swaps--) {
        uint8_t from = pick_color(trial), to = pick_color(trial);
        if (from != TRANSPARENT) trial->swap[from] = to;
        gfx_color_swap(trial->gfx, from, to);
    }
    trial->brightness = one_in(trial, 4) ? pick(trial, 0, 4) * 100 : 256;
    trial->opacity = one_in(trial, 4) ? pick(trial, 0, 4) * 60 : 256;
    gfx_tint(trial->gfx, trial->brightness / 256.0, trial->opacity / 256.0);
    trial->dither = one_in(trial, 5) ? (uint16_t)pick(trial, 0, 0xffff) : DITHER_SOLID;
    gfx_dither(trial->gfx, trial->dither);
    trial->erasing = one_in(trial, 6);
    gfx_erase(trial->gfx, trial->erasing);
}

static void compare(const Trial *trial, int seed) {
    Image actual = trial->gfx->target, expected = trial->expected;
    for (int i = 0; i < (int)image_bytes(actual.width, actual.height); i++) {
        if (actual.pixels[i] == expected.pixels[i]) continue;
        fail_msg("seed %d, %s kernels: pixel (%d, %d) is %d and should be %d", seed,
                 trial->gfx->kernels->name, i % actual.width, i / actual.width, actual.pixels[i],
                 expected.pixels[i]);
    }
}

static void run_trial(void draw(Trial *), Gfx *gfx, const Kernels *kernels, int seed) {
    Trial trial = {.random = random_seeded((uint64_t)seed), .gfx = gfx};
    Palette palette = pick_palette(&trial);
    gfx_init(gfx, (Image){0}, &palette);
    gfx->kernels = kernels;
    gfx_set_palette(gfx, &palette);
    bool wide = one_in(&trial, 10);
    int width = pick(&trial, 1, wide ? 600 : 80), height = pick(&trial, 1, wide ? 14 : 70);
    trial.expected = pick_image(&trial, width, height);
    Image target = {width, height, memory_alloc(image_bytes(width, height), 1)};
    memcpy(target.pixels, trial.expected.pixels, image_bytes(width, height));
    gfx_set_target(gfx, target);
    for (int i = 0; i < DRAWS_IN_A_TRIAL; i++) {
        gfx_reset(gfx);
        trial.erasing = false;
        pick_view(&trial);
        pick_effects(&trial);
        draw(&trial);
        compare(&trial, seed);
    }
    free(target.pixels);
    free(trial.expected.pixels);
}

void run_trials(void draw(Trial *trial)) {
    int trials = rounds_from("GFX_TRIALS", DEFAULT_TRIALS);
    const Kernels *sets[MAX_KERNEL_SETS];
    Gfx *gfx = memory_alloc(1, sizeof *gfx);
    for (int set = kernels_available(sets) - 1; set >= 0; set--) {
        for (int seed = 1; seed <= trials; seed++) run_trial(draw, gfx, sets[set], seed);
    }
    free(gfx);
}
