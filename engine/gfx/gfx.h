/* The draw state, and drawing plain pixels under it.
 *
 * A pixel is moved by the camera, cut by the clip and the dither pattern, swapped, then tinted.
 * A primitive clips its shape once and hands what is left to gfx/paint.h. */
#pragma once

#include "base/countdown.h"
#include "base/limits.h"
#include "base/maths.h"
#include "base/util.h"
#include "gfx/image.h"
#include "gfx/kernels.h"
#include "gfx/tint.h"

#include <stdbool.h>

/* A place before the camera is subtracted, within COORD_LIMIT of 0, or a size, within SIZE_LIMIT.
 * Sums of a few of them cannot overflow. */
typedef int64_t Coord;
#define COORD_LIMIT ((Coord)1 << 52)
#define SIZE_LIMIT (4 * COORD_LIMIT)

/* Pixels of an image. `right` and `bottom` are just outside. */
typedef struct {
    int left, top, right, bottom;
} Box;

enum { DITHER_SOLID = 0xffff };

/* Anyone may read these fields. About 80 KiB, most of it the tint's tables. */
typedef struct {
    Image target;
    Box clip;        /* inside the target; if it is empty, all four are 0 */
    Box wanted_clip; /* as it was asked for, to be cut to the next target */
    Coord camera_x, camera_y;
    const uint8_t *screen;     /* the first target's pixels, which cannot be erased */
    bool wants_erase, erasing; /* as it was asked for, and on this target */
    bool plain;   /* no swap, tint, dither or erasing: a colour may be stored as it is */
    bool swapped; /* `swap` may be other than the identity */
    uint16_t dither;
    const Kernels *kernels;
    Countdown *countdown; /* NULL after gfx_init; its owner may set it */
    uint8_t swap[256];
    Palette palette;
    Tint tint;
} Gfx;

/* The target may be up to MAX_IMAGE_SIDE each way. The palette is copied. */
void gfx_init(Gfx *gfx, Image target, const Palette *palette);
void gfx_set_palette(Gfx *gfx, const Palette *palette);

/* Keeps the rest of the draw state. */
void gfx_set_target(Gfx *gfx, Image target);

/* Resets the camera, clip, swaps, tint, dither and erasing. */
void gfx_reset(Gfx *gfx);

void gfx_camera(Gfx *gfx, Coord x, Coord y);

/* In the target's pixels, whatever the camera. */
void gfx_clip(Gfx *gfx, Coord x, Coord y, Coord width, Coord height);
void gfx_reset_clip(Gfx *gfx);

/* TRANSPARENT cannot be swapped for a colour. */
void gfx_color_swap(Gfx *gfx, uint8_t from, uint8_t to);
void gfx_reset_swaps(Gfx *gfx);

/* Both are 1 for no tint; see tint_set. */
void gfx_tint(Gfx *gfx, double brightness, double opacity);

/* A 4x4 tile fixed to the target, read from the top bit: pixels under a 0 are left alone. */
void gfx_dither(Gfx *gfx, uint16_t pattern);

/* Each pixel that would be drawn becomes TRANSPARENT instead, and a shape of that colour counts
 * too. As nothing is half transparent, a tint of under half opacity leaves all alone. */
void gfx_erase(Gfx *gfx, bool on);

/* The ordered dither that draws this share of the pixels, from 0 to 1. */
uint16_t dither_pattern(double level);

/* Fills the whole target, whatever the draw state. */
void gfx_clear(Gfx *gfx, uint8_t color);

/* Draw `count` pixels rightwards through the swaps, tint and dither, skipping TRANSPARENT ones.
 * x and y are in the target's pixels, and the run must lie inside the clip.
 * `pixels` must be followed by IMAGE_SLACK readable bytes. */
void gfx_span(Gfx *gfx, int x, int y, int count, uint8_t color);
void gfx_row(Gfx *gfx, int x, int y, int count, const uint8_t *pixels);

/* Floors a number and holds it within `limit` of 0. False for NaN and the infinities. */
static inline bool floor_within(double number, Coord limit, Coord *out) {
    if (LIKELY(__builtin_fabs(number) < (double)limit)) {
        *out = maths_floor(number);
        return true;
    }
    *out = number < 0 ? -limit : limit;
    return __builtin_isfinite(number);
}

static inline bool coord_from(double number, Coord *out) {
    return floor_within(number, COORD_LIMIT, out);
}

static inline int coord_clamp(Coord value, int low, int high) {
    return value < low ? low : value > high ? high : (int)value;
}

static inline bool box_is_empty(Box box) {
    return box.left >= box.right || box.top >= box.bottom;
}

/* What `bounds` leaves of a rectangle. */
static inline Box box_cut(Box bounds, Coord x, Coord y, Coord width, Coord height) {
    return (Box){coord_clamp(x, bounds.left, bounds.right),
                 coord_clamp(y, bounds.top, bounds.bottom),
                 coord_clamp(x + width, bounds.left, bounds.right),
                 coord_clamp(y + height, bounds.top, bounds.bottom)};
}

static inline Box box_union(Box a, Box b) {
    return (Box){int_min(a.left, b.left), int_min(a.top, b.top), int_max(a.right, b.right),
                 int_max(a.bottom, b.bottom)};
}

static inline Box image_box(Image image) {
    return (Box){0, 0, image.width, image.height};
}

static inline uint8_t *image_at(Image image, int x, int y) {
    return image.pixels + (ptrdiff_t)y * image.width + x;
}

/* For a place in the target's pixels. */
static inline bool gfx_in_clip(const Gfx *gfx, Coord x, Coord y) {
    const Box *clip = &gfx->clip;
    return x >= clip->left && x < clip->right && y >= clip->top && y < clip->bottom;
}

static inline void gfx_set_pixel(Gfx *gfx, Coord x, Coord y, uint8_t color) {
    x -= gfx->camera_x;
    y -= gfx->camera_y;
    if (!gfx_in_clip(gfx, x, y)) return;
    if (LIKELY(gfx->plain && color != TRANSPARENT)) {
        *image_at(gfx->target, (int)x, (int)y) = color;
    } else {
        gfx_span(gfx, (int)x, (int)y, 1, color);
    }
}

/* -1 outside the target. Follows the camera but not the clip. */
int gfx_get_pixel(const Gfx *gfx, Coord x, Coord y);
