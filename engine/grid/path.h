/* Shortest ways over a grid. A step goes to a neighbouring cell, and costs what that cell's value
 * costs to enter. The cell that a search starts from may hold anything. */
#pragma once

#include "grid/grid.h"

enum { PATH_MAX_COST = 100, PATH_MAX_COSTS = 256, PATH_UNREACHED = -1 };

typedef struct {
    GridValue value;
    int8_t cost; /* from 1 to PATH_MAX_COST */
} PathCost;

/* With {0}, steps go up, down, left and right into empty cells, and each costs 1. */
typedef struct {
    bool diagonals;        /* they cost no more, but need the cells on both sides to be open */
    const PathCost *costs; /* more values that can be entered, or another cost for empty cells */
    int cost_count;
} PathRules;

/* The cells of a cheapest way between two indices, without the first. Its count is -1 if there is
 * none. Of equal ways, it is one that takes no needless diagonal. */
GridList grid_path(Grid *grid, const PathRules *rules, int from, int to);

/* Fills `out`, another grid of the same size, with the cost of reaching each cell, or
 * PATH_UNREACHED. False if it left out any for costing more than `limit`. */
bool grid_distances(Grid *grid, const PathRules *rules, int from, GridValue limit, Grid *out);

/* In a grid of distances, the index of the next cell on the way back to where they start. It is -1
 * there, and where no neighbour was reached. */
int grid_downhill(const Grid *distances, bool diagonals, int from);
