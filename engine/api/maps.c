/* Drawing maps, and reading and changing their cells. */
#include "api/draw_args.h"
#include "api/images.h"
#include "api/map_store.h"
#include "api/map_view.h"
#include "gfx/tiles.h"
#include "script/values.h"

static int api_map(lua_State *L) {
    Coord at[2] = {0, 0};
    bool finite = !arg_is_passed(L, 1) || arg_coords(L, 1, 2, at);
    MapView view = arg_map_view(L, 3);
    if (view.plain && !view.plain->tiles) maps_warn_of_none(L, "map");
    if (view.plain && finite) gfx_map(gfx_of(L), images_sheet(L), view.plain, at[0], at[1]);
    for (int i = view.first; finite && i < view.end; i++) {
        if (!map_view_shows(&view, i)) continue;
        LayerView layer = map_view_layer(L, &view, i);
        layer_draw(gfx_of(L), &layer, at[0], at[1]);
    }
    return 0;
}

static Flip arg_tile_flips(lua_State *L, int first) {
    Flip flips = FLIP_NONE;
    for (int bit = 0; bit < 3; bit++)
        flips |= (Flip)((lua_isboolean(L, first + bit) && lua_toboolean(L, first + bit)) << bit);
    return flips;
}

static int api_draw_tile(lua_State *L) {
    Coord at[3];
    bool finite = arg_coords(L, 1, 3, at);
    Flip flips = arg_tile_flips(L, 5);
    MapView view = arg_map_view(L, 4);
    if (!finite || at[0] < 0 || at[0] > MAX_FLIPPED_TILE) return 0;
    int32_t cell = tile_flipped((int32_t)at[0], flips);
    const MapLayer *layer = map_view_numbering(&view);
    if (view.plain) gfx_map(gfx_of(L), images_sheet(L), &(TileMap){1, 1, &cell}, at[1], at[2]);
    if (!layer) return 0;
    LayerView tiles = map_view_layer(L, &view, (int)(layer - view.level->layers));
    tiles.art = view.asset->layer_art; /* with no tint */
    layer_draw_tile(gfx_of(L), &tiles, cell, at[1], at[2]);
    return 0;
}

/* -1 outside the map. */
static int cell_index(TileMap map, const Coord at[2]) {
    if (at[0] < 0 || at[1] < 0 || at[0] >= map.cols || at[1] >= map.rows) return -1;
    return (int)(at[1] * map.cols + at[0]);
}

/* Of the view's layers that are on its grid, the topmost that has a tile in the cell, or else the
 * lowest. NULL if none has that cell. */
static const MapLayer *layer_at(lua_State *L, const MapView *view, const Coord at[2],
                                int32_t *cell) {
    const MapLayer *found = NULL;
    *cell = TILE_NONE;
    for (int i = view->end; *cell == TILE_NONE && i-- > view->first;) {
        const MapLayer *layer = &view->level->layers[i];
        int index = cell_index(layer->cells, at);
        if (index < 0 || layer->tile_width != view->tile_width) continue;
        *cell = map_view_layer(L, view, i).cells[index];
        found = layer;
    }
    return found;
}

/* A plain map gives no flips for a tile that has none, so that the call can end a list. */
static int api_get_tile(lua_State *L) {
    Coord at[2];
    bool finite = arg_coords(L, 1, 2, at);
    MapView view = arg_map_view(L, 3);
    map_view_note_use(L, &view, MAP_TILES);
    int32_t cell = TILE_NONE;
    if (view.plain) {
        int index = cell_index(*view.plain, at);
        if (index >= 0) cell = view.plain->tiles[index];
    } else {
        layer_at(L, &view, at, &cell);
    }
    if (!finite || cell == TILE_NONE) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushinteger(L, tile_number(cell));
    if (view.plain && cell >= 0) return 1;
    for (int bit = 0; bit < 3; bit++) lua_pushboolean(L, tile_flips(cell) >> bit & 1);
    return 4;
}

static void set_layer_tile(lua_State *L, const MapView *view, const Coord at[2], int32_t cell) {
    if (view->named && view->named->kind != LAYER_GROUP && !view->named->cells.tiles)
        api_error(L, "the layer \"%s\" is not one of tiles", view->named->name);
    int32_t before;
    const MapLayer *layer = layer_at(L, view, at, &before);
    if (!layer || before == cell) return;
    MapObject own = {layer->cells, layer->hash}, *object = maps_push_kept(L, layer->key, &own);
    if (object->map.cols != own.map.cols || object->map.rows != own.map.rows) maps_fill(L, &own);
    object->map.tiles[cell_index(own.map, at)] = cell;
}

static int api_set_tile(lua_State *L) {
    enum { NAME = 4 };
    Coord at[2];
    bool finite = arg_coords(L, 1, 2, at);
    int number = arg_int_or(L, 3, TILE_NONE, INT32_MAX, TILE_NONE);
    /* With no name the flips may follow at once, as in setTile(x, y, getTile(a, b)). */
    if (UNLIKELY(arg_is_passed(L, NAME)) && lua_isboolean(L, NAME)) {
        lua_pushnil(L);
        lua_insert(L, NAME);
    }
    Flip flips = arg_is_passed(L, NAME + 1) ? arg_tile_flips(L, NAME + 1) : FLIP_NONE;
    if (flips) arg_int_or(L, 3, TILE_NONE, MAX_FLIPPED_TILE, TILE_NONE);
    MapView view = arg_map_view(L, NAME);
    map_view_note_use(L, &view, MAP_TILES);
    if (view.plain) {
        int index = cell_index(*view.plain, at);
        if (finite && index >= 0) view.plain->tiles[index] = tile_flipped(number, flips);
        if (!view.plain->tiles) maps_warn_of_none(L, "setTile");
    } else if (finite) {
        set_layer_tile(L, &view, at, tile_flipped(number, flips));
    }
    return 0;
}

static int api_map_size(lua_State *L) {
    MapView view = arg_map_view(L, 1);
    return push_pair(L, view.cols, view.rows);
}

static int api_tile_size(lua_State *L) {
    MapView view = arg_map_view(L, 1);
    return push_pair(L, view.tile_width, view.tile_height);
}

static const char *arg_map_name(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? CART_MAP : arg_c_string(L, index);
}

static int api_reset_map(lua_State *L) {
    const char *name = arg_map_name(L, 1);
    MapView view = arg_map_view(L, 1);
    if (view.plain) {
        const CartMap *file = cart_map(script_of(L)->cart, name);
        MapObject *object = maps_push(L, name, file);
        if (file) maps_fill(L, &(MapObject){file->map, file->hash});
        if (!file && object->map.tiles)
            maps_fill(L, &(MapObject){{view.cols, view.rows}, object->hash});
        return 0;
    }
    for (int i = view.first; view.kept && i < view.end; i++) {
        if (!maps_find(L, view.kept, view.level->layers[i].key)) continue;
        lua_pushnil(L);
        lua_setfield(L, view.kept, view.level->layers[i].key);
    }
    return 0;
}

static int api_new_map(lua_State *L) {
    int sides[2];
    arg_new_size(L, MAX_MAP_SIDE, "a map", "tiles", sides);
    const char *name = arg_map_name(L, 3);
    const CartMap *file = cart_map(script_of(L)->cart, name);
    MapObject *object = maps_push(L, name, file);
    maps_fill(L, &(MapObject){{sides[0], sides[1]}, file ? object->hash : 0});
    machine_of(L)->last_map.known = false;
    return 0;
}

#define FLIPS "flipX?: boolean, flipY?: boolean, flipDiagonal?: boolean"
#define FLAG_AND_NAME "flag?: integer|string, name?: string"

static const ApiEntry ENTRIES[] = {
    {"map", api_map, "x?: number, y?: number, name?: string", "",
     "Draws the map with its top left corner at (x, y), or (0, 0): all its visible layers, or the "
     "one named. To scroll it, move the camera."},
    {"getTile", api_get_tile, "col: number, row: number, name?: string",
     "integer?, boolean?, boolean?, boolean?",
     "The tile in a cell, then its flips; nil if it is empty or outside the map. A CSV map gives "
     "no flips for a tile that has none."},
    {"setTile", api_set_tile, "col: number, row: number, n?: number, name?: string, " FLIPS, "",
     "Puts a tile in a cell; nil or -1 empties it. Does nothing outside the map."},
    {"drawTile", api_draw_tile, "n: number, x: number, y: number, name?: string, " FLIPS, "",
     "Draws one of a map's tiles, such as an object's, with its top left corner at (x, y)."},
    {"mapSize", api_map_size, "name?: string", "integer, integer", "The columns and rows."},
    {"tileSize", api_tile_size, "name?: string", "integer, integer",
     "The width and height of a map's cells."},
    {"resetMap", api_reset_map, "name?: string", "", "Puts the map back as it is in its file."},
    {"newMap", api_new_map, "cols: number, rows: number, name?: string", "",
     "Makes the map of that name an empty one, up to 1024 x 1024. It needs no file."},
    {"mapHits", api_map_hits, "x: number, y: number, w: number, h: number, " FLAG_AND_NAME,
     "boolean",
     "Whether the pixels that rectFill would draw overlap a tile with the flag, or any tile if no "
     "flag is given."},
    {"mapMove", api_map_move,
     "x: number, y: number, w: number, h: number, dx: number, dy: number, " FLAG_AND_NAME,
     "number, number, boolean, boolean",
     "Moves a box by dx and then by dy, each as far as the tiles let it. Gives its new x and y, "
     "and whether each was stopped. Tiles that it starts in do not stop it."},
    {"mapRay", api_map_ray, "x1: number, y1: number, x2: number, y2: number, " FLAG_AND_NAME,
     "number?, number, integer, integer, string",
     "Where a line first meets a tile: x, y, col, row and the tile's side, which is \"left\", "
     "\"right\", \"top\", \"bottom\" or \"inside\". Nil if it meets none."},
    {"mapGrid", api_map_grid, FLAG_AND_NAME, "Grid",
     "A grid with a wall (-1) for each tile that mapHits would hit. A grid counts from 1, so a "
     "tile is its cell (col + 1, row + 1)."},
    {"tileFlag", api_tile_flag, "n: number?, flag: integer|string, name?: string", "boolean",
     "Whether a tile has a flag. False for nil, so it takes what getTile gives."},
    {"tileProperties", api_tile_properties, "n: number?, name?: string", "table, string?",
     "A tile's properties, and its class."},
    {"mapObjects", api_map_objects, "name?: string", "table[]",
     "The objects or entities in the file's order, as {name, type, x, y, w, h, properties, ...}. x "
     "and y are the top left."},
    {"mapLayers", api_map_layers, "name?: string", "string[]",
     "The names of the layers, from the bottom."},
    {"mapLevels", api_map_levels, "name?: string", "string[]",
     "The names of an LDtk project's levels."},
    {"mapInfo", api_map_info, "name?: string", "table",
     "A map's or layer's place and size in pixels, and its properties: {x, y, w, h, properties, "
     "...}."},
    {0},
};

const ApiArea API_MAPS = {
    .title = "Maps",
    .introduction =
        "A map is a grid of tiles, with columns and rows counted from 0. `name` chooses a CSV "
        "file, or a map from [Tiled or LDtk](art.md) such as `\"world\"`, `\"world:walls\"` or "
        "`\"world:Level_0:Walls\"`; without it the map is `\"map\"`. A flag is a number from 0 to "
        "7, a name in `flags.txt`, or a tile's boolean property. A diagonal flip swaps a tile's x "
        "and y, before the other two.",
    .entries = ENTRIES,
    .reload = maps_reload,
};
