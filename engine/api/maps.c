/* Tile maps. Like images, they are copied from the cart on first use and kept by name. */
#include "api/maps.h"

#include "api/draw_args.h"
#include "gfx/sprites.h"
#include "script/hints.h"

#define DEFAULT_MAP "map"

static size_t tile_bytes(TileMap map) {
    return tilemap_area(map) * sizeof *map.tiles;
}

/* Makes the map on top of the stack a copy of `from`, or empty if that has a size but no tiles. */
static void fill_map(lua_State *L, MapObject *object, TileMap from) {
    if (!object->map.tiles || tile_bytes(from) != tile_bytes(object->map)) {
        object->map.tiles = lua_newuserdatauv(L, tile_bytes(from), 0);
        lua_setiuservalue(L, -2, 1);
    }
    object->map.cols = from.cols;
    object->map.rows = from.rows;
    for (int i = 0; i < from.cols * from.rows; i++) {
        object->map.tiles[i] = from.tiles ? from.tiles[i] : TILE_NONE;
    }
}

void maps_fill(lua_State *L, const MapObject *from) {
    MapObject *object = lua_touserdata(L, -1);
    fill_map(L, object, from->map);
    object->hash = from->hash;
}

/* Pushes the map that an argument names. `file` gets the cart's copy of it, or NULL. */
static MapObject *push_map(lua_State *L, int index, bool may_create, const CartMap **file) {
    const char *name = DEFAULT_MAP;
    if (!lua_isnoneornil(L, index)) name = arg_c_string(L, index);
    *file = cart_map(script_of(L)->cart, name);
    if (*file) name = (*file)->name;
    luaL_getsubtable(L, LUA_REGISTRYINDEX, NAMED_MAPS);
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        if (!*file && !may_create && strcmp(name, DEFAULT_MAP) != 0) {
            const char *why =
                cart_files_problem(&script_of(L)->cart->files, bytes_of(name), MAP_ENDINGS);
            if (why) api_error(L, "%s", why);
            api_error(L, "the cart has no map \"%s\"%s", name,
                      hints_push_other_case(L, name, ".csv"));
        }
        MapObject *object = lua_newuserdatauv(L, sizeof *object, 1);
        *object = (MapObject){0};
        if (*file) maps_fill(L, &(MapObject){(*file)->map, (*file)->hash});
        lua_pushvalue(L, -1);
        lua_setfield(L, -4, name);
    }
    return lua_touserdata(L, -1);
}

TileMap *arg_map(lua_State *L, int index) {
    Machine *machine = machine_of(L);
    bool unnamed = !arg_is_passed(L, index) || lua_isnil(L, index);
    if (LIKELY(unnamed && machine->default_map)) return machine->default_map;
    const CartMap *file;
    TileMap *map = &push_map(L, index, false, &file)->map;
    if (unnamed) machine->default_map = map;
    return map;
}

/* NULL outside the map. */
static int32_t *tile_at(const TileMap *map, Coord col, Coord row) {
    if (col < 0 || row < 0 || col >= map->cols || row >= map->rows) return NULL;
    return &map->tiles[row * map->cols + col];
}

static int api_map(lua_State *L) {
    Coord at[2] = {0, 0};
    bool finite = !arg_is_passed(L, 1) || arg_coords(L, 1, 2, at);
    const TileMap *map = arg_map(L, 3);
    if (!map->tiles) script_warn(L, "map: there is no map; add map.csv or call newMap");
    if (finite) gfx_map(gfx_of(L), machine_of(L)->sheet, map, at[0], at[1]);
    return 0;
}

static void note_tile_use(lua_State *L) {
    script_note_art_use(L);
    Machine *machine = machine_of(L);
    if (UNLIKELY(machine->frame == 0) && !machine->script.loading)
        machine->script.init_uses_map = true;
}

static int api_get_tile(lua_State *L) {
    note_tile_use(L);
    Coord at[2];
    bool finite = arg_coords(L, 1, 2, at);
    const int32_t *tile = tile_at(arg_map(L, 3), at[0], at[1]);
    if (finite && tile && *tile != TILE_NONE) {
        lua_pushinteger(L, *tile);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int api_set_tile(lua_State *L) {
    note_tile_use(L);
    Coord at[2];
    bool finite = arg_coords(L, 1, 2, at);
    int sprite = arg_int_or(L, 3, TILE_NONE, INT32_MAX, TILE_NONE);
    const TileMap *map = arg_map(L, 4);
    int32_t *tile = tile_at(map, at[0], at[1]);
    if (finite && tile) *tile = sprite;
    if (!map->tiles) script_warn(L, "setTile: there is no map; add map.csv or call newMap");
    return 0;
}

static int api_map_size(lua_State *L) {
    const TileMap *map = arg_map(L, 1);
    lua_pushinteger(L, map->cols);
    lua_pushinteger(L, map->rows);
    return 2;
}

static int api_reset_map(lua_State *L) {
    const CartMap *file;
    MapObject *object = push_map(L, 1, false, &file);
    if (file) {
        maps_fill(L, &(MapObject){file->map, file->hash});
    } else if (object->map.tiles) {
        fill_map(L, object, (TileMap){object->map.cols, object->map.rows, NULL});
    }
    return 0;
}

static int api_new_map(lua_State *L) {
    int sides[2];
    for (int i = 0; i < 2; i++) {
        if (arg_number(L, i + 1) >= MAX_MAP_SIDE + 1) {
            script_abort(L, "newMap: the limit for a map is %d x %d tiles", MAX_MAP_SIDE,
                         MAX_MAP_SIDE);
        }
        sides[i] = arg_int(L, i + 1, 1, MAX_MAP_SIDE);
    }
    const CartMap *file;
    fill_map(L, push_map(L, 3, true, &file), (TileMap){sides[0], sides[1], NULL});
    return 0;
}

/* A map whose file is unchanged keeps the tiles that the cart set. */
static void reload_maps(lua_State *L, const Cart *old) {
    (void)old;
    const Cart *cart = script_of(L)->cart;
    luaL_getsubtable(L, LUA_REGISTRYINDEX, NAMED_MAPS);
    for (size_t i = 0; i < cart->map_count; i++) {
        const CartMap *file = &cart->maps[i];
        lua_getfield(L, -1, file->name);
        MapObject *object = lua_touserdata(L, -1);
        if (object && object->hash != file->hash) maps_fill(L, &(MapObject){file->map, file->hash});
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static const ApiEntry ENTRIES[] = {
    {"map", api_map, "x?: number, y?: number, name?: string", "",
     "Draws the map with its top left corner at (x, y), or (0, 0). To scroll it, move the camera."},
    {"getTile", api_get_tile, "col: number, row: number, name?: string", "integer?",
     "The sprite number in a cell; nil if it is empty or outside the map."},
    {"setTile", api_set_tile, "col: number, row: number, n?: number, name?: string", "",
     "Puts a sprite in a cell; nil or -1 empties it. Does nothing outside the map."},
    {"mapSize", api_map_size, "name?: string", "integer, integer", "The columns and rows."},
    {"resetMap", api_reset_map, "name?: string", "", "Puts the map back as it is in its file."},
    {"newMap", api_new_map, "cols: number, rows: number, name?: string", "",
     "Makes the map of that name an empty one, up to 1024 x 1024. It needs no file."},
    {"mapHits", api_map_hits,
     "x: number, y: number, w: number, h: number, flag?: integer|string, name?: string", "boolean",
     "Whether the pixels that rectFill would draw overlap a tile with the flag, or any tile if no "
     "flag is given."},
    {"mapMove", api_map_move,
     "x: number, y: number, w: number, h: number, dx: number, dy: number, flag?: integer|string, "
     "name?: string",
     "number, number, boolean, boolean",
     "Moves a box by dx and then by dy, each as far as the tiles let it. Gives its new x and y, "
     "and "
     "whether each was stopped. Tiles that it starts in do not stop it."},
    {"mapRay", api_map_ray,
     "x1: number, y1: number, x2: number, y2: number, flag?: integer|string, name?: string",
     "number?, number, integer, integer, string",
     "Where a line first meets a tile: x, y, col, row and the tile's side, which is \"left\", "
     "\"right\", \"top\", \"bottom\" or \"inside\". Nil if it meets none."},
    {"mapGrid", api_map_grid, "flag?: integer|string, name?: string", "Grid",
     "A grid with a wall (-1) for each tile that mapHits would hit. A grid counts from 1, so a "
     "tile "
     "is its cell (col + 1, row + 1)."},
    {"tileFlag", api_tile_flag, "n: number?, flag: integer|string", "boolean",
     "Whether a sprite has a flag. False for nil, so it takes what getTile gives."},
    {0},
};

const ApiArea API_MAPS = {
    .title = "Maps",
    .introduction = "A map is a grid of sprite numbers, with columns and rows counted from 0. The "
                    "last argument chooses NAME.csv; without it the map is `map.csv`. A flag is a "
                    "number from 0 to 7, or its name in `flags.txt`.",
    .entries = ENTRIES,
    .reload = reload_maps,
};
