#include "api/grid.h"

#include "api/api.h"
#include "base/hash.h"
#include "grid/shape.h"
#include "script/values.h"

static int arg_offset(lua_State *L, int index) {
    return arg_int(L, index, -GRID_FAR, GRID_FAR);
}

Grid *api_push_grid(lua_State *L, int width, int height) {
    return grid_init(api_new_object(L, "Grid", grid_bytes(width, height), 0), width, height);
}

static int api_grid_new(lua_State *L) {
    int width = arg_int(L, 1, 1, GRID_MAX_SIDE), height = arg_int(L, 2, 1, GRID_MAX_SIDE);
    api_push_grid(L, width, height);
    return 1;
}

static int api_grid_size(lua_State *L) {
    const Grid *grid = arg_grid(L, 1);
    return push_pair(L, grid->width, grid->height);
}

static int api_grid_inside(lua_State *L) {
    const Grid *grid = arg_grid(L, 1);
    double x = arg_number(L, 2), y = arg_number(L, 3);
    lua_pushboolean(L, x >= 1 && x < grid->width + 1 && y >= 1 && y < grid->height + 1);
    return 1;
}

static int api_grid_get(lua_State *L) {
    const Grid *grid = arg_grid(L, 1);
    GridCell cell = arg_cell(L, 2, grid);
    lua_pushinteger(L, grid_get(grid, cell.x, cell.y));
    return 1;
}

static int api_grid_set(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    GridCell cell = arg_cell(L, 2, grid);
    grid_set(grid, cell.x, cell.y, arg_grid_value(L, 4));
    return 0;
}

static int api_grid_swap(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    GridCell a = arg_cell(L, 2, grid), b = arg_cell(L, 4, grid);
    grid_swap(grid, a.x, a.y, b.x, b.y);
    return 0;
}

static int api_grid_copy(lua_State *L) {
    const Grid *grid = arg_grid(L, 1);
    if (lua_isnoneornil(L, 2)) {
        grid_copy(api_push_grid(L, grid->width, grid->height), grid);
        return 1;
    }
    Grid *into = arg_grid(L, 2);
    if (into->width != grid->width || into->height != grid->height) {
        arg_error(L, 2, "must be %d x %d, not %d x %d", grid->width, grid->height, into->width,
                  into->height);
    }
    grid_copy(into, grid);
    lua_settop(L, 2);
    return 1;
}

static int api_grid_equals(lua_State *L) {
    const Grid *grid = arg_grid(L, 1);
    lua_pushboolean(L, grid_equals(grid, arg_grid(L, 2)));
    return 1;
}

static int api_grid_key(lua_State *L) {
    const Grid *grid = arg_grid(L, 1);
    size_t size = (size_t)grid->height * (size_t)grid->stride * sizeof(GridValue);
    lua_pushlstring(L, (const char *)(grid->cells + grid_index(grid, 0, 0)), size);
    return 1;
}

static int api_grid_fill(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    GridValue value = arg_grid_value(L, 2);
    int area[] = {1, 1, grid->width, grid->height};
    if (lua_gettop(L) > 2) {
        for (int i = 0; i < 4; i++) area[i] = arg_offset(L, 3 + i);
    }
    grid_fill(grid, value, area[0] - 1, area[1] - 1, area[2], area[3]);
    return 0;
}

static int api_grid_shift(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    int dx = arg_offset(L, 2), dy = arg_offset(L, 3);
    grid_shift(grid, dx, dy);
    return 0;
}

static int api_grid_top(lua_State *L) {
    const Grid *grid = arg_grid(L, 1);
    lua_pushinteger(L, grid_top(grid, arg_int(L, 2, 1, grid->width) - 1) + 1);
    return 1;
}

static int api_grid_insert(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    GridCell cell = arg_cell(L, 2, grid);
    lua_pushboolean(L, grid_insert(grid, cell.x, cell.y, arg_grid_value(L, 4)));
    return 1;
}

static int api_grid_fits(lua_State *L) {
    const Grid *grid = arg_grid(L, 1), *shape = arg_grid(L, 2);
    int x = arg_offset(L, 3), y = arg_offset(L, 4);
    lua_pushboolean(L, grid_fits(grid, shape, x - 1, y - 1));
    return 1;
}

static int api_grid_stamp(lua_State *L) {
    Grid *grid = arg_grid(L, 1), *shape = arg_grid(L, 2);
    if (shape == grid) arg_error(L, 2, "must be another grid; stamp a copy");
    int x = arg_offset(L, 3), y = arg_offset(L, 4);
    bool recolored = !lua_isnoneornil(L, 5);
    GridValue value = recolored ? arg_grid_value(L, 5) : 0;
    grid_stamp(grid, shape, x - 1, y - 1, recolored ? &value : NULL);
    return 0;
}

static int api_grid_rotated(lua_State *L) {
    const Grid *grid = arg_grid(L, 1);
    int turns = (arg_int_or(L, 2, -GRID_FAR, GRID_FAR, 1) % 4 + 4) % 4;
    const int sides[] = {grid->width, grid->height};
    grid_rotate(api_push_grid(L, sides[turns % 2], sides[1 - turns % 2]), grid, turns);
    return 1;
}

static int api_grid_remove_rows(lua_State *L) {
    Grid *grid = arg_grid(L, 1);
    if (!lua_istable(L, 2)) arg_type_error(L, 2, "a list of rows");
    bool remove[GRID_MAX_SIDE] = {0};
    for (int i = 1; lua_rawgeti(L, 2, i) != LUA_TNIL; i++) {
        double row = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : 0;
        if (!(row >= 1 && row < grid->height + 1)) {
            arg_error(L, 2, "must hold rows from 1 to %d, which item %d is not", grid->height, i);
        }
        remove[(int)row - 1] = true;
        lua_pop(L, 1);
    }
    grid_remove_rows(grid, remove);
    return 0;
}

#define CELLS "{x: integer, y: integer}[]"
#define PATH_RULES "diagonals?: boolean, costs?: table<integer, integer>"

static uint64_t fingerprint(lua_State *L, int index) {
    const Grid *grid = api_to_object(L, index, "Grid");
    return grid ? hash_bytes(HASH_START, grid, grid_bytes(grid->width, grid->height)) : 0;
}

static const ApiEntry ENTRIES[] = {
    {"grid.new", api_grid_new, "width: integer, height: integer", "Grid",
     "An empty grid, up to 1024 cells a side."},
    {"grid.parse", api_grid_parse, "text: string, legend?: table", "Grid",
     "A grid drawn as text, a word a row: `.` is 0, `#` -1, `1`-`9` and `a`-`z` 1 to 35, unless "
     "the legend, such as `{R=1}`, says otherwise."},
    {"Grid:format", api_grid_format, "", "string",
     "The grid in `grid.parse`'s characters, a line a row. Any wall is `#`; past 35 is `?`."},
    {"Grid:size", api_grid_size, "", "integer, integer", "Width and height."},
    {"Grid:inside", api_grid_inside, "x: number, y: number", "boolean",
     "Whether there is such a cell."},
    {"Grid:get", api_grid_get, "x: integer, y: integer", "integer", "A cell's value."},
    {"Grid:set", api_grid_set, "x: integer, y: integer, value: integer", "", "Changes a cell."},
    {"Grid:swap", api_grid_swap, "x1: integer, y1: integer, x2: integer, y2: integer", "",
     "Exchanges any two cells."},
    {"Grid:copy", api_grid_copy, "into?: Grid", "Grid",
     "A copy. Made into a grid of the same size, it allocates nothing."},
    {"Grid:equals", api_grid_equals, "other: Grid", "boolean",
     "Whether the two have the same size and cells."},
    {"Grid:key", api_grid_key, "", "string",
     "Bytes that only equal grids share, to key a table of positions seen."},
    {"Grid:fill", api_grid_fill,
     "value: integer, x?: integer, y?: integer, width?: integer, height?: integer", "",
     "Sets every cell, or those in a rectangle, which is clipped."},
    {"Grid:shift", api_grid_shift, "dx: integer, dy: integer", "",
     "Moves every cell. What passes an edge is lost, and what comes in is empty."},
    {"Grid:find", api_grid_find, "value?: integer", CELLS,
     "The cells that hold a value, or any piece."},
    {"Grid:count", api_grid_count, "value?: integer", "integer",
     "How many cells hold a value, or any piece."},
    {"Grid:top", api_grid_top, "x: integer", "integer",
     "The row of a column's highest cell that is not empty, or the height + 1."},
    {"Grid:insert", api_grid_insert, "x: integer, y: integer, value: integer", "boolean",
     "Puts a value under the pieces that stand at a cell, lifting them. False if there is no "
     "room."},
    {"Grid:matches", api_grid_matches, "least?: integer", CELLS,
     "Each cell in a row or column run of `least` (3) or more equal pieces, once."},
    {"Grid:countMatches", api_grid_count_matches, "least?: integer", "integer",
     "How many cells `matches` would give, without making the list."},
    {"Grid:runs", api_grid_runs, "x: integer, y: integer", "integer, integer",
     "The lengths of the row and column runs through a piece; 0, 0 for any other cell."},
    {"Grid:swaps", api_grid_swaps, "least?: integer",
     "{x1: integer, y1: integer, x2: integer, y2: integer}[]",
     "Every swap of two unlike, neighbouring pieces that puts one of them in a match."},
    {"Grid:fall", api_grid_fall, "", "{x: integer, from: integer, to: integer}[]",
     "Drops pieces onto the floor, walls and each other. The moves come by column, lowest first."},
    {"Grid:resolve", api_grid_resolve, "least?: integer", "integer, integer, integer",
     "Lets pieces fall and empties matches until none is left. Gives the chain's links, the cells "
     "cleared, and the most in one link."},
    {"Grid:region", api_grid_region, "x: integer, y: integer", CELLS,
     "A cell and all that are joined to it side by side through its own value, whatever that is."},
    {"Grid:touching", api_grid_touching, "x: integer, y: integer", CELLS,
     "The cells that share a side with a cell's region."},
    {"Grid:regions", api_grid_regions, "least?: integer", CELLS "[]",
     "Every region of `least` (1) or more pieces."},
    {"Grid:path", api_grid_path,
     "x1: integer, y1: integer, x2: integer, y2: integer, options?: {" PATH_RULES "}", CELLS "?",
     "The cells of a shortest way through empty cells, without the first and with the last; nil if "
     "there is none. `costs[value]`, from 1 to 100, lets it enter cells of that value."},
    {"Grid:distances", api_grid_distances,
     "x: integer, y: integer, options?: {" PATH_RULES ", limit?: integer, into?: Grid}", "Grid",
     "A grid of the steps from a cell to each other, by `path`'s rules: -1 where there is no way, "
     "or none within `limit`."},
    {"Grid:downhill", api_grid_downhill, "x: integer, y: integer, options?: {diagonals?: boolean}",
     "integer?, integer?",
     "In a grid made by `distances`, the next cell on the way to its start; nil at the start, or "
     "if there is no way."},
    {"Grid:fits", api_grid_fits, "shape: Grid, x: integer, y: integer", "boolean",
     "Whether all of a shape's filled cells land on empty ones, with its top left at x, y."},
    {"Grid:stamp", api_grid_stamp, "shape: Grid, x: integer, y: integer, value?: integer", "",
     "Writes a shape's filled cells, as they are or as `value`. What lies outside is left out."},
    {"Grid:rotated", api_grid_rotated, "turns?: integer", "Grid",
     "A copy turned clockwise by `turns` (1) quarter turns."},
    {"Grid:fullRows", api_grid_full_rows, "", "integer[]",
     "The rows with no empty cell, from the top."},
    {"Grid:removeRows", api_grid_remove_rows, "rows: integer[]", "",
     "Takes rows out. Those above come down, and empty ones come in at the top."},
    {"Grid:trace", api_grid_trace,
     "x: integer, y: integer, side: string, pieces: table, "
     "options?: {wrapRows?: boolean|integer[], wrapColumns?: boolean|integer[]}",
     "{x: integer, y: integer, from: string, to: string}[], "
     "{x: integer, y: integer, from: string, reason: string}",
     "Follows a flow out of one side of a cell. `pieces[value]` gives the way out for each way in: "
     "`{left=\"up\", up=\"left\"}` is an elbow, `{left=\"stop\"}` an end. Gives the steps, then "
     "where and why it ended: `blocked`, `edge`, `stop` or `loop`."},
    {0},
};

const ApiArea API_GRID = {
    .title = "Grids",
    .introduction =
        "A grid is a board of whole numbers from -32767 to 32767, with (1,1) at the top left. 0 is "
        "empty, positive values are pieces, and negative values are walls, which neither match nor "
        "fall. Lists of cells, but for ways, come in reading order. Naming a cell that is not "
        "there is an error, but a shape or a rectangle may hang over an edge.",
    .entries = ENTRIES,
    .fingerprint = fingerprint,
};
