/* Boxes and rays against the solid tiles of one layer of a map. Places are in pixels. Any number
 * may be passed: the work is bounded by the layer's size. Nothing outside the layer is solid. */
#pragma once

#include "base/countdown.h"

#include <stdbool.h>

typedef struct {
    int count[2];  /* columns, then rows */
    int size[2];   /* of a tile, across and down */
    int origin[2]; /* the top left corner */
    bool (*is_solid)(const void *user, int col, int row);
    const void *user;
    Countdown *countdown; /* may be NULL */
} Walls;

/* Each pair is x, then y. */
typedef struct {
    double at[2], size[2];
} WallsBox;

typedef enum { SIDE_LEFT, SIDE_RIGHT, SIDE_TOP, SIDE_BOTTOM, SIDE_INSIDE } Side;

typedef struct {
    double at[2];
    int cell[2];
    Side side; /* of the tile; SIDE_INSIDE if the ray starts in it */
} RayHit;

bool walls_overlap(const Walls *walls, WallsBox box);

/* Where the box, moving along one axis towards `goal`, comes to rest. Tiles that it overlaps
 * already do not stop it, so that it can get out of them. */
double walls_sweep(const Walls *walls, WallsBox box, int axis, double goal);

/* False if the ray meets nothing, or is not finite. */
bool walls_cast(const Walls *walls, const double from[2], const double to[2], RayHit *hit);
