/* What the files that bind Grid's methods share. Lua counts cells from 1, and C from 0. */
#pragma once

#include "api/args.h"
#include "grid/grid.h"

/* Bounds the numbers that may reach past a grid, so that no sum overflows. */
enum { GRID_FAR = 1 << 24 };

typedef struct {
    int x, y;
} GridCell;

static inline Grid *arg_grid(lua_State *L, int index) {
    return arg_object(L, index, "Grid");
}

/* The arguments at `index` and after it, which must name a cell of the grid. */
static inline GridCell arg_cell(lua_State *L, int index, const Grid *grid) {
    int x = arg_int(L, index, 1, grid->width);
    return (GridCell){x - 1, arg_int(L, index + 1, 1, grid->height) - 1};
}

static inline GridValue arg_grid_value(lua_State *L, int index) {
    return (GridValue)arg_int(L, index, -GRID_MAX_VALUE, GRID_MAX_VALUE);
}

/* Pushes a new, empty grid. */
Grid *api_push_grid(lua_State *L, int width, int height);

/* Pushes a list of {x=, y=}, and returns 1. */
int api_push_cells(lua_State *L, const Grid *grid, GridList list);

/* grid.parse and Grid:format, in grid_text.c. */
int api_grid_parse(lua_State *L);
int api_grid_format(lua_State *L);

/* Grid:trace, in grid_flow.c. */
int api_grid_trace(lua_State *L);

/* In grid_path.c. */
int api_grid_path(lua_State *L);
int api_grid_distances(lua_State *L);
int api_grid_downhill(lua_State *L);

/* In grid_search.c. */
int api_grid_find(lua_State *L);
int api_grid_count(lua_State *L);
int api_grid_matches(lua_State *L);
int api_grid_count_matches(lua_State *L);
int api_grid_runs(lua_State *L);
int api_grid_fall(lua_State *L);
int api_grid_resolve(lua_State *L);
int api_grid_swaps(lua_State *L);
int api_grid_region(lua_State *L);
int api_grid_touching(lua_State *L);
int api_grid_regions(lua_State *L);
int api_grid_full_rows(lua_State *L);
