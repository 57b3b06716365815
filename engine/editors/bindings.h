/* What the bind_*.c files share: reading arguments and pushing results. */
#pragma once

#include "editors/studio.h"
#include "script/values.h"

/* A place or a size, within a range in which sums and zooms cannot overflow. */
int arg_place(lua_State *L, int index);

/* What `bounds` leaves of the x, y, width and height from `index` on. */
Box arg_box(lua_State *L, int index, Box bounds);

/* A string of three bytes a colour. */
Palette arg_palette(lua_State *L, int index);

/* A table of contents by name. The caller frees `files` in any case. */
bool arg_files(lua_State *L, int index, CartFiles *files, Error *error);

Raster *arg_raster(lua_State *L, int index);

/* Its cells are empty. */
Raster *push_raster(lua_State *L, int width, int height);

/* These return the number of results: nil and the message, or else true. */
int push_failure(lua_State *L, const Error *error);
int push_outcome(lua_State *L, bool ok, const Error *error);
