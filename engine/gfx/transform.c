/* Scaled and turned images. Each visible pixel is mapped back to the image, by steps in fixed point
 * along its row, so the cost is that of the pixels on the target and not of the image. */
#include "base/maths.h"
#include "gfx/sprites.h"

#include <math.h>

#define FIXED_SCALE 0x1p32
#define MIN_SCALE 0x1p-14 /* below it, the largest image is under a quarter of a pixel */
#define FAR 0x1p29        /* a row that starts this far from the image cannot reach it */
#define NUDGE 0x1p-18     /* settles centres that fall on a boundary, whatever the rounding */

/* One coordinate in the image, as a function of the offset from the pivot on the target. */
typedef struct {
    double at_pivot, per_x, per_y;
} Axis;

static Axis axis_of(double origin, double per_x, double per_y, bool flipped, Coord start,
                    Coord size) {
    if (flipped) return (Axis){(double)(start + size) - origin - NUDGE, -per_x, -per_y};
    return (Axis){(double)start + origin + NUDGE, per_x, per_y};
}

static int clamp_place(double value, int low, int high) {
    return value > high ? high : value > low ? (int)value : low;
}

static Box visible_bounds(const Gfx *gfx, Region region, const Transform *how, double pivot_x,
                          double pivot_y, double cos, double sin) {
    Box clip = gfx->clip, box = {clip.right, clip.bottom, clip.left, clip.top};
    for (int corner = 0; corner < 4; corner++) {
        double u = ((corner & 1 ? (double)region.width : 0) - how->origin_x) * how->scale_x;
        double v = ((corner & 2 ? (double)region.height : 0) - how->origin_y) * how->scale_y;
        double x = pivot_x + u * cos - v * sin, y = pivot_y + u * sin + v * cos;
        box.left = int_min(box.left, clamp_place(x, clip.left, clip.right));
        box.top = int_min(box.top, clamp_place(y, clip.top, clip.bottom));
        box.right = int_max(box.right, clamp_place(x + 1, clip.left, clip.right));
        box.bottom = int_max(box.bottom, clamp_place(y + 1, clip.top, clip.bottom));
    }
    return box;
}

/* Reads `count` pixels of `part` along a line, TRANSPARENT where it is outside. */
static void sample_row(uint8_t *out, int count, Image image, Box part, int64_t u, int64_t v,
                       int64_t du, int64_t dv) {
    const uint8_t *pixels = image_at(image, part.left, part.top);
    uint64_t width = (uint64_t)(part.right - part.left) << 32;
    uint64_t height = (uint64_t)(part.bottom - part.top) << 32;
    for (int i = 0; i < count; i++, u += du, v += dv) {
        bool inside = (uint64_t)u < width && (uint64_t)v < height;
        out[i] = inside ? pixels[(v >> 32) * image.width + (u >> 32)] : TRANSPARENT;
    }
}

static void draw_sampled(Gfx *gfx, Image image, Region region, Coord x, Coord y,
                         const Transform *how) {
    Box part = box_cut(image_box(image), region.x, region.y, region.width, region.height);
    double all = how->scale_x + how->scale_y + how->angle + how->origin_x + how->origin_y;
    if (box_is_empty(part) || !isfinite(all)) return;
    if (fabs(how->scale_x) < MIN_SCALE || fabs(how->scale_y) < MIN_SCALE) return;

    double cos = maths_cos(how->angle), sin = maths_sin(how->angle);
    double pivot_x = (double)(x - gfx->camera_x) + how->offset_x;
    double pivot_y = (double)(y - gfx->camera_y) + how->offset_y;
    Box box = visible_bounds(gfx, region, how, pivot_x, pivot_y, cos, sin);
    if (box_is_empty(box) || !isfinite(cos + sin)) return;
    Axis u = axis_of(how->origin_x, cos / how->scale_x, sin / how->scale_x, how->flip & FLIP_X,
                     region.x - part.left, region.width);
    Axis v = axis_of(how->origin_y, -sin / how->scale_y, cos / how->scale_y, how->flip & FLIP_Y,
                     region.y - part.top, region.height);

    uint8_t row[MAX_IMAGE_SIDE + IMAGE_SLACK];
    int width = box.right - box.left;
    double sampled_v = NAN;
    for (int target_y = box.top; target_y < box.bottom; target_y++) {
        double dx = box.left + 0.5 - pivot_x, dy = target_y + 0.5 - pivot_y;
        double start_u = u.at_pivot + dx * u.per_x + dy * u.per_y;
        double start_v = v.at_pivot + dx * v.per_x + dy * v.per_y;
        if (!(fabs(start_u) < FAR && fabs(start_v) < FAR)) continue;
        if (sin != 0 || floor(start_v) != sampled_v) { /* else it is the last row, enlarged */
            sample_row(row, width, image, part, (int64_t)(start_u * FIXED_SCALE),
                       (int64_t)(start_v * FIXED_SCALE), (int64_t)(u.per_x * FIXED_SCALE),
                       (int64_t)(v.per_x * FIXED_SCALE));
            sampled_v = floor(start_v);
        }
        gfx_row(gfx, box.left, target_y, width, row);
    }
}

void gfx_transform(Gfx *gfx, Image image, Region region, Coord x, Coord y, const Transform *how) {
    Coord shift_x, shift_y;
    if (how->scale_x != 1 || how->scale_y != 1 || how->angle != 0) {
        draw_sampled(gfx, image, region, x, y, how);
    } else if (coord_from(how->origin_x - how->offset_x + 0.5, &shift_x) &&
               coord_from(how->origin_y - how->offset_y + 0.5, &shift_y)) {
        gfx_blit(gfx, image, region, x - shift_x, y - shift_y, how->flip);
    }
}
