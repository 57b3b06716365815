/* The ball is pushed away from the mean of the solid points on its rim, and bisection finds how far
 * it must go for those points to be in the air. */
#include "terrain/collide.h"

#include "base/maths.h"
#include "base/util.h"

#include <math.h>

enum {
    /* Points on each side of the rim: under a pixel apart, up to a radius of 40. */
    SIDE_POINTS_PER_PIXEL = 4,
    SIDE_POINTS_MIN = 16,
    SIDE_POINTS_MAX = 128,
    BISECTIONS = 10,
};

#define GROUND_SLOPE 0.5 /* the cosine of the steepest ground that bears a ball */
#define BALANCED 1e-9    /* a mean this near the centre gives no direction */

typedef struct {
    double x, y;
} Vector;

/* Places are counted from a whole row near the ball, so that depth costs no precision. */
typedef struct {
    const Terrain *terrain;
    int64_t origin;
    Vector centre;
    Vector solid[2 * SIDE_POINTS_MAX]; /* from the centre */
    int count;
} Rim;

static bool is_solid(const Rim *rim, double dx, double dy) {
    int64_t row = rim->origin + maths_floor(rim->centre.y + dy);
    return terrain_solid(rim->terrain, (int)maths_floor(rim->centre.x + dx), row);
}

/* Points come in mirrored pairs, so that level ground pushes exactly upwards. Returns how many
 * were tried. */
static int feel(Rim *rim, double radius) {
    int side = int_clamp((int)radius * SIDE_POINTS_PER_PIXEL, SIDE_POINTS_MIN, SIDE_POINTS_MAX);
    double sine = maths_sin(MATHS_PI / side), cosine = maths_cos(MATHS_PI / side);
    Vector at = {0, radius};
    for (int i = 0; i <= side; i++) {
        if (i == side / 2) at = (Vector){radius, 0};
        if (i == side) at = (Vector){0, -radius};
        Row row = terrain_row(rim->terrain, rim->origin + maths_floor(rim->centre.y + at.y));
        if (row_has(row, (int)maths_floor(rim->centre.x + at.x))) rim->solid[rim->count++] = at;
        if (i > 0 && i < side && row_has(row, (int)maths_floor(rim->centre.x - at.x))) {
            rim->solid[rim->count++] = (Vector){-at.x, at.y};
        }
        at = (Vector){at.x * cosine + at.y * sine, at.y * cosine - at.x * sine};
    }
    return 2 * side;
}

static bool is_freed(const Rim *rim, Vector away, double distance) {
    for (int i = 0; i < rim->count; i++) {
        Vector at = rim->solid[i];
        if (is_solid(rim, at.x + away.x * distance, at.y + away.y * distance)) return false;
    }
    return true;
}

/* The least move that frees the rim, or a negative number if none up to `most` does. The search
 * widens from a short move, so that it does not leap a narrow gap into the ground beyond. */
static double freeing_distance(const Rim *rim, Vector away, double most) {
    double stuck = 0, freed = most / 32;
    for (; !is_freed(rim, away, freed); freed *= 2) {
        if (freed >= most) return -1;
        stuck = freed;
    }
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (stuck + freed) / 2;
        *(is_freed(rim, away, middle) ? &freed : &stuck) = middle;
    }
    return freed;
}

Collision terrain_collide(const Terrain *terrain, double x, double y, double radius) {
    Collision collision = {0};
    if (radius < 0) return collision;
    Rim rim;
    rim.terrain = terrain;
    rim.origin = (int64_t)y;
    rim.centre = (Vector){fmod(x, TERRAIN_WIDTH), y - (double)rim.origin};
    rim.count = 0;
    if (feel(&rim, radius) == rim.count) return (Collision){0, -1, true};
    if (rim.count == 0) return collision;

    Vector sum = {0, 0};
    for (int i = 0; i < rim.count; i++) {
        sum = (Vector){sum.x + rim.solid[i].x, sum.y + rim.solid[i].y};
        collision.grounded |= rim.solid[i].y >= radius * GROUND_SLOPE;
    }
    double length = sqrt(sum.x * sum.x + sum.y * sum.y);
    if (length < BALANCED) return collision;

    Vector away = {(0 - sum.x) / length, (0 - sum.y) / length}; /* 0 - 0 is not negative zero */
    double distance = freeing_distance(&rim, away, radius);
    if (distance < 0) distance = length / rim.count / radius;
    collision.dx = away.x * distance;
    collision.dy = away.y * distance;
    return collision;
}
