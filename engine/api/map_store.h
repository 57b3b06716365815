/* The maps that a cart has used, which are kept by name. Like images, plain maps are copied from
 * the cart on first use. A layer of a layered map is copied when it is first changed. */
#pragma once

#include "api/api.h"

/* Its tiles are its first user value. */
typedef struct {
    TileMap map;
    uint64_t hash; /* of the cart's map that it was last copied from */
} MapObject;

/* Makes the map on top of the stack a copy of `from`, whatever their sizes. If `from` has a size
 * but no tiles, the copy is empty. */
void maps_fill(lua_State *L, const MapObject *from);

/* Pushes the table of kept maps, and gives its place on the stack, or 0 if there is none yet. */
int maps_push_all(lua_State *L);

/* The map of that name in that table, or NULL. */
MapObject *maps_find(lua_State *L, int all, const char *name);

/* Pushes the map that is kept by that name. A new one starts as `from`, which may be NULL. */
MapObject *maps_push_kept(lua_State *L, const char *name, const MapObject *from);

/* Pushes a plain map. A new one is made from `file`, or has no tiles if that is NULL. */
MapObject *maps_push(lua_State *L, const char *name, const CartMap *file);

/* For a function that was given a plain map with no tiles. */
void maps_warn_of_none(lua_State *L, const char *function);

/* A map or layer whose file's cells are unchanged keeps the tiles that the cart set. */
void maps_reload(lua_State *L, const Cart *old);
