/* Rasters, which hold the images and maps that are being edited. */
#include "editors/bindings.h"

#include <string.h>

static int arg_side(lua_State *L, int index) {
    return arg_int(L, index, 0, MAX_IMAGE_SIDE);
}

static int arg_cell(lua_State *L, int index) {
    return arg_int_or(L, index, INT32_MIN, INT32_MAX, CELL_EMPTY);
}

static Brush arg_brush(lua_State *L, int index) {
    Brush brush = {arg_raster(L, index), arg_place(L, index + 1), arg_place(L, index + 2)};
    if (raster_area(brush.pattern) == 0) arg_error(L, index, "has no cells");
    return brush;
}

/* NULL outside the raster. */
static int32_t *arg_cell_at(lua_State *L) {
    const Raster *raster = arg_raster(L, 1);
    int x = arg_place(L, 2), y = arg_place(L, 3);
    return box_is_empty(box_cut(raster_box(raster), x, y, 1, 1)) ? NULL : raster_at(raster, x, y);
}

static int api_new_raster(lua_State *L) {
    int32_t value = arg_cell(L, 3);
    Raster *raster = push_raster(L, arg_side(L, 1), arg_side(L, 2));
    raster_fill(raster, raster_box(raster), (Brush){&(Raster){1, 1, &value}, 0, 0});
    return 1;
}

static int api_raster_size(lua_State *L) {
    const Raster *raster = arg_raster(L, 1);
    return push_pair(L, raster->width, raster->height);
}

static int api_raster_get(lua_State *L) {
    const int32_t *cell = arg_cell_at(L);
    lua_pushinteger(L, cell ? *cell : CELL_EMPTY);
    return 1;
}

static int api_raster_set(lua_State *L) {
    int32_t *cell = arg_cell_at(L);
    if (cell) *cell = arg_cell(L, 4);
    return 0;
}

static int api_raster_copy(lua_State *L) {
    const Raster *raster = arg_raster(L, 1);
    int x = arg_place(L, 2), y = arg_place(L, 3);
    raster_paste(push_raster(L, arg_side(L, 4), arg_side(L, 5)), raster, -x, -y, false);
    return 1;
}

static int api_raster_paste(lua_State *L) {
    raster_paste(arg_raster(L, 1), arg_raster(L, 2), arg_place(L, 3), arg_place(L, 4),
                 arg_flag(L, 5));
    return 0;
}

static int api_raster_fill(lua_State *L) {
    Raster *raster = arg_raster(L, 1);
    raster_fill(raster, arg_box(L, 2, raster_box(raster)), arg_brush(L, 6));
    return 0;
}

static int api_raster_flood(lua_State *L) {
    Raster *raster = arg_raster(L, 1);
    Brush brush = arg_brush(L, 6);
    Box box = raster_flood(raster, arg_box(L, 2, raster_box(raster)), brush.x, brush.y, brush);
    return push_box(L, box);
}

static int api_raster_turned(lua_State *L) {
    const Raster *raster = arg_raster(L, 1);
    Turn turn = arg_turn(L, 2);
    Raster *turned = turn == TURN_CLOCKWISE ? push_raster(L, raster->height, raster->width)
                                            : push_raster(L, raster->width, raster->height);
    raster_turn(turned, raster, turn);
    return 1;
}

static int api_raster_equals(lua_State *L) {
    const Raster *a = arg_raster(L, 1), *b = arg_raster(L, 2);
    lua_pushboolean(L, a->width == b->width && a->height == b->height &&
                           !memcmp(a->cells, b->cells, raster_area(a) * sizeof *a->cells));
    return 1;
}

static int api_raster_sample(lua_State *L) {
    Raster *raster = arg_raster(L, 1);
    const Raster *from = arg_raster(L, 4);
    Box box = box_cut(raster_box(raster), 0, 0, arg_place(L, 2), arg_place(L, 3));
    Box part = arg_box(L, 8, raster_box(from));
    if (box_is_empty(part)) return 0;
    raster_sample(raster, box, from, part, arg_place(L, 5), arg_place(L, 6),
                  arg_int(L, 7, 1, MAX_IMAGE_SIDE));
    return 0;
}

static int api_raster_ink(lua_State *L) {
    Raster *raster = arg_raster(L, 1);
    const Raster *from = arg_raster(L, 2);
    Box clip = arg_box(L, 3, box_cut(raster_box(raster), 0, 0, from->width, from->height));
    int x = arg_place(L, 7), y = arg_place(L, 8);
    Box shape = {x, y, x + arg_place(L, 9), y + arg_place(L, 10)};
    Bytes colors = arg_string(L, 11);
    if (colors.size != UINT8_MAX + 1) arg_error(L, 11, "must have a byte for each colour");
    Ink ink = {colors.data, arg_int(L, 12, 1, FULL_DENSITY), arg_int(L, 13, 1, MAX_IMAGE_SIDE)};
    raster_ink(raster, from, clip, shape, ink);
    return 0;
}

#define BRUSH "pattern: Raster, atX: integer, atY: integer"

const ApiEntry RASTER_ENTRIES[] = {
    {"newRaster", api_new_raster, "w: integer, h: integer, value?: integer", "Raster",
     "Makes a raster of equal cells. -1, the default, is an empty one."},
    {"Raster:size", api_raster_size, "", "integer, integer", "The width and height."},
    {"Raster:get", api_raster_get, "x: integer, y: integer", "integer", "A cell; -1 outside."},
    {"Raster:set", api_raster_set, "x: integer, y: integer, value: integer", "", "Sets a cell."},
    {"Raster:copy", api_raster_copy, BOX, "Raster", "A part, empty where it lies outside."},
    {"Raster:paste", api_raster_paste, "part: Raster, x: integer, y: integer, sheer?: boolean", "",
     "Puts a part in; if sheer, without its empty cells."},
    {"Raster:fill", api_raster_fill, BOX ", " BRUSH, "",
     "Fills a rectangle with a pattern that has a corner at (atX, atY)."},
    {"Raster:flood", api_raster_flood, BOX ", " BRUSH, "integer, integer, integer, integer",
     "Floods from (atX, atY) within a rectangle, and gives the one around what it painted."},
    {"Raster:turned", api_raster_turned, TURN, "Raster", "A flipped or rotated copy."},
    {"Raster:sample", api_raster_sample,
     "cols: integer, rows: integer, from: Raster, atX: integer, atY: integer, step: integer, " BOX,
     "",
     "Fills its top left with every so many cells of a part that repeats, from (atX, atY) in "
     "that."},
    {"Raster:ink", api_raster_ink,
     "from: Raster, clipX: integer, clipY: integer, clipW: integer, clipH: integer, " BOX
     ", colors: string, density: integer, roundness: integer",
     "",
     "Paints a rectangle with round corners, each cell in the colour given for the one in `from`."},
    {"Raster:equals", api_raster_equals, "other: Raster", "boolean", "Whether all cells agree."},
    {0},
};
