/* The maps that a cart has used, which are kept by name. */
#pragma once

#include "api/api.h"

/* Its tiles are its first user value. */
typedef struct {
    TileMap map;
    uint64_t hash; /* of the cart's map that it was last copied from */
} MapObject;

/* Makes the map on top of the stack a copy of `from`, whatever their sizes. */
void maps_fill(lua_State *L, const MapObject *from);

/* The map that is kept by that name, or NULL. */
MapObject *maps_find(lua_State *L, const char *name);

/* Pushes a plain map, which is made if need be: from its `file`, or with no tiles if that is NULL.
 */
MapObject *maps_push(lua_State *L, const char *name, const CartMap *file);

/* Tells a reload that the cart has seen or changed what a map holds. */
void maps_note_use(lua_State *L);

/* For a function that was given a plain map with no tiles. */
void maps_warn_of_none(lua_State *L, const char *function);
