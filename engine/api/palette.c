/* Reading the cart's palette, and changing how it is shown. */
#include "api/draw_args.h"

static int api_palette_size(lua_State *L) {
    lua_pushinteger(L, gfx_of(L)->palette.count);
    return 1;
}

static int api_palette_color(lua_State *L) {
    Rgb color = gfx_of(L)->palette.colors[arg_color(L, 1)];
    lua_pushinteger(L, color.r);
    lua_pushinteger(L, color.g);
    lua_pushinteger(L, color.b);
    return 3;
}

/* Floored, and held to 0 to 255. NaN counts as 0. */
ALWAYS_INLINE uint8_t arg_channel(lua_State *L, int index) {
    double value = arg_real(L, index);
    return value >= 255 ? 255 : value > 0 ? (uint8_t)value : 0;
}

ALWAYS_INLINE Rgb arg_rgb(lua_State *L, int first) {
    uint8_t r = arg_channel(L, first), g = arg_channel(L, first + 1);
    return (Rgb){r, g, arg_channel(L, first + 2)};
}

static int api_nearest_color(lua_State *L) {
    Gfx *gfx = gfx_of(L);
    lua_pushinteger(L, gfx->kernels->nearest(&gfx->tint.search, arg_rgb(L, 1)));
    return 1;
}

static int api_set_palette_color(lua_State *L) {
    enum { TOP = 5, HEIGHT };
    Machine *machine = machine_of(L);
    int index = arg_int(L, 1, 0, PALETTE_MAX - 1);
    Rgb color = arg_rgb(L, 2);
    if (!arg_is_given(L, TOP) && !arg_is_given(L, HEIGHT)) {
        live_palette_set(&machine->live_palette, index, color);
        return 0;
    }
    Coord y, height = 1;
    bool finite = arg_coords(L, TOP, 1, &y);
    if (arg_is_given(L, HEIGHT)) finite &= arg_coords_and_sizes(L, HEIGHT, 1, 1, &height);
    int top = coord_clamp(y, 0, SCREEN_HEIGHT_MAX);
    int bottom = coord_clamp(y + height, 0, SCREEN_HEIGHT_MAX);
    if (finite && !live_palette_set_rows(&machine->live_palette, machine->script.arena, index,
                                         color, top, bottom)) {
        script_abort_for_memory(L);
    }
    return 0;
}

static int api_reset_palette(lua_State *L) {
    live_palette_reset(&machine_of(L)->live_palette);
    return 0;
}

static void reload_palette(lua_State *L, const Cart *old) {
    const Palette *palette = &script_of(L)->cart->palette;
    if (memcmp(palette, &old->palette, sizeof *palette) != 0) gfx_set_palette(gfx_of(L), palette);
}

static const ApiEntry ENTRIES[] = {
    {"paletteSize", api_palette_size, "", "integer", "How many colours the palette has."},
    {"paletteColor", api_palette_color, "c: number", "integer, integer, integer",
     "A colour's red, green and blue, from 0 to 255. Colours past the palette are black."},
    {"nearestColor", api_nearest_color, "r: number, g: number, b: number", "integer",
     "The palette's closest colour to a red, green and blue from 0 to 255."},
    {"setPaletteColor", api_set_palette_color,
     "c: number, r: number, g: number, b: number, y?: number, h?: number", "",
     "Shows colour c as this red, green and blue: on the whole screen, or on h (1) rows from y."},
    {"resetPalette", api_reset_palette, "", "", "Shows every colour as the cart's own again."},
    {0},
};

const ApiArea API_PALETTE = {
    .title = "Palette",
    .introduction =
        "The default palette has 32 colours, in ramps from dark to light:\n\n"
        "| 0-7 | 8-11 | 12-15 | 16-19 | 20-23 | 24-27 | 28-31 |\n"
        "| --- | --- | --- | --- | --- | --- | --- |\n"
        "| ink to white | red | wood and skin | orange to yellow | green | blue to cyan "
        "| purple to pink |\n\n"
        "`setPaletteColor` changes how the finished screen is shown, so it also affects what is "
        "already drawn. It ignores the draw state, and lasts until `resetPalette`. The other calls "
        "here, and `tint`, keep to the cart's own palette.",
    .entries = ENTRIES,
    .reload = reload_palette,
};
