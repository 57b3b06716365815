#include "api/map_store.h"

#include "script/hints.h"

static size_t tile_bytes(TileMap map) {
    return tilemap_area(map) * sizeof *map.tiles;
}

void maps_fill(lua_State *L, const MapObject *from) {
    MapObject *object = lua_touserdata(L, -1);
    int32_t *tiles = object->map.tiles;
    if (!tiles || tile_bytes(from->map) != tile_bytes(object->map)) {
        tiles = lua_newuserdatauv(L, tile_bytes(from->map), 0);
        lua_setiuservalue(L, -2, 1);
    }
    for (size_t i = 0; i < tilemap_area(from->map); i++)
        tiles[i] = from->map.tiles ? from->map.tiles[i] : TILE_NONE;
    *object = (MapObject){{from->map.cols, from->map.rows, tiles}, from->hash};
}

int maps_push_all(lua_State *L) {
    return lua_getfield(L, LUA_REGISTRYINDEX, NAMED_MAPS) == LUA_TNIL ? 0 : lua_gettop(L);
}

MapObject *maps_find(lua_State *L, int all, const char *name) {
    MapObject *object = lua_getfield(L, all, name) == LUA_TNIL ? NULL : lua_touserdata(L, -1);
    lua_pop(L, 1);
    return object;
}

MapObject *maps_push_kept(lua_State *L, const char *name, const MapObject *from) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, NAMED_MAPS);
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        MapObject *object = lua_newuserdatauv(L, sizeof *object, 1);
        *object = (MapObject){0};
        machine_of(L)->last_map.known = false;
        if (from) maps_fill(L, from);
        lua_pushvalue(L, -1);
        lua_setfield(L, -4, name);
    }
    return lua_touserdata(L, -1);
}

MapObject *maps_push(lua_State *L, const char *name, const CartMap *file) {
    if (!file) return maps_push_kept(L, name, NULL);
    return maps_push_kept(L, file->name, &(MapObject){file->map, file->hash});
}

void maps_warn_of_none(lua_State *L, const char *function) {
    if (!script_first_time(L, bytes_of(function))) return;
    script_warn(L, "%s: there is no map; add map.csv or call newMap%s", function,
                hints_push_likely_file(L, CART_MAP, MAP_ENDINGS));
}

static void reload_kept(lua_State *L, const char *name, MapObject file) {
    lua_getfield(L, -1, name);
    MapObject *object = lua_touserdata(L, -1);
    if (object && object->hash != file.hash) maps_fill(L, &file);
    lua_pop(L, 1);
}

void maps_reload(lua_State *L, const Cart *old) {
    (void)old;
    const Cart *cart = script_of(L)->cart;
    machine_of(L)->default_map = NULL;
    machine_of(L)->last_map.known = false;
    luaL_getsubtable(L, LUA_REGISTRYINDEX, NAMED_MAPS);
    for (const CartMap *file = cart->maps; file < cart->maps + cart->map_count; file++)
        reload_kept(L, file->name, (MapObject){file->map, file->hash});
    for (size_t i = 0; i < cart->map_set_count; i++) {
        const MapSet *set = cart->map_sets[i].set;
        for (int j = 0; j < mapset_level_count(set); j++) {
            const Level *level = mapset_level(set, j);
            for (const MapLayer *layer = level->layers; layer < level->layers + level->layer_count;
                 layer++)
                reload_kept(L, layer->key, (MapObject){layer->cells, layer->hash});
        }
    }
    lua_pop(L, 1);
}
