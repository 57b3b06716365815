/* What a map's name stands for: a plain map, or a layered one, or one of its layers or groups. */
#pragma once

#include "api/api.h"

/* Good only during one call. */
typedef struct {
    TileMap *plain; /* NULL for a layered map; has no tiles if the cart has no map at all */
    const CartMapSet *asset;
    const Level *level;
    const MapLayer *named; /* NULL for the whole level */
    int first, end;        /* the layers that it covers */
    int cols, rows, tile_width, tile_height;
    int kept; /* the place on the stack of the table of changed layers, or 0 */
} MapView;

/* A missing name is that of the default map. May push values, so read the other arguments first. */
MapView arg_map_view(lua_State *L, int index);

/* One of its layers, with the cells that the cart has changed. */
LayerView map_view_layer(lua_State *L, const MapView *view, int index);

/* Whether `map` draws that layer: one that is named shows even if it is hidden. */
bool map_view_shows(const MapView *view, int index);

/* The layer whose tiles a bare tile number refers to: the view's lowest that has any, or NULL. */
const MapLayer *map_view_numbering(const MapView *view);

typedef enum { MAP_TILES, MAP_OBJECTS } MapPart;

/* Tells a reload that the cart has seen or changed that part of a view. */
void map_view_note_use(lua_State *L, const MapView *view, MapPart part);

/* Whether init did so. The view is of the cart that it ran on. Each use sets one bit of a small
 * table, so two can be taken for each other, which at worst gives a needless notice. */
bool map_view_used_by_init(const Script *script, const MapView *view, MapPart part);

/* In map_objects.c. */
void map_push_properties(lua_State *L, const Property *first);
void map_push_object(lua_State *L, const MapLayer *layer, const Entity *object);
int api_map_objects(lua_State *L);
int api_map_layers(lua_State *L);
int api_map_levels(lua_State *L);
int api_map_info(lua_State *L);
int api_tile_properties(lua_State *L);

/* In map_walls.c. */
int api_map_hits(lua_State *L);
int api_map_move(lua_State *L);
int api_map_ray(lua_State *L);
int api_map_grid(lua_State *L);
int api_tile_flag(lua_State *L);
