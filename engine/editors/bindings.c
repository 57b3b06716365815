#include "editors/bindings.h"

#include <string.h>

enum { MAX_PLACE = 1 << 22 };

#define RASTER_TYPE "Raster"

struct Debugger *debugger_of(lua_State *L) {
    if (!studio_of(L)->debugger) api_error(L, "there is no game yet");
    return studio_of(L)->debugger;
}

int arg_place(lua_State *L, int index) {
    return arg_int(L, index, -MAX_PLACE, MAX_PLACE);
}

Box arg_box(lua_State *L, int index, Box bounds) {
    return box_cut(bounds, arg_place(L, index), arg_place(L, index + 1), arg_place(L, index + 2),
                   arg_place(L, index + 3));
}

Palette arg_palette(lua_State *L, int index) {
    Bytes colors = arg_string(L, index);
    if (colors.size < sizeof(Rgb) || colors.size > PALETTE_MAX * sizeof(Rgb)) {
        arg_error(L, index, "must hold 1 to %d colours", PALETTE_MAX);
    }
    Palette palette = {.count = (int)(colors.size / sizeof(Rgb))};
    memcpy(palette.colors, colors.data, colors.size);
    return palette;
}

bool arg_files(lua_State *L, int index, CartFiles *files, Error *error) {
    if (!lua_istable(L, index)) arg_type_error(L, index, "a table");
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        int top = lua_gettop(L);
        if (!cart_files_add(files, arg_c_string(L, top - 1), arg_string(L, top), error))
            return false;
    }
    return true;
}

Raster *arg_raster(lua_State *L, int index) {
    return arg_object(L, index, RASTER_TYPE);
}

Turn arg_turn(lua_State *L, int index) {
    static const char *const TURNS[] = {"flipX", "flipY", "clockwise", NULL};
    return (Turn)luaL_checkoption(L, index, NULL, TURNS);
}

Raster *push_raster(lua_State *L, int width, int height) {
    size_t size = (size_t)width * (size_t)height * sizeof(int32_t);
    Raster *raster = api_new_object(L, RASTER_TYPE, sizeof *raster + size, 0);
    *raster = (Raster){width, height, memset(raster + 1, CELL_EMPTY, size)};
    return raster;
}

int push_cells(lua_State *L, TileMap cells) {
    Raster from = {cells.cols, cells.rows, cells.tiles};
    raster_paste(push_raster(L, from.width, from.height), &from, 0, 0, false);
    return 1;
}

int push_box(lua_State *L, Box box) {
    push_pair(L, box.left, box.top);
    return 2 + push_pair(L, box.right - box.left, box.bottom - box.top);
}

int push_palette(lua_State *L, const Palette *palette) {
    push_bytes(L, (Bytes){(const uint8_t *)palette->colors, (size_t)palette->count * sizeof(Rgb)});
    return 1;
}

int push_buffer(lua_State *L, Buffer *buffer) {
    push_bytes(L, buffer_bytes(buffer));
    buffer_free(buffer);
    return 1;
}

int push_failure(lua_State *L, const Error *error) {
    lua_pushnil(L);
    lua_pushstring(L, error->message);
    return 2;
}

int push_outcome(lua_State *L, bool ok, const Error *error) {
    if (!ok) return push_failure(L, error);
    lua_pushboolean(L, true);
    return 1;
}
