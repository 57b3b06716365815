#include "gfx/texture.h"

#include "gfx/coverage.h"

#include <math.h>

#define WHOLE_TURN 0x1p32

/* One of u and v, as it is measured from a first place: in turns, which are not yet rounded. */
typedef struct {
    uint32_t size;
    double per_pixel, origin;
} Scale;

static inline Scale scale_from(double place, int size) {
    /* Whole turns are dropped only where they would cost precision, since that is slow. */
    if (UNLIKELY(fabs(place) > 0x1p16)) place = fmod(place, size);
    double per_pixel = WHOLE_TURN / size;
    return (Scale){(uint32_t)size, per_pixel, place * per_pixel};
}

/* It errs upwards, so that a place exactly on the edge of a texture's pixel falls inside it. */
static inline uint32_t round_turn(double turn) {
    return fabs(turn) < 0x1p62 ? (uint32_t)(int64_t)turn + 2 : 0;
}

static inline void read_spots(const Gfx *gfx, const Texture *texture, const Spots *spots, int count,
                              uint8_t *pixels) {
    const Sampling *sampling = gfx->kernels->sampling;
    if (texture->image) {
        sampling->read_image(pixels, count, spots, texture->image);
    } else if (!sampling->read_tiles(pixels, count, spots, &texture->tiling) ||
               texture->has_more_layers) {
        for (int i = 0; i < count; i++) {
            if (pixels[i] == TRANSPARENT)
                pixels[i] = texture->pixel(texture->user, spots->x[i], spots->y[i]);
        }
    }
}

/* From `done` of the line's `steps`. */
static inline Stride stride_along(Scale scale, double travel, double steps, double done) {
    double step = travel * scale.per_pixel / steps;
    return (Stride){scale.size, round_turn(scale.origin + done * step), round_turn(step)};
}

void gfx_texture_line(Gfx *gfx, const Texture *texture, const Vertex ends[2]) {
    Walk walk;
    if (!walk_plan(&walk, gfx, ends[0].at, ends[1].at, true)) return;
    const Vertex *from = &ends[walk.backwards], *to = &ends[!walk.backwards];
    Scale u = scale_from(from->u, texture->width), v = scale_from(from->v, texture->height);
    double steps = walk.length ? (double)walk.length : 1;
    Spots spots;
    uint8_t pixels[MAX_SPOTS + IMAGE_SLACK];
    for (int first = walk.first; first <= walk.last; first += MAX_SPOTS) {
        int count = int_min(walk.last - first + 1, MAX_SPOTS);
        double done = (double)(first - walk.along);
        Stride across = stride_along(u, to->u - from->u, steps, done);
        Stride down = stride_along(v, to->v - from->v, steps, done);
        gfx->kernels->sampling->stride(&spots, count, &across, &down);
        read_spots(gfx, texture, &spots, count, pixels);
        walk_paint(&walk, gfx, first, count, pixels);
    }
}

/* ---- Triangles ---- */

/* A number that changes evenly over the target, by the offset from a triangle's first corner. */
typedef struct {
    double at_corner, per_x, per_y;
} Plane;

static inline double plane_at(const Plane *plane, double x, double y) {
    return plane->at_corner + x * plane->per_x + y * plane->per_y;
}

/* The share that the second and the third corner each have in a pixel. */
typedef struct {
    Plane second, third;
} Shares;

static Shares shares_in(const Vertex corners[3]) {
    double x1 = (double)(corners[1].at.x - corners[0].at.x);
    double y1 = (double)(corners[1].at.y - corners[0].at.y);
    double x2 = (double)(corners[2].at.x - corners[0].at.x);
    double y2 = (double)(corners[2].at.y - corners[0].at.y);
    double area = x1 * y2 - x2 * y1;
    if (LIKELY(area != 0)) return (Shares){{0, y2 / area, -x2 / area}, {0, -y1 / area, x1 / area}};

    /* The corners are in a line, so it is drawn as the one from the first to the farthest. */
    double second = x1 * x1 + y1 * y1, third = x2 * x2 + y2 * y2;
    if (third > second) return (Shares){.third = {0, x2 / third, y2 / third}};
    return second > 0 ? (Shares){.second = {0, x1 / second, y1 / second}} : (Shares){{0}};
}

static Plane plane_through(const Shares *shares, double first, double second, double third) {
    double a = second - first, b = third - first;
    return (Plane){first, a * shares->second.per_x + b * shares->third.per_x,
                   a * shares->second.per_y + b * shares->third.per_y};
}

typedef struct {
    Shader shader; /* first, so that it leads back here */
    const Texture *texture;
    Point corner; /* the first, in the target's pixels */
    Plane u, v;   /* in turns; in perspective, as a Vanishing's start */
    Plane nearness;
    Projection projection;
    Spots spots;
} Triangle;

static Plane flat_plane(const Shares *shares, int size, double first, double second, double third) {
    Scale scale = scale_from(first, size);
    Plane plane = plane_through(shares, first, second, third);
    return (Plane){scale.origin, plane.per_x * scale.per_pixel, plane.per_y * scale.per_pixel};
}

/* Places are measured from the least of the corners', in as fine a unit as the greatest allows. */
static Plane vanishing_plane(Vanishing *axis, const Shares *shares, int size, const double at[3],
                             const double nearness[3]) {
    double least = at[0], most = at[0];
    for (int i = 1; i < 3; i++) {
        least = at[i] < least ? at[i] : least;
        most = at[i] > most ? at[i] : most;
    }
    Scale scale = scale_from(least, size);
    double reach = (most - least) * scale.per_pixel, unit = scale.per_pixel;
    /* The nudge outweighs the error in a float, as round_turn's does that in a turn. */
    *axis = (Vanishing){scale.size, round_turn(scale.origin + reach * 0x1p-20)};
    for (; reach > PROJECTION_LIMIT && axis->shift < 31; axis->shift++) {
        reach /= 2;
        unit /= 2;
    }
    double near[3];
    for (int i = 0; i < 3; i++) near[i] = (at[i] - least) * unit * nearness[i];
    Plane plane = plane_through(shares, near[0], near[1], near[2]);
    axis->step = (float)plane.per_x;
    return plane;
}

ALWAYS_INLINE void draw_span(Shader *shader, Gfx *gfx, Box row, bool in_perspective) {
    Triangle *tri = (Triangle *)shader;
    const Sampling *sampling = gfx->kernels->sampling;
    uint8_t pixels[MAX_SPOTS + IMAGE_SLACK];
    for (int left = row.left; left < row.right; left += MAX_SPOTS) {
        int count = int_min(row.right - left, MAX_SPOTS);
        double x = (double)(left - tri->corner.x), y = (double)(row.top - tri->corner.y);
        double u = plane_at(&tri->u, x, y), v = plane_at(&tri->v, x, y);
        if (in_perspective) {
            tri->projection.u.start = (float)u;
            tri->projection.v.start = (float)v;
            tri->projection.nearness = (float)plane_at(&tri->nearness, x, y);
            sampling->project(&tri->spots, count, &tri->projection);
        } else {
            Stride across = {(uint32_t)tri->texture->width, round_turn(u),
                             round_turn(tri->u.per_x)};
            Stride down = {(uint32_t)tri->texture->height, round_turn(v), round_turn(tri->v.per_x)};
            sampling->stride(&tri->spots, count, &across, &down);
        }
        read_spots(gfx, tri->texture, &tri->spots, count, pixels);
        gfx_row(gfx, left, row.top, count, pixels);
        countdown_spend(gfx->countdown, count);
    }
}

static void draw_flat_span(Shader *shader, Gfx *gfx, Box row) {
    draw_span(shader, gfx, row, false);
}

static void draw_perspective_span(Shader *shader, Gfx *gfx, Box row) {
    draw_span(shader, gfx, row, true);
}

/* False unless the depths are all on one side of 0. The nearest corner's nearness is 1. */
static bool find_nearness(const double depths[3], double nearness[3]) {
    double nearest = depths[0];
    for (int i = 1; i < 3; i++) nearest = fabs(depths[i]) < fabs(nearest) ? depths[i] : nearest;
    for (int i = 0; i < 3; i++) {
        nearness[i] = nearest / depths[i];
        if (!(nearness[i] > 0)) return false;
    }
    return true;
}

void gfx_texture_tri(Gfx *gfx, const Texture *texture, const Vertex corners[3],
                     const double *depths) {
    double nearness[3] = {1, 1, 1};
    if (depths && !find_nearness(depths, nearness)) return;
    const double us[] = {corners[0].u, corners[1].u, corners[2].u};
    const double vs[] = {corners[0].v, corners[1].v, corners[2].v};
    Shares shares = shares_in(corners);
    Triangle tri; /* with no initialiser, which would clear the spots */
    tri.texture = texture;
    tri.corner = (Point){corners[0].at.x - gfx->camera_x, corners[0].at.y - gfx->camera_y};
    if (nearness[0] == nearness[1] && nearness[1] == nearness[2]) {
        tri.shader.draw = draw_flat_span;
        tri.u = flat_plane(&shares, texture->width, us[0], us[1], us[2]);
        tri.v = flat_plane(&shares, texture->height, vs[0], vs[1], vs[2]);
    } else {
        tri.shader.draw = draw_perspective_span;
        tri.u = vanishing_plane(&tri.projection.u, &shares, texture->width, us, nearness);
        tri.v = vanishing_plane(&tri.projection.v, &shares, texture->height, vs, nearness);
        tri.nearness = plane_through(&shares, nearness[0], nearness[1], nearness[2]);
        tri.projection.nearness_step = (float)tri.nearness.per_x;
    }
    shade_triangle(gfx, (const Point[]){corners[0].at, corners[1].at, corners[2].at}, &tri.shader);
}
