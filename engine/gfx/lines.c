/* A line has one pixel for each step along its longer axis: the nearest to the true line, and the
 * lower or right one on a tie. Only the steps inside the clip are visited. */
#include "gfx/coverage.h"

#include <math.h>
#include <stdlib.h>

/* Up to this length, the error that 32 binary places gather stays below the least distance between
 * the true line and a rounding boundary, so adding FIXED_BIAS makes the result exact. */
enum { FIXED_MAX_LENGTH = 1 << 14 };

/* Stores the colours at `pixels` as they are. With `each` false, the first serves for every step.
 */
ALWAYS_INLINE void walk_solid(const Walk *walk, Image target, const uint8_t *pixels, bool each) {
    ptrdiff_t along_pitch = walk->steep ? target.width : 1;
    ptrdiff_t across_pitch = walk->steep ? 1 : target.width;
    int64_t slope = walk->length ? walk->rise * FIXED_ONE / walk->length : 0;
    int64_t place = (walk->across - walk->across_low) * FIXED_ONE + FIXED_ONE / 2 + FIXED_BIAS +
                    (walk->first - walk->along) * slope;
    uint64_t room = (uint64_t)(walk->across_high - walk->across_low) * FIXED_ONE;
    uint8_t *to = target.pixels + walk->across_low * across_pitch, ink = *pixels;
    ptrdiff_t end = (walk->last + 1) * along_pitch;
    for (ptrdiff_t at = walk->first * along_pitch; at != end; at += along_pitch, place += slope) {
        if (each && (ink = *pixels++) == TRANSPARENT) continue;
        if (LIKELY((uint64_t)place < room)) to[at + (place >> 32) * across_pitch] = ink;
    }
}

/* The common case: a solid line with both ends inside the clip. */
static inline void draw_whole(Image target, int x, int y, int dx, int dy, uint8_t ink) {
    bool steep = abs(dy) > abs(dx);
    int length = steep ? dy : dx, rise = steep ? dx : dy;
    uint8_t *start = length < 0 ? image_at(target, x + dx, y + dy) : image_at(target, x, y);
    int64_t slope = length ? rise * FIXED_ONE / length : 0, place = FIXED_ONE / 2 + FIXED_BIAS;
    ptrdiff_t count = abs(length) + 1;
    if (steep) {
        slope += target.width * FIXED_ONE; /* so that the place is an offset in the image */
#pragma GCC unroll 8
        for (ptrdiff_t i = 0; i < count; i++, place += slope) start[place >> 32] = ink;
    } else {
#pragma GCC unroll 8
        for (uint8_t *at = start; at != start + count; at++, place += slope)
            at[(place >> 32) * target.width] = ink;
    }
}

/* For any length and effect. Exact while the products fit a double. */
static void walk_any(const Walk *walk, Gfx *gfx, const uint8_t *pixels, bool each) {
    double length = walk->length ? (double)walk->length : 1;
    for (int step = walk->first; step <= walk->last; step++, pixels += each) {
        Coord across = walk->across;
        if (walk->rise != 0) {
            double travel = 2 * (double)walk->rise * (double)(step - walk->along) + length;
            across += (Coord)floor(travel / (2 * length));
        }
        if (across < walk->across_low || across >= walk->across_high) continue;
        if (each && *pixels == TRANSPARENT) continue;
        paint_pixel(gfx, walk->steep ? (int)across : step, walk->steep ? step : (int)across,
                    *pixels);
    }
}

bool walk_plan(Walk *out, const Gfx *gfx, Point from, Point to, bool with_end) {
    Box clip = gfx->clip;
    Point start = {from.x - gfx->camera_x, from.y - gfx->camera_y};
    Coord dx = to.x - from.x, dy = to.y - from.y;
    Walk walk = {false, start.x, start.y, dx, dy, clip.left, clip.right - 1, clip.top, clip.bottom};
    if (llabs(dy) > llabs(dx)) {
        walk = (Walk){true,     start.y,         start.x,   dy,        dx,
                      clip.top, clip.bottom - 1, clip.left, clip.right};
    }
    walk.backwards = walk.length < 0;
    if (walk.backwards) {
        walk.along += walk.length;
        walk.across += walk.rise;
        walk.length = -walk.length;
        walk.rise = -walk.rise;
    }
    Coord first = walk.along + (walk.backwards && !with_end);
    Coord last = walk.along + walk.length - (!walk.backwards && !with_end);
    Coord reach = llabs(walk.rise);
    if (box_is_empty(clip) || first > last || first > walk.last || last < walk.first) return false;
    if (walk.across + reach < walk.across_low || walk.across - reach >= walk.across_high) {
        return false;
    }
    walk.first = coord_clamp(first, walk.first, walk.last);
    walk.last = coord_clamp(last, walk.first, walk.last);
    *out = walk;
    return true;
}

void walk_paint(const Walk *walk, Gfx *gfx, int first, int count, const uint8_t *pixels) {
    if (!walk->steep && walk->rise == 0) {
        gfx_row(gfx, first, (int)walk->across, count, pixels);
        return;
    }
    Walk part = *walk;
    part.first = first;
    part.last = first + count - 1;
    if (gfx->plain && part.length <= FIXED_MAX_LENGTH) {
        walk_solid(&part, gfx->target, pixels, true);
    } else {
        walk_any(&part, gfx, pixels, true);
    }
}

static void draw_line(Gfx *gfx, Point from, Point to, bool with_end, uint8_t color) {
    Walk walk;
    if (!walk_plan(&walk, gfx, from, to, with_end)) return;
    Pen pen = pen_for(gfx, color);
    if (LIKELY(pen.solid && walk.length <= FIXED_MAX_LENGTH)) {
        walk_solid(&walk, pen.target, &(uint8_t){(uint8_t)pen.ink[0]}, false);
    } else {
        walk_any(&walk, gfx, &color, false);
    }
}

void gfx_line(Gfx *gfx, Coord x1, Coord y1, Coord x2, Coord y2, uint8_t color) {
    Coord x = x1 - gfx->camera_x, y = y1 - gfx->camera_y, dx = x2 - x1, dy = y2 - y1;
    Pen pen = pen_for(gfx, color);
    if (LIKELY(pen.solid && gfx_in_clip(gfx, x, y) && gfx_in_clip(gfx, x + dx, y + dy))) {
        draw_whole(pen.target, (int)x, (int)y, (int)dx, (int)dy, (uint8_t)pen.ink[0]);
    } else {
        draw_line(gfx, (Point){x1, y1}, (Point){x2, y2}, true, color);
    }
}

void gfx_poly_stroke(Gfx *gfx, const Point *points, int count, uint8_t color) {
    bool moved = false;
    for (int i = 0; i < count; i++) {
        Point from = points[i], to = points[(i + 1) % count];
        moved |= from.x != to.x || from.y != to.y;
        draw_line(gfx, from, to, !moved && i == count - 1, color);
    }
}
