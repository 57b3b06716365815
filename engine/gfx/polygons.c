/* Filled polygons, a row at a time. Each edge that crosses the row flips the bit of the first pixel
 * to its right, and a running exclusive-or turns those bits into the inside. Triangles near the
 * target take a shorter way: two edges stepped in fixed point. */
#include "gfx/coverage.h"

#include <math.h>

enum { ROW_WORDS = MAX_IMAGE_SIDE / 64 + 1 };

/* A bit a pixel, from the left of the polygon's visible part. */
typedef struct {
    int width;
    uint64_t flips[ROW_WORDS], on_edge[ROW_WORDS];
} Row;

static void mark_edge(Row *row, Coord left, Coord right) {
    int end = coord_clamp(right + 1, 0, row->width);
    for (int x = coord_clamp(left, 0, row->width); x < end; x++) {
        row->on_edge[x / 64] |= UINT64_C(1) << x % 64;
    }
}

/* The points are relative to the row's first pixel. Exact while the product fits a double. */
static void cross_edge(Row *row, Point a, Point b) {
    Point top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
    if (top.y > 0 || bottom.y < 0) return;
    if (a.y == b.y) {
        mark_edge(row, a.x < b.x ? a.x : b.x, a.x < b.x ? b.x : a.x);
        return;
    }
    Point near = -top.y < bottom.y ? top : bottom;
    double travel = (double)(bottom.x - top.x) * (double)-near.y / (double)(bottom.y - top.y);
    double whole = floor(travel);
    Coord x = near.x + (Coord)whole;
    if (travel == whole) mark_edge(row, x, x);
    if (bottom.y == 0) return; /* a corner counts once, with the edge below it */
    int flip = coord_clamp(x + 1, 0, row->width);
    row->flips[flip / 64] ^= UINT64_C(1) << flip % 64;
}

static void draw_row(const Pen *pen, const Row *row, int left, int y) {
    uint64_t inside = 0, drawing = 0; /* the state at the end of the last word, in every bit */
    int start = 0;
    for (int word = 0; word <= row->width / 64; word++) {
        uint64_t bits = row->flips[word];
        for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
        bits ^= inside;
        inside = -(bits >> 63);
        bits |= row->on_edge[word];
        for (uint64_t turns = bits ^ (bits << 1 | (drawing & 1)); turns; turns &= turns - 1) {
            int x = left + word * 64 + __builtin_ctzll(turns);
            if (drawing) pen_span(pen, start, x - 1, y);
            start = x;
            drawing = ~drawing;
        }
    }
}

static void fill_polygon(Pen pen, const Point *points, int count) {
    Gfx *gfx = pen.gfx;
    Point low = points[0], high = points[0];
    for (int i = 1; i < count; i++) {
        Point p = points[i];
        low = (Point){p.x < low.x ? p.x : low.x, p.y < low.y ? p.y : low.y};
        high = (Point){p.x > high.x ? p.x : high.x, p.y > high.y ? p.y : high.y};
    }
    Box box = box_cut(gfx->clip, low.x - gfx->camera_x, low.y - gfx->camera_y, high.x - low.x + 1,
                      high.y - low.y + 1);
    if (box_is_empty(box)) return;
    Row row = {.width = box.right - box.left};
    for (int y = box.top; y < box.bottom; y++) {
        for (int word = 0; word <= row.width / 64; word++) row.flips[word] = row.on_edge[word] = 0;
        Point origin = {box.left + gfx->camera_x, y + gfx->camera_y};
        Point from = {points[count - 1].x - origin.x, points[count - 1].y - origin.y};
        for (int i = 0; i < count; i++) {
            Point to = {points[i].x - origin.x, points[i].y - origin.y};
            cross_edge(&row, from, to);
            countdown_spend(gfx->countdown, from.y == to.y ? row.width : 1);
            from = to;
        }
        draw_row(&pen, &row, box.left, y);
    }
}

void gfx_poly_fill(Gfx *gfx, const Point *points, int count, uint8_t color) {
    if (count > 0) fill_polygon(pen_for(gfx, color), points, count);
}

/* Within NEAR of the target's corner, the error that 32 binary places gather stays below
 * FIXED_BIAS, which is less than an edge can miss a pixel by. So rounding is exact. */
enum { NEAR = 1 << 13 };

typedef struct {
    int64_t x, slope;
} Edge;

/* The edge from `top` down to `bottom`, at row y. */
static inline Edge edge_at(Point top, Point bottom, int y) {
    int64_t slope = (bottom.x - top.x) * FIXED_ONE / (bottom.y - top.y);
    return (Edge){top.x * FIXED_ONE + slope * (y - top.y), slope};
}

static inline void fill_between(const Pen *pen, Edge a, Edge b, bool a_is_left, int y, int end) {
    Edge left = a_is_left ? a : b, right = a_is_left ? b : a;
    left.x += FIXED_ONE - FIXED_BIAS;
    right.x += FIXED_BIAS;
    for (; y < end; y++, left.x += left.slope, right.x += right.slope) {
        pen_span(pen, left.x >> 32, right.x >> 32, y);
    }
}

static inline void order_by_row(Point *upper, Point *lower) {
    Point a = *upper, b = *lower;
    *upper = a.y <= b.y ? a : b;
    *lower = a.y <= b.y ? b : a;
}

/* False if it is flat or not near. The caller sees to that, so that `pen` can stay in registers. */
ALWAYS_INLINE bool fill_triangle(Pen pen, const Point corners[3]) {
    const Gfx *gfx = pen.gfx;
    Point a = {corners[0].x - gfx->camera_x, corners[0].y - gfx->camera_y};
    Point b = {corners[1].x - gfx->camera_x, corners[1].y - gfx->camera_y};
    Point c = {corners[2].x - gfx->camera_x, corners[2].y - gfx->camera_y};
    Coord all_bits =
        (a.x + NEAR) | (a.y + NEAR) | (b.x + NEAR) | (b.y + NEAR) | (c.x + NEAR) | (c.y + NEAR);
    order_by_row(&a, &b);
    order_by_row(&b, &c);
    order_by_row(&a, &b);
    if (UNLIKELY((uint64_t)all_bits >= 2 * NEAR || a.y == c.y)) return false;
    bool b_is_left = (b.x - a.x) * (c.y - a.y) < (c.x - a.x) * (b.y - a.y);
    int top = coord_clamp(a.y, pen.clip.top, pen.clip.bottom);
    int middle = coord_clamp(b.y + (b.y == c.y), pen.clip.top, pen.clip.bottom);
    int end = coord_clamp(c.y + 1, pen.clip.top, pen.clip.bottom);
    if (top < middle) {
        fill_between(&pen, edge_at(a, b, top), edge_at(a, c, top), b_is_left, top, middle);
    }
    if (middle < end) {
        fill_between(&pen, edge_at(b, c, middle), edge_at(a, c, middle), b_is_left, middle, end);
    }
    return true;
}

static void fill_any_triangle(Pen pen, const Point corners[3]) {
    if (!fill_triangle(pen, corners)) fill_polygon(pen, corners, 3);
}

void gfx_tri_fill(Gfx *gfx, const Point corners[3], uint8_t color) {
    Pen pen = pen_for(gfx, color);
    if (LIKELY(pen.solid) && /* with a loop of its own */
        fill_triangle((Pen){gfx, pen.target, pen.clip, color, true, pen.ink}, corners))
        return;
    fill_any_triangle(pen_for(gfx, color), corners);
}

void shade_triangle(Gfx *gfx, const Point corners[3], Shader *shader) {
    fill_any_triangle((Pen){gfx, gfx->target, gfx->clip, .shader = shader}, corners);
}
