/* The calls that look through a grid and list what they find. */
#include "api/grid.h"
#include "grid/match.h"
#include "grid/region.h"
#include "grid/shape.h"
#include "script/script.h"
#include "script/values.h"

enum { MATCH_LENGTH = 3 };

static int arg_least(lua_State *L, int index) {
    return lua_gettop(L) < index ? MATCH_LENGTH : arg_int_or(L, index, 1, GRID_FAR, MATCH_LENGTH);
}

int api_push_cells(lua_State *L, const Grid *grid, GridList list) {
    lua_createtable(L, list.count, 0);
    for (int i = 0; i < list.count; i++) {
        lua_createtable(L, 0, 2);
        set_integer(L, "x", grid_x(grid, list.at[i]) + 1);
        set_integer(L, "y", grid_y(grid, list.at[i]) + 1);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static GridList find_argument(lua_State *L, Grid *grid) {
    if (lua_isnoneornil(L, 2)) return grid_find(grid, 1, GRID_MAX_VALUE);
    GridValue value = arg_grid_value(L, 2);
    return grid_find(grid, value, value);
}

int api_grid_find(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    return api_push_cells(L, grid, find_argument(L, grid));
}

int api_grid_count(lua_State *L) {
    lua_pushinteger(L, find_argument(L, arg_grid(L, 1)).count);
    return 1;
}

int api_grid_matches(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    return api_push_cells(L, grid, grid_matches(grid, arg_least(L, 2)));
}

int api_grid_count_matches(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    lua_pushinteger(L, grid_matches(grid, arg_least(L, 2)).count);
    return 1;
}

int api_grid_runs(lua_State *L) {
    const Grid *grid = arg_grid(L, 1);
    GridCell cell = arg_cell(L, 2, grid);
    int across, down;
    grid_runs(grid, cell.x, cell.y, &across, &down);
    return push_pair(L, across, down);
}

static void append_move(void *L, int x, int from, int to) {
    lua_createtable(L, 0, 3);
    set_integer(L, "x", x + 1);
    set_integer(L, "from", from + 1);
    set_integer(L, "to", to + 1);
    append_item(L);
}

int api_grid_fall(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    lua_newtable(L);
    grid_fall(grid, append_move, L);
    return 1;
}

int api_grid_resolve(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    GridCascade cascade = grid_resolve(grid, arg_least(L, 2), &script_of(L)->countdown);
    lua_pushinteger(L, cascade.links);
    return 1 + push_pair(L, cascade.cleared, cascade.largest);
}

static void append_swap_if_matching(lua_State *L, Grid *grid, GridCell a, GridCell b, int least) {
    if (!grid_inside(grid, b.x, b.y) || !grid_swap_matches(grid, a.x, a.y, b.x, b.y, least)) return;
    lua_createtable(L, 0, 4);
    set_integer(L, "x1", a.x + 1);
    set_integer(L, "y1", a.y + 1);
    set_integer(L, "x2", b.x + 1);
    set_integer(L, "y2", b.y + 1);
    append_item(L);
}

int api_grid_swaps(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    int least = arg_least(L, 2);
    lua_newtable(L);
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            append_swap_if_matching(L, grid, (GridCell){x, y}, (GridCell){x + 1, y}, least);
            append_swap_if_matching(L, grid, (GridCell){x, y}, (GridCell){x, y + 1}, least);
        }
    }
    return 1;
}

int api_grid_region(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    GridCell cell = arg_cell(L, 2, grid);
    return api_push_cells(L, grid, grid_region(grid, cell.x, cell.y));
}

int api_grid_touching(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    GridCell cell = arg_cell(L, 2, grid);
    return api_push_cells(L, grid, grid_touching(grid, cell.x, cell.y));
}

static void append_region(void *L, GridList region) {
    api_push_cells(L, lua_touserdata(L, 1), region);
    append_item(L);
}

int api_grid_regions(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    int least = arg_int_or(L, 2, 1, GRID_FAR, 1);
    lua_newtable(L);
    grid_regions(grid, least, append_region, L);
    return 1;
}

int api_grid_full_rows(lua_State *L) {
    const Grid *grid = arg_grid(L, 1);
    lua_newtable(L);
    for (int y = 0; y < grid->height; y++) {
        if (!grid_row_full(grid, y)) continue;
        lua_pushinteger(L, y + 1);
        append_item(L);
    }
    return 1;
}
