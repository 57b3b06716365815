/* What the bind_*.c files share: reading arguments and pushing results. */
#pragma once

#include "editors/studio.h"
#include "script/values.h"

/* For the tables of entries. */
#define BOX "x: integer, y: integer, w: integer, h: integer"
#define TURN "turn: \"flipX\"|\"flipY\"|\"clockwise\""

/* Raises an error if there is no game yet. */
struct Debugger *debugger_of(lua_State *L);

/* A place or a size, within a range in which sums and zooms cannot overflow. */
int arg_place(lua_State *L, int index);

/* Reads x, y, width and height from `index` on, and cuts that rectangle to `bounds`. */
Box arg_box(lua_State *L, int index, Box bounds);

/* A string of three bytes a colour. */
Palette arg_palette(lua_State *L, int index);

/* A table of contents by name. The caller frees `files` in any case. */
bool arg_files(lua_State *L, int index, CartFiles *files, Error *error);

Raster *arg_raster(lua_State *L, int index);
Turn arg_turn(lua_State *L, int index);

/* Its cells are empty. */
Raster *push_raster(lua_State *L, int width, int height);

/* The rest return the number of values that they push, so that a binding can end with one. */

int push_cells(lua_State *L, TileMap cells); /* as a raster */
int push_box(lua_State *L, Box box);         /* as x, y, width and height */
int push_palette(lua_State *L, const Palette *palette);

/* Pushes its bytes, and frees it. */
int push_buffer(lua_State *L, Buffer *buffer);

/* A failure is nil and its message. A success is true. */
int push_failure(lua_State *L, const Error *error);
int push_outcome(lua_State *L, bool ok, const Error *error);
