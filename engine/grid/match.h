/* Lines of equal pieces, and gravity. A match is a row or column run of `least` (1 or more). */
#pragma once

#include "base/countdown.h"
#include "grid/grid.h"

typedef struct {
    int links;   /* how many times in a row there was a match */
    int cleared; /* cells, in all */
    int largest; /* the most cells in one link */
} GridCascade;

/* Told of each piece that falls: column by column, the lowest first. */
typedef void GridMoved(void *user, int x, int from, int to);

/* Each matched cell once, in reading order. */
GridList grid_matches(Grid *grid, int least);

/* The lengths of the row and column runs through a cell; 0 unless it holds a piece. */
void grid_runs(const Grid *grid, int x, int y, int *across, int *down);

/* Drops pieces until they rest on the floor, a wall or each other. `moved` may be NULL. */
void grid_fall(Grid *grid, GridMoved *moved, void *user);

/* Lets pieces fall and empties the matches, over and over until there are none. */
GridCascade grid_resolve(Grid *grid, int least, Countdown *countdown);

/* Whether two neighbouring pieces differ, and one would be in a match if they changed places. */
bool grid_swap_matches(Grid *grid, int x1, int y1, int x2, int y2, int least);
