#include "gfx/gfx.h"

static const Kernels *fastest_kernels(void) {
    const Kernels *sets[MAX_KERNEL_SETS];
    kernels_available(sets);
    return sets[0];
}

void gfx_init(Gfx *gfx, Image target, const Palette *palette) {
    Palette copy = *palette; /* it may be the one in `gfx` */
    memset(gfx, 0, sizeof *gfx);
    gfx->target = target;
    gfx->screen = target.pixels;
    gfx->kernels = fastest_kernels();
    gfx->swapped = true;
    gfx_set_palette(gfx, &copy);
    gfx_reset(gfx);
}

void gfx_set_palette(Gfx *gfx, const Palette *palette) {
    gfx->palette = *palette;
    tint_prepare(&gfx->tint, palette, gfx->kernels);
}

static void note_effects(Gfx *gfx) {
    gfx->erasing = gfx->wants_erase && gfx->target.pixels != gfx->screen;
    gfx->plain = !gfx->swapped && gfx->dither == DITHER_SOLID && gfx->tint.brightness == TINT_ONE &&
                 gfx->tint.opacity == TINT_ONE && !gfx->erasing;
}

void gfx_set_target(Gfx *gfx, Image target) {
    Box wanted = gfx->wanted_clip;
    Box clip = box_cut(image_box(target), wanted.left, wanted.top, wanted.right - wanted.left,
                       wanted.bottom - wanted.top);
    gfx->target = target;
    gfx->clip = box_is_empty(clip) ? (Box){0} : clip;
    note_effects(gfx);
}

void gfx_reset(Gfx *gfx) {
    gfx_camera(gfx, 0, 0);
    gfx_reset_clip(gfx);
    gfx_reset_swaps(gfx);
    gfx_tint(gfx, 1, 1);
    gfx_dither(gfx, DITHER_SOLID);
    gfx_erase(gfx, false);
}

void gfx_camera(Gfx *gfx, Coord x, Coord y) {
    gfx->camera_x = x;
    gfx->camera_y = y;
}

void gfx_clip(Gfx *gfx, Coord x, Coord y, Coord width, Coord height) {
    gfx->wanted_clip = box_cut((Box){0, 0, MAX_IMAGE_SIDE, MAX_IMAGE_SIDE}, x, y, width, height);
    gfx_set_target(gfx, gfx->target);
}

void gfx_reset_clip(Gfx *gfx) {
    gfx_clip(gfx, 0, 0, MAX_IMAGE_SIDE, MAX_IMAGE_SIDE);
}

void gfx_color_swap(Gfx *gfx, uint8_t from, uint8_t to) {
    if (from == TRANSPARENT) return;
    gfx->swap[from] = to;
    gfx->swapped = true;
    note_effects(gfx);
}

void gfx_reset_swaps(Gfx *gfx) {
    if (!gfx->swapped) return;
    for (int color = 0; color < 256; color++) gfx->swap[color] = (uint8_t)color;
    gfx->swapped = false;
    note_effects(gfx);
}

void gfx_tint(Gfx *gfx, double brightness, double opacity) {
    tint_set(&gfx->tint, brightness, opacity);
    note_effects(gfx);
}

void gfx_dither(Gfx *gfx, uint16_t pattern) {
    gfx->dither = pattern;
    note_effects(gfx);
}

void gfx_erase(Gfx *gfx, bool on) {
    gfx->wants_erase = on;
    note_effects(gfx);
}

uint16_t dither_pattern(double level) {
    static const uint8_t BAYER_ORDER[16] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    uint16_t pattern = 0;
    for (int i = 0; i < 16; i++) {
        if (BAYER_ORDER[i] + 0.5 <= level * 16) pattern |= 0x8000 >> i;
    }
    return pattern;
}

void gfx_clear(Gfx *gfx, uint8_t color) {
    memset(gfx->target.pixels, color, image_area(gfx->target));
}

int gfx_get_pixel(const Gfx *gfx, Coord x, Coord y) {
    x -= gfx->camera_x;
    y -= gfx->camera_y;
    if (x < 0 || y < 0 || x >= gfx->target.width || y >= gfx->target.height) return -1;
    return *image_at(gfx->target, (int)x, (int)y);
}
