/* Rectangles, and the round shapes. Each row of a round shape is one run, found by a square root,
 * so only rows inside the clip cost anything. */
#include "gfx/shapes.h"

#include "gfx/paint.h"

#include <math.h>

/* Below this, a float's square root floors to the right pixel. */
enum { SINGLE_PRECISION_RADIUS = 1024 };

static inline void fill_box(Gfx *gfx, Box box, uint8_t color) {
    if (!box_is_empty(box)) paint_box(gfx, box, color);
}

void gfx_rect_fill(Gfx *gfx, Coord x, Coord y, Coord width, Coord height, uint8_t color) {
    fill_box(gfx, box_cut(gfx->clip, x - gfx->camera_x, y - gfx->camera_y, width, height), color);
}

void gfx_rect_stroke(Gfx *gfx, Coord x, Coord y, Coord width, Coord height, uint8_t color) {
    if (width <= 2 || height <= 2) {
        gfx_rect_fill(gfx, x, y, width, height, color);
        return;
    }
    gfx_rect_fill(gfx, x, y, width, 1, color);
    gfx_rect_fill(gfx, x, y + height - 1, width, 1, color);
    gfx_rect_fill(gfx, x, y + 1, 1, height - 2, color);
    gfx_rect_fill(gfx, x + width - 1, y + 1, 1, height - 2, color);
}

/* A shape that is the same on its left and right, in a rectangle of the target's pixels. */
typedef struct {
    Coord left, top, right, bottom; /* all inside */
    bool oval;
    Coord radius;          /* of the corners, floored */
    double radius_squared; /* floored after squaring */
} Round;

/* How many pixels the shape leaves at each end of one of its rows. */
static inline Coord corner_inset(const Round *shape, Coord y) {
    Coord above = y - shape->top, below = shape->bottom - y;
    Coord rise = shape->radius - (above < below ? above : below);
    if (rise <= 0) return 0;
    double rest = shape->radius_squared - (double)rise * (double)rise;
    return shape->radius - (Coord)sqrt(rest > 0 ? rest : 0);
}

/* In half pixels from the centre, pixel (u, v) is inside if (u/width)^2 + (v/height)^2 <= 1.
 * So are the middle rows and columns, at whose ends a thin oval would miss every centre. */
static Coord oval_inset(const Round *shape, Coord y) {
    Coord width = shape->right - shape->left + 1;
    double w = (double)width, h = (double)(shape->bottom - shape->top + 1);
    double v = (double)(2 * y - shape->top - shape->bottom);
    if (fabs(v) <= 1) return 0;
    Coord reach = (Coord)sqrt(floor(w * w * (h * h - v * v) / (h * h)));
    return (width - (reach > 1 ? reach : 1)) / 2;
}

static inline Coord inset_at(const Round *shape, Coord y) {
    return shape->oval ? oval_inset(shape, y) : corner_inset(shape, y);
}

static inline Box visible_part(const Gfx *gfx, const Round *shape) {
    return box_cut(gfx->clip, shape->left, shape->top, shape->right - shape->left + 1,
                   shape->bottom - shape->top + 1);
}

/* The common case: a solid disc that is wholly inside the clip. */
static void fill_whole_disc(const Pen *pen, int x, int y, int radius, int radius_squared) {
    uint8_t *above = image_at(pen->target, x, y), *below = above;
    for (int rise = 0; rise <= radius;
         rise++, above -= pen->target.width, below += pen->target.width) {
        int reach = (int)sqrtf((float)(radius_squared - rise * rise));
        fill_run(above - reach, 2 * reach + 1, pen->ink);
        fill_run(below - reach, 2 * reach + 1, pen->ink);
    }
}

static void fill_round(Gfx *gfx, Round shape, uint8_t color) {
    Box box = visible_part(gfx, &shape);
    if (box_is_empty(box)) return;
    Pen pen = pen_for(gfx, color);
    Coord mirror = shape.top + shape.bottom; /* a row and its twin add up to this */
    for (int y = box.top; y < box.bottom; y++) {
        Coord twin = mirror - y;
        if (twin < y && twin >= box.top) {
            y = coord_clamp(mirror - box.top, y, box.bottom); /* these were drawn as twins */
            continue;
        }
        Coord inset = inset_at(&shape, y);
        pen_span(&pen, shape.left + inset, shape.right - inset, y);
        if (twin > y && twin < box.bottom) {
            pen_span(&pen, shape.left + inset, shape.right - inset, (int)twin);
        }
    }
}

static void stroke_round(Gfx *gfx, Round shape, uint8_t color) {
    Box box = visible_part(gfx, &shape);
    if (box_is_empty(box)) return;
    Pen pen = pen_for(gfx, color);
    Coord width = shape.right - shape.left + 1;
    Coord above = box.top > shape.top ? inset_at(&shape, box.top - 1) : width;
    Coord inset = inset_at(&shape, box.top);
    for (int y = box.top; y < box.bottom; y++) {
        Coord below = y < shape.bottom ? inset_at(&shape, y + 1) : width;
        Coord hollow = above > below ? above : below;
        if (hollow <= inset) hollow = inset + 1;
        if (2 * hollow >= width) {
            pen_span(&pen, shape.left + inset, shape.right - inset, y);
        } else {
            pen_span(&pen, shape.left + inset, shape.left + hollow - 1, y);
            pen_span(&pen, shape.right - hollow + 1, shape.right - inset, y);
        }
        above = inset;
        inset = below;
        if (!shape.oval && width > 2 && y == shape.top + shape.radius) {
            /* Between the corners, the sides are two columns. */
            int end = coord_clamp(shape.bottom - shape.radius, y + 1, box.bottom);
            fill_box(gfx, box_cut(box, shape.left, y + 1, 1, end - y - 1), color);
            fill_box(gfx, box_cut(box, shape.right, y + 1, 1, end - y - 1), color);
            y = end - 1;
        }
    }
}

static Round boxed(const Gfx *gfx, Coord x, Coord y, Coord width, Coord height) {
    x -= gfx->camera_x;
    y -= gfx->camera_y;
    return (Round){.left = x, .top = y, .right = x + width - 1, .bottom = y + height - 1};
}

static Round rounded(const Gfx *gfx, Coord x, Coord y, Coord width, Coord height, Coord radius) {
    Round shape = boxed(gfx, x, y, width, height);
    Coord most = ((width < height ? width : height) - 1) / 2;
    shape.radius = radius < 0 ? 0 : radius < most ? radius : most;
    shape.radius_squared = (double)shape.radius * (double)shape.radius;
    return shape;
}

static Round oval(const Gfx *gfx, Coord x, Coord y, Coord width, Coord height) {
    Round shape = boxed(gfx, x, y, width, height);
    shape.oval = true;
    return shape;
}

static Round circle(const Gfx *gfx, Coord x, Coord y, double radius) {
    if (!(radius >= 0) || isinf(radius)) return boxed(gfx, x, y, 0, 0);
    if (radius > (double)SIZE_LIMIT) radius = (double)SIZE_LIMIT;
    Coord whole = (Coord)radius;
    Round shape = boxed(gfx, x - whole, y - whole, 2 * whole + 1, 2 * whole + 1);
    shape.radius = whole;
    shape.radius_squared = floor(radius * radius);
    return shape;
}

void gfx_round_fill(Gfx *gfx, Coord x, Coord y, Coord width, Coord height, Coord radius,
                    uint8_t color) {
    fill_round(gfx, rounded(gfx, x, y, width, height, radius), color);
}

void gfx_round_stroke(Gfx *gfx, Coord x, Coord y, Coord width, Coord height, Coord radius,
                      uint8_t color) {
    stroke_round(gfx, rounded(gfx, x, y, width, height, radius), color);
}

void gfx_circ_fill(Gfx *gfx, Coord x, Coord y, double radius, uint8_t color) {
    if (LIKELY(radius >= 0 && radius < SINGLE_PRECISION_RADIUS)) {
        int whole = (int)radius;
        Coord left = x - gfx->camera_x - whole, top = y - gfx->camera_y - whole;
        Pen pen = pen_for(gfx, color);
        if (pen.solid && gfx_in_clip(gfx, left, top) &&
            gfx_in_clip(gfx, left + 2 * whole, top + 2 * whole)) {
            fill_whole_disc(&pen, (int)left + whole, (int)top + whole, whole,
                            (int)(radius * radius));
            return;
        }
    }
    fill_round(gfx, circle(gfx, x, y, radius), color);
}

void gfx_circ_stroke(Gfx *gfx, Coord x, Coord y, double radius, uint8_t color) {
    stroke_round(gfx, circle(gfx, x, y, radius), color);
}

void gfx_oval_fill(Gfx *gfx, Coord x, Coord y, Coord width, Coord height, uint8_t color) {
    fill_round(gfx, oval(gfx, x, y, width, height), color);
}

void gfx_oval_stroke(Gfx *gfx, Coord x, Coord y, Coord width, Coord height, uint8_t color) {
    stroke_round(gfx, oval(gfx, x, y, width, height), color);
}
