/* `maps`: reading and drawing the map that is in the editor, and the work on its cells that is too
 * much for Lua. map/scene.lua describes the tables. Levels and layers count from 1. */
#include "api/map_view.h"
#include "editors/bindings.h"
#include "editors/map_patch.h"
#include "editors/wang.h"

enum { MAX_ZOOM = 64, MAX_STEP = 1024 };

static MapScene *arg_scene(lua_State *L) {
    MapScene *scene = &studio_of(L)->map;
    if (!scene->cart) api_error(L, "no map is open");
    return scene;
}

static int arg_level(lua_State *L, int index) {
    return arg_int(L, index, 1, mapset_level_count(map_scene_set(arg_scene(L)))) - 1;
}

static void set_properties(lua_State *L, const Property *first) {
    map_push_properties(L, first);
    lua_setfield(L, -2, "properties");
}

static void push_layer(lua_State *L, const MapLayer *layer) {
    static const char *const KINDS[] = {"tiles", "values", "image", "objects", "group"};
    lua_newtable(L);
    set_string(L, "name", layer->name);
    set_string(L, "kind", KINDS[layer->kind]);
    set_integer(L, "parent", layer->parent + 1);
    set_boolean(L, "visible", layer->own.visible);
    set_integer(L, "x", layer->x);
    set_integer(L, "y", layer->y);
    set_properties(L, layer->properties);
    lua_newtable(L);
    for (const Entity *object = layer->objects; object; object = object->next) {
        map_push_object(L, layer, object);
        set_integer(L, "cell", object->tile);
        set_boolean(L, "visible", object->visible);
        append_item(L);
    }
    lua_setfield(L, -2, "objects");
}

static void push_level(lua_State *L, const Level *level) {
    lua_newtable(L);
    set_string(L, "name", level->name);
    set_integer(L, "width", level->width);
    set_integer(L, "height", level->height);
    set_integer(L, "tileWidth", level->tile_width);
    set_integer(L, "tileHeight", level->tile_height);
    set_properties(L, level->properties);
    lua_newtable(L);
    for (int i = 0; i < level->layer_count; i++) {
        push_layer(L, &level->layers[i]);
        append_item(L);
    }
    lua_setfield(L, -2, "layers");
}

static void push_tileset(lua_State *L, const MapSet *set, const Tileset *tileset) {
    int width = 1, height = 1, across = 0;
    bool animated = false;
    const Tile *first = mapset_tile(set, tileset->tiles, 0);
    for (const Tile *tile = first; tile < first + tileset->tiles.count; tile++) {
        width = int_max(width, tile->part.right - tile->part.left);
        height = int_max(height, tile->part.bottom - tile->part.top);
        across += tile->part.top == first->part.top;
        animated |= tile->frame_count > 0;
    }
    lua_newtable(L);
    set_string(L, "name", tileset->name);
    set_string(L, "file", tileset->file);
    set_integer(L, "first", tileset->tiles.first);
    set_integer(L, "count", tileset->tiles.count);
    set_integer(L, "tileWidth", width);
    set_integer(L, "tileHeight", height);
    set_boolean(L, "animated", animated);
    if (!tileset->collection) set_integer(L, "across", across);
}

static int api_maps_open(lua_State *L) {
    CartFiles files = {0};
    Error error;
    bool ok = arg_files(L, 2, &files, &error) &&
              map_scene_open(&studio_of(L)->map, arg_c_string(L, 1), &files, &error);
    cart_files_free(&files);
    if (!ok) return push_failure(L, &error);
    const MapSet *set = map_scene_set(arg_scene(L));
    lua_newtable(L);
    lua_newtable(L);
    for (int i = 0; i < mapset_level_count(set); i++) {
        push_level(L, mapset_level(set, i));
        append_item(L);
    }
    lua_setfield(L, -2, "levels");
    lua_newtable(L);
    for (int i = 0; i < mapset_all_tiles(set).count; i++) {
        const Tileset *tileset = mapset_tile(set, mapset_all_tiles(set), i)->tileset;
        if (!tileset || tileset->tiles.first != i) continue;
        push_tileset(L, set, tileset);
        append_item(L);
    }
    lua_setfield(L, -2, "tilesets");
    set_integer(L, "tileSide", set->tile_side);
    return 1;
}

static int api_maps_cells(lua_State *L) {
    const Level *level = mapset_level(map_scene_set(arg_scene(L)), arg_level(L, 1));
    return push_cells(L, level->layers[arg_int(L, 2, 1, level->layer_count) - 1].cells);
}

static int api_maps_tile(lua_State *L) {
    const MapSet *set = map_scene_set(arg_scene(L));
    int32_t cell = arg_int(L, 1, INT32_MIN, INT32_MAX);
    const Tile *tile = mapset_tile(set, mapset_all_tiles(set), tile_number(cell));
    if (!tile || !tile->tileset) return 0;
    lua_newtable(L);
    set_integer(L, "w", tile->part.right - tile->part.left);
    set_integer(L, "h", tile->part.bottom - tile->part.top);
    set_string(L, "type", tile->type);
    set_properties(L, tile->properties);
    lua_newtable(L);
    for (int i = 0; i < tile->frame_count; i++) {
        lua_newtable(L);
        set_integer(L, "tile", tile->frames[i].tile);
        set_integer(L, "time", tile->frames[i].end_ms - (i ? tile->frames[i - 1].end_ms : 0));
        append_item(L);
    }
    lua_setfield(L, -2, "frames");
    return 1;
}

static int api_maps_compose(lua_State *L) {
    enum { LAYER = 13 }; /* on the stack, after the arguments */
    MapShot shot = {arg_level(L, 1),
                    arg_place(L, 3),
                    arg_place(L, 4),
                    arg_int(L, 5, 0, MAX_IMAGE_SIDE),
                    arg_int(L, 6, 0, MAX_IMAGE_SIDE),
                    arg_int(L, 7, 1, MAX_STEP),
                    (int64_t)arg_number(L, 8)};
    int most = mapset_level(map_scene_set(arg_scene(L)), shot.level)->layer_count;
    ShotLayer layers[MAX_MAP_LAYERS];
    int count = int_min((int)luaL_len(L, 2), MAX_MAP_LAYERS);
    for (int i = 0; i < count; i++) {
        lua_settop(L, LAYER - 1);
        lua_geti(L, 2, i + 1);
        layers[i] = (ShotLayer){.index = option_int(L, LAYER, "index", 1, most, 1) - 1,
                                .faded = option_flag(L, LAYER, "faded", false)};
        if (lua_getfield(L, LAYER, "cells") != LUA_TNIL)
            layers[i].cells = arg_raster(L, lua_gettop(L));
    }
    shot.layers = layers, shot.layer_count = count;
    Box view = {shot.x, shot.y, shot.x + shot.width, shot.y + shot.height};
    map_scene_compose(arg_scene(L), &shot, arg_box(L, 9, view));
    return 0;
}

static int api_maps_show(lua_State *L) {
    for (int i = 0; i < 2; i++) {
        surface_picture(&studio_of(L)->surface, machine_of(L)->gfx.clip, arg_scene(L)->planes[i],
                        arg_place(L, 1), arg_place(L, 2), arg_int(L, 3, 1, MAX_ZOOM), i == 0);
    }
    return 0;
}

static int api_maps_draw_tile(lua_State *L) {
    TilePlace place = {arg_number(L, 2), arg_number(L, 3), arg_number(L, 4), arg_number(L, 5),
                       arg_number_or(L, 6, 0)};
    map_scene_draw_tile(arg_scene(L), &studio_of(L)->surface, machine_of(L)->gfx.clip,
                        arg_int(L, 1, INT32_MIN, INT32_MAX), place);
    return 0;
}

static int api_maps_write_cells(lua_State *L) {
    static const char *const FORMS[] = {"csv", "base64", "zlib", NULL};
    Buffer text = {0};
    layer_patch(arg_raster(L, 1), (LayerForm)luaL_checkoption(L, 2, NULL, FORMS), arg_string(L, 3),
                arg_c_string(L, 4), &text);
    return push_buffer(L, &text);
}

static Flip turned_flips(Flip flips, Turn turn) {
    if (turn != TURN_CLOCKWISE) return flips ^ (turn == TURN_FLIP_X ? FLIP_X : FLIP_Y);
    return (~flips & FLIP_DIAGONAL) | (flips & FLIP_Y ? 0 : FLIP_X) | (flips & FLIP_X ? FLIP_Y : 0);
}

static int api_maps_turn_tiles(lua_State *L) {
    Raster *raster = arg_raster(L, 1);
    Turn turn = arg_turn(L, 2);
    for (int32_t *cell = raster->cells; cell < raster->cells + raster_area(raster); cell++) {
        if (tile_number(*cell) <= MAX_FLIPPED_TILE)
            *cell = tile_flipped(tile_number(*cell), turned_flips(tile_flips(*cell), turn));
    }
    lua_settop(L, 1);
    return 1;
}

static int api_maps_holds_tiles(lua_State *L) {
    const Raster *raster = arg_raster(L, 1);
    int first = arg_int(L, 2, 0, INT32_MAX), last = arg_int_or(L, 3, 0, INT32_MAX, INT32_MAX);
    bool found = false;
    for (size_t i = 0; i < raster_area(raster); i++)
        found |= tile_number(raster->cells[i]) >= first && tile_number(raster->cells[i]) <= last;
    lua_pushboolean(L, found);
    return 1;
}

static Random arg_seed(lua_State *L, int index) {
    return random_seeded((uint64_t)arg_int(L, index, 0, INT32_MAX));
}

static int api_maps_scatter(lua_State *L) {
    const Raster *choices = arg_raster(L, 1);
    if (raster_area(choices) == 0) arg_error(L, 1, "has no cells");
    Random random = arg_seed(L, 3);
    int side = arg_int(L, 2, 1, MAX_MAP_SIDE);
    Raster *pattern = push_raster(L, side, side);
    for (size_t i = 0; i < raster_area(pattern); i++)
        pattern->cells[i] =
            choices->cells[(random_next(&random) >> 32) * raster_area(choices) >> 32];
    return 1;
}

static int api_maps_settle(lua_State *L) {
    Raster *cells = arg_raster(L, 1);
    const Raster *before = arg_raster(L, 2);
    Bytes tiles = arg_string(L, 3);
    WangBrush brush = {(const void *)tiles.data,
                       tiles.size / sizeof(WangTile),
                       (unsigned)option_int(L, 4, "flips", 0, UINT8_MAX, 1),
                       (unsigned)option_int(L, 4, "places", 0, UINT8_MAX, UINT8_MAX),
                       option_flag(L, 4, "joins", false),
                       option_int(L, 4, "color", 1, UINT8_MAX, 1),
                       option_int(L, 4, "lone", CELL_EMPTY, INT32_MAX, CELL_EMPTY),
                       option_flag(L, 4, "erases", false)};
    if (before->width != cells->width || before->height != cells->height)
        arg_error(L, 2, "must be of the same size");
    Random random = arg_seed(L, 5);
    Box all = raster_box(cells);
    Box box = wang_settle(cells, before, arg_box(L, 6, all), arg_box(L, 10, all), &brush, &random);
    return push_box(L, box);
}

const ApiEntry MAP_ENTRIES[] = {
    {"maps.open", api_maps_open, "name: string, files: table<string,string>", "table?, string?",
     "Reads a map for the other calls, and gives its levels and tilesets, or what is wrong."},
    {"maps.cells", api_maps_cells, "level: integer, layer: integer", "Raster", "A layer's tiles."},
    {"maps.tile", api_maps_tile, "cell: integer", "table?",
     "A tile's size, type, properties and frames."},
    {"maps.compose", api_maps_compose,
     "level: integer, layers: table[], " BOX
     ", step: integer, time: number, newX: integer, newY: integer, newW: integer, newH: integer",
     "",
     "Makes a picture of some layers, `step` times smaller. Each has `index`, and may have "
     "`cells` and `faded`. Only the second rectangle can differ from the last picture."},
    {"maps.show", api_maps_show, "x: integer, y: integer, zoom: integer", "",
     "Draws that picture."},
    {"maps.drawTile", api_maps_draw_tile,
     "cell: integer, x: number, y: number, w: number, h: number, angle?: number", "",
     "Stretches a tile over a rectangle, which is turned about its corner."},
    {"maps.writeCells", api_maps_write_cells,
     "cells: Raster, form: \"csv\"|\"base64\"|\"zlib\", oldText: string, newline: string", "string",
     "The data of a Tiled layer. CSV keeps what it can of the old text."},
    {"maps.turnTiles", api_maps_turn_tiles, "cells: Raster, " TURN, "Raster",
     "Flips or turns each tile where it is."},
    {"maps.holdsTiles", api_maps_holds_tiles, "cells: Raster, first: integer, last?: integer",
     "boolean", "Whether any cell has a tile with a number in that range."},
    {"maps.scatter", api_maps_scatter, "choices: Raster, side: integer, seed: integer", "Raster",
     "A square of those cells at random."},
    {"maps.settle", api_maps_settle,
     "cells: Raster, before: Raster, tiles: string, brush: table, seed: integer, " BOX
     ", reachX: integer, reachY: integer, reachW: integer, reachH: integer",
     "integer, integer, integer, integer", "Gives terrain its edges, as wang.h tells."},
    {0},
};
