/* Boxes and rays against a map's tiles. */
#include "api/map_view.h"

#include "api/draw_args.h"
#include "api/grid.h"
#include "maps/walls.h"
#include "script/values.h"

#include <math.h>

#define THINNEST_BOX 0.001

enum { NO_FLAG = -1 };

/* A flag that a map's own file names is that one; any other is from flags.txt. */
typedef struct {
    bool any; /* every tile has it */
    const char *own;
    int number;
} Flag;

/* The tiles of a map that count as solid, a layer at a time. */
typedef struct {
    lua_State *L;
    MapView view;
    Flag flag;
    int done;        /* layers */
    LayerView layer; /* for a plain map, only its cells */
    Walls walls;
} Solids;

static bool some_map_has_flag(const Cart *cart, const char *name) {
    for (size_t i = 0; i < cart->map_set_count; i++) {
        if (mapset_flag(cart->map_sets[i].set, name)) return true;
    }
    return false;
}

static Flag arg_tile_flag(lua_State *L, int index, const MapView *view) {
    const Cart *cart = script_of(L)->cart;
    if (lua_type(L, index) == LUA_TNUMBER)
        return (Flag){.number = arg_int(L, index, 0, TILE_FLAG_COUNT - 1)};
    if (lua_type(L, index) != LUA_TSTRING) arg_type_error(L, index, "a flag's number or name");
    const char *name = lua_tostring(L, index);
    Flag flag = {false, view->asset ? mapset_flag(view->asset->set, name) : NULL, NO_FLAG};
    if (!flag.own) flag.number = tile_flags_named(&cart->flags, arg_string(L, index));
    if (!flag.own && flag.number == NO_FLAG && !some_map_has_flag(cart, name)) {
        arg_error(L, index, "\"%s\" is not named in flags.txt%s", name,
                  view->asset ? ", and no tile has a boolean property of that name" : "");
    }
    return flag;
}

/* `layer` is NULL in a plain map. */
static bool has_numbered_flag(lua_State *L, const MapLayer *layer, int32_t number, Flag flag) {
    return flag.number != NO_FLAG && !(layer && layer->kind == LAYER_VALUES) &&
           cart_tile_flags(script_of(L)->cart, number) >> flag.number & 1;
}

static bool is_solid(const void *user, int col, int row) {
    const Solids *solids = user;
    if (solids->flag.own) return layer_has_flag(&solids->layer, col, row, solids->flag.own);
    int32_t cell = solids->layer.cells[row * solids->walls.count[0] + col];
    if (solids->flag.any) return cell != TILE_NONE;
    return has_numbered_flag(solids->L, solids->layer.layer, tile_number(cell), solids->flag);
}

/* A flag, and after it a map's name. */
static void arg_solids(lua_State *L, int index, Solids *solids) {
    script_note_art_use(L);
    bool any = lua_isnoneornil(L, index);
    *solids = (Solids){L, arg_map_view(L, index + 1)};
    solids->flag = any ? (Flag){true} : arg_tile_flag(L, index, &solids->view);
}

/* Makes `walls` those of the next layer. After the last it is false, and starts again. */
static bool solids_next(Solids *solids) {
    const MapView *view = &solids->view;
    Countdown *countdown = &script_of(solids->L)->countdown;
    if (view->plain) {
        solids->layer.cells = view->plain->tiles;
        solids->walls = (Walls){{view->cols, view->rows},
                                {view->tile_width, view->tile_height},
                                {0, 0},
                                is_solid,
                                solids,
                                countdown};
        solids->done = !solids->done;
        return solids->done;
    }
    while (view->first + solids->done < view->end) {
        int index = view->first + solids->done++;
        const MapLayer *layer = &view->level->layers[index];
        if (!layer->cells.tiles) continue;
        solids->layer = map_view_layer(solids->L, view, index);
        solids->walls = (Walls){{layer->cells.cols, layer->cells.rows},
                                {layer->tile_width, layer->tile_height},
                                {layer->x, layer->y},
                                is_solid,
                                solids,
                                countdown};
        return true;
    }
    solids->done = 0;
    return false;
}

int api_map_hits(lua_State *L) {
    Coord rect[4];
    bool finite = arg_rect(L, 1, rect), hit = false;
    WallsBox box = {{(double)rect[0], (double)rect[1]}, {(double)rect[2], (double)rect[3]}};
    Solids solids;
    arg_solids(L, 5, &solids);
    while (finite && !hit && solids_next(&solids)) hit = walls_overlap(&solids.walls, box);
    lua_pushboolean(L, hit);
    return 1;
}

int api_map_move(lua_State *L) {
    double numbers[6];
    for (int i = 0; i < 6; i++) numbers[i] = arg_number(L, i + 1);
    WallsBox box = {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    Solids solids;
    arg_solids(L, 7, &solids);
    for (int axis = 0; axis < 2; axis++) {
        if (!(box.size[axis] >= THINNEST_BOX)) box.size[axis] = 1;
    }
    bool stopped[2];
    for (int axis = 0; axis < 2; axis++) {
        double step = numbers[4 + axis], wanted = box.at[axis] + (isnan(step) ? 0 : step);
        double goal = wanted;
        while (solids_next(&solids)) goal = walls_sweep(&solids.walls, box, axis, goal);
        stopped[axis] = goal < wanted || goal > wanted;
        push_plain_number(L, box.at[axis] = goal);
    }
    lua_pushboolean(L, stopped[0]);
    lua_pushboolean(L, stopped[1]);
    return 4;
}

int api_map_ray(lua_State *L) {
    static const char *const SIDES[] = {"left", "right", "top", "bottom", "inside"};
    double ends[4];
    for (int i = 0; i < 4; i++) ends[i] = arg_number(L, i + 1);
    RayHit first = {0}, hit;
    bool found = false;
    Solids solids;
    arg_solids(L, 5, &solids);
    while (solids_next(&solids)) {
        if (!walls_cast(&solids.walls, ends, ends + 2, &hit)) continue;
        bool nearer = fabs(hit.at[0] - ends[0]) + fabs(hit.at[1] - ends[1]) <
                      fabs(first.at[0] - ends[0]) + fabs(first.at[1] - ends[1]);
        if (!found || nearer) first = hit;
        found = true;
    }
    if (!found) {
        lua_pushnil(L);
        return 1;
    }
    for (int axis = 0; axis < 2; axis++) push_plain_number(L, first.at[axis]);
    for (int axis = 0; axis < 2; axis++) lua_pushinteger(L, first.cell[axis]);
    lua_pushstring(L, SIDES[first.side]);
    return 5;
}

/* A layer that is off the map's grid walls each cell that one of its tiles reaches into. */
static void add_walls(const Solids *solids, Grid *grid) {
    const MapView *view = &solids->view;
    const Walls *walls = &solids->walls;
    bool on_grid = (view->named && view->named == solids->layer.layer) ||
                   (walls->size[0] == view->tile_width && !walls->origin[0] && !walls->origin[1] &&
                    walls->count[0] == view->cols && walls->count[1] == view->rows);
    for (int row = 0; row < grid->height; row++) {
        countdown_spend(walls->countdown, grid->width);
        for (int col = 0; col < grid->width; col++) {
            WallsBox cell = {{col * view->tile_width, row * view->tile_height},
                             {view->tile_width, view->tile_height}};
            if (on_grid ? is_solid(solids, col, row) : walls_overlap(walls, cell))
                grid_set(grid, col, row, -1);
        }
    }
}

int api_map_grid(lua_State *L) {
    Solids solids;
    arg_solids(L, 1, &solids);
    int cols = solids.view.cols, rows = solids.view.rows;
    if (cols == 0 || rows == 0) api_error(L, "the map has no cells");
    if (int_max(cols, rows) > GRID_MAX_SIDE) {
        api_error(L, "the map is %d x %d, and the limit for a grid is %d x %d", cols, rows,
                  GRID_MAX_SIDE, GRID_MAX_SIDE);
    }
    Grid *grid = api_push_grid(L, cols, rows);
    while (solids_next(&solids)) add_walls(&solids, grid);
    return 1;
}

int api_tile_flag(lua_State *L) {
    Coord wanted = TILE_NONE;
    bool finite = lua_isnil(L, 1) || arg_coords(L, 1, 1, &wanted);
    int number = finite ? coord_clamp(wanted, TILE_NONE, INT32_MAX) : TILE_NONE;
    const char *rest;
    /* With flags.txt alone, a sprite has its flags whatever the map. */
    bool named = lua_type(L, 3) == LUA_TSTRING;
    lua_settop(L, named ? 3 : 2);
    bool layered = named || cart_map_set(script_of(L)->cart, CART_MAP, &rest);
    MapView view = layered ? arg_map_view(L, 3) : (MapView){0};
    Flag flag = arg_tile_flag(L, 2, &view);
    const MapLayer *layer = map_view_numbering(&view);
    const Tile *tile =
        view.asset && layer ? mapset_tile(view.asset->set, layer->tiles, number) : NULL;
    lua_pushboolean(L, flag.own ? tile_has_flag(tile, flag.own)
                                : has_numbered_flag(L, layer, number, flag));
    return 1;
}
