/* The calls that find ways across a grid. */
#include "api/api.h"
#include "api/grid.h"
#include "grid/path.h"
#include "script/script.h"
#include "script/values.h"

static bool is_whole_within(lua_State *L, int index, int low, int high) {
    int whole = 0;
    lua_Integer value = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &whole) : 0;
    return whole && value >= low && value <= high;
}

static int option_costs(lua_State *L, int index, PathCost costs[PATH_MAX_COSTS]) {
    int type = push_raw_field(L, index, "costs"), count = 0;
    if (type == LUA_TNIL) return 0;
    if (type != LUA_TTABLE) api_error(L, "option 'costs' must be a table, such as {[2] = 5}");
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (!is_whole_within(L, -2, -GRID_MAX_VALUE, GRID_MAX_VALUE)) {
            api_error(L, "the keys of option 'costs' must be values that a cell can hold");
        }
        GridValue value = (GridValue)lua_tointeger(L, -2);
        if (!is_whole_within(L, -1, 1, PATH_MAX_COST)) {
            api_error(L, "costs[%d] must be a whole number from 1 to %d", value, PATH_MAX_COST);
        }
        if (count == PATH_MAX_COSTS) api_error(L, "option 'costs' may have %d values", count);
        costs[count++] = (PathCost){value, (int8_t)lua_tointeger(L, -1)};
    }
    return count;
}

/* Also spends the time that a search of the grid may take. */
static PathRules arg_rules(lua_State *L, int index, const char *const names[], const Grid *grid,
                           PathCost costs[PATH_MAX_COSTS]) {
    PathRules rules = {.costs = costs};
    if (arg_options(L, index, names)) {
        rules.diagonals = option_flag(L, index, "diagonals", false);
        rules.cost_count = option_costs(L, index, costs);
    }
    countdown_spend(&script_of(L)->countdown, (int64_t)grid->length * (8 + rules.cost_count));
    return rules;
}

static int arg_index(lua_State *L, int index, const Grid *grid) {
    GridCell cell = arg_cell(L, index, grid);
    return grid_index(grid, cell.x, cell.y);
}

int api_grid_path(lua_State *L) {
    static const char *const NAMES[] = {"diagonals", "costs", NULL};
    Grid *grid = arg_grid(L, 1);
    int from = arg_index(L, 2, grid), to = arg_index(L, 4, grid);
    PathCost costs[PATH_MAX_COSTS];
    PathRules rules = arg_rules(L, 6, NAMES, grid, costs);
    GridList path = grid_path(grid, &rules, from, to);
    if (path.count >= 0) return api_push_cells(L, grid, path);
    lua_pushnil(L);
    return 1;
}

/* Pushes the grid that the option `into` names, or a new one. */
static Grid *push_result(lua_State *L, int options, const Grid *grid) {
    if (lua_type(L, options) != LUA_TTABLE || push_raw_field(L, options, "into") == LUA_TNIL) {
        return api_push_grid(L, grid->width, grid->height);
    }
    Grid *into = api_to_object(L, -1, "Grid");
    if (!into || into == grid || into->width != grid->width || into->height != grid->height) {
        api_error(L, "option 'into' must be another Grid of %d x %d", grid->width, grid->height);
    }
    return into;
}

int api_grid_distances(lua_State *L) {
    enum { OPTIONS = 4, NO_LIMIT = -1 };
    static const char *const NAMES[] = {"diagonals", "costs", "limit", "into", NULL};
    Grid *grid = arg_grid(L, 1);
    int from = arg_index(L, 2, grid);
    PathCost costs[PATH_MAX_COSTS];
    PathRules rules = arg_rules(L, OPTIONS, NAMES, grid, costs);
    int limit = option_int(L, OPTIONS, "limit", 0, GRID_MAX_VALUE, NO_LIMIT);
    GridValue most = (GridValue)(limit == NO_LIMIT ? GRID_MAX_VALUE : limit);
    bool complete = grid_distances(grid, &rules, from, most, push_result(L, OPTIONS, grid));
    if (!complete && limit == NO_LIMIT) {
        api_error(L, "some cells are farther than %d, the most that a grid holds; give a limit",
                  GRID_MAX_VALUE);
    }
    return 1;
}

int api_grid_downhill(lua_State *L) {
    static const char *const NAMES[] = {"diagonals", NULL};
    const Grid *grid = arg_grid(L, 1);
    int from = arg_index(L, 2, grid);
    arg_options(L, 4, NAMES);
    int next = grid_downhill(grid, option_flag(L, 4, "diagonals", false), from);
    if (next < 0) {
        lua_pushnil(L);
        return 1;
    }
    return push_pair(L, grid_x(grid, next) + 1, grid_y(grid, next) + 1);
}
