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

/* May push values, so read the other arguments first. */
TileMap *arg_map(lua_State *L, int index);

/* In map_walls.c. */
int api_map_hits(lua_State *L);
int api_map_move(lua_State *L);
int api_map_ray(lua_State *L);
int api_map_grid(lua_State *L);
int api_tile_flag(lua_State *L);
