/* Each shape is defined here by a question about one pixel, in whole numbers. */
#include "gfx_rig.h"
#include "unit.h"

#include "gfx/shapes.h"

#include <stdlib.h>

typedef struct {
    Coord x, y, width, height, radius;
    double fine_radius;
} Shape;

typedef bool Covers(const Shape *shape, Coord x, Coord y);

static Shape pick_shape(Trial *trial, int largest) {
    int most = pick(trial, 0, 7) ? 50 : largest;
    Shape shape = {.x = pick_x(trial)};
    shape.y = pick_y(trial);
    shape.width = pick(trial, -2, most);
    shape.height = pick(trial, -2, most);
    shape.radius = pick(trial, -1, most / 3);
    shape.fine_radius = pick(trial, -8, most * 4) / 8.0;
    if (pick(trial, 0, 1)) shape.x -= shape.width / 2;
    if (pick(trial, 0, 1)) shape.y -= shape.height / 2;
    return shape;
}

static void model_shape(Trial *trial, Covers covers, const Shape *s, bool stroke, uint8_t color) {
    EACH_PIXEL(trial) {
        if (!covers(s, x, y)) continue;
        bool enclosed = stroke && covers(s, x - 1, y) && covers(s, x + 1, y) &&
                        covers(s, x, y - 1) && covers(s, x, y + 1);
        if (!enclosed) model_plot(trial, x, y, color);
    }
}

static bool in_rect(const Shape *s, Coord x, Coord y) {
    return x >= s->x && y >= s->y && x < s->x + s->width && y < s->y + s->height;
}

static Coord distance_outside(Coord value, Coord low, Coord high) {
    return value < low ? low - value : value > high ? value - high : 0;
}

static bool in_round_rect(const Shape *s, Coord x, Coord y) {
    Coord r = s->radius > 0 ? s->radius : 0;
    Coord side = s->width < s->height ? s->width : s->height;
    if (2 * r + 1 > side) r = (side - 1) / 2;
    Coord dx = distance_outside(x, s->x + r, s->x + s->width - 1 - r);
    Coord dy = distance_outside(y, s->y + r, s->y + s->height - 1 - r);
    return in_rect(s, x, y) && dx * dx + dy * dy <= r * r;
}

static bool in_circle(const Shape *s, Coord x, Coord y) {
    Coord dx = x - s->x, dy = y - s->y;
    return s->fine_radius >= 0 && (double)(dx * dx + dy * dy) <= s->fine_radius * s->fine_radius;
}

static bool in_oval(const Shape *s, Coord x, Coord y) {
    Coord w = s->width, h = s->height, u = 2 * (x - s->x) + 1 - w, v = 2 * (y - s->y) + 1 - h;
    if (!in_rect(s, x, y)) return false;
    return u * u <= 1 || v * v <= 1 || u * u * h * h + v * v * w * w <= w * w * h * h;
}

TRIALS(pixels_and_spans) {
    for (int i = 0; i < 20; i++) {
        Coord x = pick_x(trial), y = pick_y(trial);
        uint8_t color = pick_color(trial);
        gfx_set_pixel(trial->gfx, x, y, color);
        model_plot(trial, x, y, color);
    }
    Box clip = trial->gfx->clip;
    if (box_is_empty(clip)) return;
    int left = pick(trial, clip.left, clip.right - 1), y = pick(trial, clip.top, clip.bottom - 1);
    Image row = pick_image(trial, pick(trial, 1, clip.right - left), 1);
    gfx_span(trial->gfx, left, y, row.width, row.pixels[0]);
    gfx_row(trial->gfx, left, y, row.width, row.pixels);
    for (int i = 0; i < row.width; i++) {
        model_plot(trial, trial->camera_x + left + i, trial->camera_y + y, row.pixels[0]);
        model_plot(trial, trial->camera_x + left + i, trial->camera_y + y, row.pixels[i]);
    }
    free(row.pixels);
}

TRIALS(rectangles) {
    Shape s = pick_shape(trial, 5000);
    uint8_t color = pick_color(trial);
    bool stroke = pick(trial, 0, 2) == 0;
    (stroke ? gfx_rect_stroke : gfx_rect_fill)(trial->gfx, s.x, s.y, s.width, s.height, color);
    model_shape(trial, in_rect, &s, stroke, color);
}

TRIALS(round_rectangles) {
    Shape s = pick_shape(trial, 400);
    uint8_t color = pick_color(trial);
    bool stroke = pick(trial, 0, 1);
    (stroke ? gfx_round_stroke : gfx_round_fill)(trial->gfx, s.x, s.y, s.width, s.height, s.radius,
                                                 color);
    model_shape(trial, in_round_rect, &s, stroke, color);
}

TRIALS(circles) {
    Shape s = pick_shape(trial, 200000);
    if (s.fine_radius > 100) s.x -= (Coord)s.fine_radius; /* brings its rim into view */
    uint8_t color = pick_color(trial);
    bool stroke = pick(trial, 0, 1);
    (stroke ? gfx_circ_stroke : gfx_circ_fill)(trial->gfx, s.x, s.y, s.fine_radius, color);
    model_shape(trial, in_circle, &s, stroke, color);
}

TRIALS(ovals) {
    Shape s = pick_shape(trial, 4000);
    uint8_t color = pick_color(trial);
    bool stroke = pick(trial, 0, 1);
    (stroke ? gfx_oval_stroke : gfx_oval_fill)(trial->gfx, s.x, s.y, s.width, s.height, color);
    model_shape(trial, in_oval, &s, stroke, color);
}

/* Whether (x, y) is within half a pixel of the line along its shorter axis, ties going past it. */
static bool on_line(Point a, Point b, Coord x, Coord y) {
    if (llabs(b.y - a.y) > llabs(b.x - a.x)) {
        return on_line((Point){a.y, a.x}, (Point){b.y, b.x}, y, x);
    }
    if (a.x > b.x) return on_line(b, a, x, y);
    if (a.x == b.x) return x == a.x && y == a.y;
    Coord run = b.x - a.x, miss = 2 * ((y - a.y) * run - (x - a.x) * (b.y - a.y));
    return x >= a.x && x <= b.x && miss > -run && miss <= run;
}

static void pick_points(Trial *trial, Point *points, int count) {
    for (int i = 0; i < count; i++) {
        points[i].x = i > 0 && !pick(trial, 0, 6) ? points[i - 1].x : pick_x(trial);
        points[i].y = i > 0 && !pick(trial, 0, 6) ? points[i - 1].y : pick_y(trial);
    }
}

TRIALS(lines) {
    Point ends[2];
    pick_points(trial, ends, 2);
    uint8_t color = pick_color(trial);
    gfx_line(trial->gfx, ends[0].x, ends[0].y, ends[1].x, ends[1].y, color);
    EACH_PIXEL(trial) {
        if (on_line(ends[0], ends[1], x, y)) model_plot(trial, x, y, color);
    }
}

TRIALS(polygon_outlines) {
    Point points[4] = {0};
    int count = pick(trial, 1, 4);
    pick_points(trial, points, count);
    uint8_t color = pick_color(trial);
    gfx_poly_stroke(trial->gfx, points, count, color);
    bool drawn = false;
    for (int i = 0; i < count; i++) {
        Point a = points[i], b = points[(i + 1) % count];
        drawn |= a.x != b.x || a.y != b.y;
        EACH_PIXEL(trial) {
            if (on_line(a, b, x, y) && (x != b.x || y != b.y)) model_plot(trial, x, y, color);
        }
    }
    if (!drawn) model_plot(trial, points[0].x, points[0].y, color);
}

static void model_polygon(Trial *trial, const Point *points, int count, uint8_t color) {
    EACH_PIXEL(trial) {
        bool inside = false, on_edge = false;
        for (int i = 0; i < count; i++) {
            Point a = points[i], b = points[(i + 1) % count];
            Coord cross = (a.x - x) * (b.y - y) - (b.x - x) * (a.y - y);
            on_edge |= cross == 0 && (a.x - x) * (b.x - x) + (a.y - y) * (b.y - y) <= 0;
            inside ^= (a.y > y) != (b.y > y) && (cross > 0) == (b.y > a.y);
        }
        if (inside || on_edge) model_plot(trial, x, y, color);
    }
}

TRIALS(triangles) {
    Point corners[3];
    pick_points(trial, corners, 3);
    uint8_t color = pick_color(trial);
    gfx_tri_fill(trial->gfx, corners, color);
    model_polygon(trial, corners, 3, color);
}

TRIALS(polygons) {
    Point points[7];
    int count = pick(trial, 1, 7);
    pick_points(trial, points, count);
    uint8_t color = pick_color(trial);
    gfx_poly_fill(trial->gfx, points, count, color);
    model_polygon(trial, points, count, color);
}

/* Nothing to compare with: under a sanitiser this finds overflows, and a slow shape times out. */
TRIALS(shapes_at_the_limits_stay_inside_the_clip) {
    Coord at[6];
    for (int i = 0; i < 6; i++) at[i] = pick(trial, -1, 1) * (COORD_LIMIT - 9) + pick(trial, 0, 9);
    Coord size = pick(trial, 1, 4) * COORD_LIMIT;
    Point corners[] = {{at[0], at[1]}, {at[2], at[3]}, {at[4], at[5]}};
    Gfx *gfx = trial->gfx;
    gfx_camera(gfx, pick(trial, -1, 1) * COORD_LIMIT, pick(trial, -1, 1) * COORD_LIMIT);
    gfx_rect_stroke(gfx, at[0], at[1], size, size, 1);
    gfx_round_fill(gfx, at[0], at[1], size, size, size, 2);
    gfx_circ_fill(gfx, at[2], at[3], (double)size, 3);
    gfx_circ_stroke(gfx, at[2], at[3], 1e300, 4);
    gfx_oval_stroke(gfx, at[4], at[5], size, SIZE_LIMIT, 5);
    gfx_tri_fill(gfx, corners, 6);
    gfx_poly_stroke(gfx, corners, 3, 7);
    for (int y = gfx->clip.top; y < gfx->clip.bottom; y++) {
        memcpy(image_at(trial->expected, gfx->clip.left, y),
               image_at(gfx->target, gfx->clip.left, y), gfx->clip.right - gfx->clip.left);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_and_spans),
        cmocka_unit_test(rectangles),
        cmocka_unit_test(round_rectangles),
        cmocka_unit_test(circles),
        cmocka_unit_test(ovals),
        cmocka_unit_test(lines),
        cmocka_unit_test(polygon_outlines),
        cmocka_unit_test(triangles),
        cmocka_unit_test(polygons),
        cmocka_unit_test(shapes_at_the_limits_stay_inside_the_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
