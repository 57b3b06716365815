#include "maps/walls.h"

#include "base/util.h"

#include <math.h>

/* A box that rests against a tile may reach this far into it, by the rounding of its size. */
#define ROUNDING 1e-6

/* Tiles along one axis. `end` is just outside. */
typedef struct {
    int first, end;
} Run;

/* From 0 to the number of tiles, and 0 for NaN. */
static int held(const Walls *walls, int axis, double tiles) {
    return !(tiles > 0) ? 0 : tiles < walls->count[axis] ? (int)tiles : walls->count[axis];
}

static double in_tiles(const Walls *walls, int axis, double place) {
    return (place - walls->origin[axis]) / walls->size[axis];
}

static double edge_of(const Walls *walls, int axis, int tile) {
    return (double)walls->origin[axis] + (double)tile * walls->size[axis];
}

static Run run_between(const Walls *walls, int axis, double low, double high) {
    return (Run){held(walls, axis, floor(in_tiles(walls, axis, low))),
                 held(walls, axis, ceil(in_tiles(walls, axis, high)))};
}

static Run run_under(const Walls *walls, WallsBox box, int axis) {
    return run_between(walls, axis, box.at[axis] + ROUNDING,
                       box.at[axis] + box.size[axis] - ROUNDING);
}

/* Whether a column (for axis 0) or a row has a solid tile within `across`. */
static bool line_is_solid(const Walls *walls, int axis, int line, Run across) {
    countdown_spend(walls->countdown, 1 + int_max(across.end - across.first, 0));
    for (int i = across.first; i < across.end; i++) {
        if (walls->is_solid(walls->user, axis ? i : line, axis ? line : i)) return true;
    }
    return false;
}

bool walls_overlap(const Walls *walls, WallsBox box) {
    if (!(box.size[0] > 0 && box.size[1] > 0)) return false;
    Run cols = run_under(walls, box, 0), rows = run_under(walls, box, 1);
    for (int row = rows.first; row < rows.end; row++) {
        if (line_is_solid(walls, 1, row, cols)) return true;
    }
    return false;
}

double walls_sweep(const Walls *walls, WallsBox box, int axis, double goal) {
    Run across = run_under(walls, box, !axis), now = run_under(walls, box, axis);
    Run then = run_between(walls, axis, goal, goal + box.size[axis]);
    if (across.first >= across.end) return goal;
    if (goal > box.at[axis]) {
        for (int line = now.end; line < then.end; line++) {
            if (line_is_solid(walls, axis, line, across))
                return edge_of(walls, axis, line) - box.size[axis];
        }
    } else if (goal < box.at[axis]) {
        for (int line = now.first - 1; line >= then.first; line--) {
            if (line_is_solid(walls, axis, line, across)) return edge_of(walls, axis, line + 1);
        }
    }
    return goal;
}

typedef struct {
    double at[2], to[2];
    double way[2]; /* its direction, of which the longer part is 1 or -1 */
    Side side;     /* by which it came into the tile that it is in */
} Ray;

static bool ray_reaches(const Ray *ray, int axis, double edge) {
    return ray->way[axis] > 0 ? ray->to[axis] >= edge : ray->way[axis] < 0 && ray->to[axis] < edge;
}

static double ray_distance(const Ray *ray, int axis, double edge) {
    return (edge - ray->at[axis]) / ray->way[axis];
}

static Ray ray_moved(Ray ray, int axis, double edge) {
    if (ray.way[!axis] != 0) ray.at[!axis] += ray_distance(&ray, axis, edge) * ray.way[!axis];
    ray.at[axis] = edge;
    ray.side = (Side)(2 * axis + (ray.way[axis] < 0));
    return ray;
}

/* Moves a ray that starts outside the layer to its edge. False if it never gets there. */
static bool ray_enter(const Walls *walls, Ray *ray) {
    for (int axis = 0; axis < 2; axis++) {
        double low = edge_of(walls, axis, 0), high = edge_of(walls, axis, walls->count[axis]);
        if (ray->at[axis] >= low && ray->at[axis] < high) continue;
        bool before = ray->at[axis] < low;
        if (before != (ray->way[axis] > 0) || !ray_reaches(ray, axis, before ? low : high))
            return false;
        *ray = ray_moved(*ray, axis, before ? low : high);
    }
    return ray->at[0] >= edge_of(walls, 0, 0) && ray->at[0] <= edge_of(walls, 0, walls->count[0]);
}

bool walls_cast(const Walls *walls, const double from[2], const double to[2], RayHit *hit) {
    double across = to[0] / 2 - from[0] / 2, down = to[1] / 2 - from[1] / 2;
    if (!isfinite(across) || !isfinite(down) || !walls->count[0] || !walls->count[1]) return false;
    double longer = fmax(fmax(fabs(across), fabs(down)), 0x1p-1000);
    Ray ray = {{from[0], from[1]}, {to[0], to[1]}, {across / longer, down / longer}, SIDE_INSIDE};
    if (!ray_enter(walls, &ray)) return false;
    int cell[2];
    for (int axis = 0; axis < 2; axis++) {
        int tile = held(walls, axis, in_tiles(walls, axis, ray.at[axis]));
        cell[axis] = int_min(tile, walls->count[axis] - 1);
    }
    /* Each crossing is measured from where the ray came in, so that errors do not add up. */
    Ray tip = ray;
    while (!walls->is_solid(walls->user, cell[0], cell[1])) {
        countdown_spend(walls->countdown, 1);
        double edges[2], distances[2];
        for (int axis = 0; axis < 2; axis++) {
            edges[axis] = edge_of(walls, axis, cell[axis] + (ray.way[axis] > 0));
            bool reaches = ray_reaches(&ray, axis, edges[axis]);
            distances[axis] = reaches ? ray_distance(&ray, axis, edges[axis]) : INFINITY;
        }
        int axis = distances[1] < distances[0];
        cell[axis] += ray.way[axis] > 0 ? 1 : -1;
        if (isinf(distances[axis]) || cell[axis] < 0 || cell[axis] >= walls->count[axis])
            return false;
        tip = ray_moved(ray, axis, edges[axis]);
    }
    *hit = (RayHit){{tip.at[0], tip.at[1]}, {cell[0], cell[1]}, tip.side};
    return true;
}
