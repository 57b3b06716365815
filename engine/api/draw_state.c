/* The camera, clip, swaps, tint, dither and eraser. */
#include "api/draw_args.h"
#include "api/images.h"
#include "api/text.h"

static bool wants_reset(lua_State *L) {
    for (int index = lua_gettop(L); index > 0; index--) {
        if (!lua_isnil(L, index)) return false;
    }
    return true;
}

static int api_camera(lua_State *L) {
    Gfx *gfx = gfx_of(L);
    Coord at[2] = {0, 0};
    /* Nothing shows through a camera that is nowhere. */
    if (!wants_reset(L) && !arg_coords(L, 1, 2, at)) at[0] = at[1] = -COORD_LIMIT;
    lua_pushinteger(L, gfx->camera_x);
    lua_pushinteger(L, gfx->camera_y);
    gfx_camera(gfx, at[0], at[1]);
    return 2;
}

static int api_clip(lua_State *L) {
    Gfx *gfx = gfx_of(L);
    Box before = gfx->wanted_clip;
    Coord rect[4];
    if (wants_reset(L)) {
        gfx_reset_clip(gfx);
    } else if (arg_rect(L, 1, rect)) {
        gfx_clip(gfx, rect[0], rect[1], rect[2], rect[3]);
    } else {
        gfx_clip(gfx, 0, 0, 0, 0);
    }
    int width = before.right - before.left, height = before.bottom - before.top;
    if (width == MAX_IMAGE_SIDE && height == MAX_IMAGE_SIDE) return 0;
    lua_pushinteger(L, before.left);
    lua_pushinteger(L, before.top);
    lua_pushinteger(L, width);
    lua_pushinteger(L, height);
    return 4;
}

static int api_color_swap(lua_State *L) {
    if (wants_reset(L)) {
        gfx_reset_swaps(gfx_of(L));
    } else {
        uint8_t from = (uint8_t)arg_int(L, 1, 0, TRANSPARENT - 1);
        gfx_color_swap(gfx_of(L), from, arg_color(L, 2));
    }
    return 0;
}

static int api_tint(lua_State *L) {
    double brightness = arg_number_or(L, 1, 1);
    gfx_tint(gfx_of(L), brightness, arg_number_or(L, 2, 1));
    return 0;
}

static int api_dither(lua_State *L) {
    gfx_dither(gfx_of(L), dither_pattern(arg_number_or(L, 1, 1)));
    return 0;
}

static int api_dither_pattern(lua_State *L) {
    gfx_dither(gfx_of(L), (uint16_t)arg_int_or(L, 1, 0, DITHER_SOLID, DITHER_SOLID));
    return 0;
}

static int api_erase(lua_State *L) {
    gfx_erase(gfx_of(L), arg_flag(L, 1));
    return 0;
}

static int api_reset_draw(lua_State *L) {
    gfx_reset(gfx_of(L));
    images_draw_to_screen(L);
    text_reset_font(L);
    return 0;
}

static const ApiEntry ENTRIES[] = {
    {"camera", api_camera, "x?: number, y?: number", "integer, integer",
     "Subtracts (x, y) from the coordinates of all drawing. Returns the camera before."},
    {"clip", api_clip, "x?: number, y?: number, w?: number, h?: number",
     "integer?, integer?, integer?, integer?",
     "Keeps drawing inside a rectangle of screen pixels. Returns the one before, if any."},
    {"colorSwap", api_color_swap, "from?: number, to?: number", "",
     "Draws one colour as another, or not at all for 255. Swaps add up."},
    {"tint", api_tint, "brightness?: number, opacity?: number", "",
     "Scales each colour, mixes it with the pixel under it, and draws the nearest in the palette."},
    {"dither", api_dither, "level?: number", "",
     "Draws only this share of the pixels, from 0 to 1, in an even pattern."},
    {"ditherPattern", api_dither_pattern, "bits?: number", "",
     "Draws only the set bits of a 4x4 pattern, a hex digit a row: 0xf0f0 is stripes."},
    {"erase", api_erase, "on?: boolean", "",
     "While on, drawing on an image makes those pixels transparent. The screen is drawn on as "
     "usual."},
    {"resetDraw", api_reset_draw, "", "", "Resets all of the above, the font and drawTo."},
    {0},
};

const ApiArea API_DRAW_STATE = {
    .title = "Draw state",
    .introduction =
        "The draw state applies to all drawing but `clear`, and lasts from frame to frame. Call a "
        "function with no arguments to reset its part. Swaps come before the tint: `tint(1.5)` "
        "flashes, `tint(1, 0.5)` fades and `tint(0, 0.4)` casts a shadow. Dither patterns stay "
        "fixed to the screen. With `erase(true)`, a shape of any colour cuts a hole, which is how "
        "a light is cut out of an image of darkness.",
    .entries = ENTRIES,
};
