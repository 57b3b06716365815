/* Boxes and rays against a map's tiles. */
#include "api/maps.h"

#include "api/draw_args.h"
#include "api/grid.h"
#include "grid/walls.h"

#include <math.h>

#define THINNEST_BOX 0.001

enum { ANY_TILE = -1 };

/* The tiles of a map that count as solid, a layer at a time. */
typedef struct {
    const Cart *cart;
    const TileMap *map;
    int flag;
    int next;
    Walls walls;
} Solids;

static int arg_tile_flag(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TNUMBER) return arg_int(L, index, 0, TILE_FLAG_COUNT - 1);
    if (lua_type(L, index) != LUA_TSTRING) arg_type_error(L, index, "a flag's number or name");
    int flag = tile_flags_named(&script_of(L)->cart->flags, arg_string(L, index));
    if (flag < 0) arg_error(L, index, "\"%s\" is not named in flags.txt", lua_tostring(L, index));
    return flag;
}

static bool is_solid(const void *user, int col, int row) {
    const Solids *solids = user;
    int32_t tile = solids->map->tiles[row * solids->map->cols + col];
    return solids->flag == ANY_TILE ? tile != TILE_NONE
                                    : cart_tile_flags(solids->cart, tile) >> solids->flag & 1;
}

/* A flag, and after it a map's name. */
static Solids arg_solids(lua_State *L, int index) {
    script_note_art_use(L);
    int flag = lua_isnoneornil(L, index) ? ANY_TILE : arg_tile_flag(L, index);
    return (Solids){script_of(L)->cart, arg_map(L, index + 1), flag,
                    .walls.countdown = &script_of(L)->countdown};
}

/* Makes `walls` those of the next layer. After the last it is false, and starts again. */
static bool solids_next(Solids *solids) {
    solids->next = !solids->next;
    solids->walls = (Walls){{solids->map->cols, solids->map->rows},
                            {TILE_SIZE, TILE_SIZE},
                            {0, 0},
                            is_solid,
                            solids,
                            solids->walls.countdown};
    return solids->next;
}

static void push_place(lua_State *L, double place) {
    bool whole = fabs(place) <= INT32_MAX && place == floor(place);
    whole ? lua_pushinteger(L, (lua_Integer)place) : lua_pushnumber(L, place);
}

int api_map_hits(lua_State *L) {
    Coord rect[4];
    bool finite = arg_rect(L, 1, rect), hit = false;
    WallsBox box = {{(double)rect[0], (double)rect[1]}, {(double)rect[2], (double)rect[3]}};
    for (Solids solids = arg_solids(L, 5); finite && !hit && solids_next(&solids);)
        hit = walls_overlap(&solids.walls, box);
    lua_pushboolean(L, hit);
    return 1;
}

int api_map_move(lua_State *L) {
    double numbers[6];
    for (int i = 0; i < 6; i++) numbers[i] = arg_number(L, i + 1);
    WallsBox box = {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    Solids solids = arg_solids(L, 7);
    for (int axis = 0; axis < 2; axis++) {
        if (!(box.size[axis] >= THINNEST_BOX)) box.size[axis] = 1;
    }
    bool stopped[2];
    for (int axis = 0; axis < 2; axis++) {
        double step = numbers[4 + axis], wanted = box.at[axis] + (isnan(step) ? 0 : step);
        double goal = wanted;
        while (solids_next(&solids)) goal = walls_sweep(&solids.walls, box, axis, goal);
        stopped[axis] = goal < wanted || goal > wanted;
        push_place(L, box.at[axis] = goal);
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
    for (Solids solids = arg_solids(L, 5); solids_next(&solids);) {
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
    for (int axis = 0; axis < 2; axis++) push_place(L, first.at[axis]);
    for (int axis = 0; axis < 2; axis++) lua_pushinteger(L, first.cell[axis]);
    lua_pushstring(L, SIDES[first.side]);
    return 5;
}

int api_map_grid(lua_State *L) {
    Solids solids = arg_solids(L, 1);
    const TileMap *map = solids.map;
    if (tilemap_area(*map) == 0) api_error(L, "the map has no cells");
    Grid *grid = api_push_grid(L, map->cols, map->rows);
    while (solids_next(&solids)) {
        for (int row = 0; row < grid->height; row++) {
            for (int col = 0; col < grid->width; col++) {
                if (is_solid(&solids, col, row)) grid_set(grid, col, row, -1);
            }
        }
    }
    return 1;
}

int api_tile_flag(lua_State *L) {
    Coord sprite = TILE_NONE;
    bool finite = lua_isnil(L, 1) || arg_coords(L, 1, 1, &sprite);
    uint8_t flags = cart_tile_flags(script_of(L)->cart, coord_clamp(sprite, TILE_NONE, INT32_MAX));
    lua_pushboolean(L, (flags >> arg_tile_flag(L, 2) & 1) && finite);
    return 1;
}
