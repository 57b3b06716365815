/* `surface`: the editors' screen, and drawing on it in the cart's colours. */
#include "editors/bindings.h"
#include "editors/editors.h"
#include "shell/ui.h"

enum { MAX_ZOOM = 512 };

static Surface *surface_of(lua_State *L) {
    return &studio_of(L)->surface;
}

static Box clip_of(lua_State *L) {
    return machine_of(L)->gfx.clip;
}

static void draw_on(lua_State *L, Image plane) {
    Machine *machine = machine_of(L);
    machine->screen = plane;
    gfx_set_target(&machine->gfx, plane);
    gfx_reset(&machine->gfx);
}

static int api_surface_begin(lua_State *L) {
    surface_begin(surface_of(L), arg_int(L, 1, 1, MAX_IMAGE_SIDE),
                  arg_int(L, 2, 1, MAX_IMAGE_SIDE));
    draw_on(L, surface_of(L)->front);
    return 0;
}

static int api_surface_scale(lua_State *L) {
    lua_pushinteger(L, surface_of(L)->scale);
    return 1;
}

static int api_surface_open_lens(lua_State *L) {
    Surface *surface = surface_of(L);
    surface_open_lens(surface, arg_box(L, 1, clip_of(L)), arg_int(L, 5, 2, MAX_ZOOM));
    draw_on(L, surface->lens);
    return 0;
}

static int api_surface_close_lens(lua_State *L) {
    draw_on(L, surface_of(L)->front);
    return 0;
}

static int api_surface_palette(lua_State *L) {
    Palette palette = arg_palette(L, 1);
    surface_set_palette(surface_of(L), &palette);
    return 0;
}

static int api_surface_fill(lua_State *L) {
    surface_fill(surface_of(L), arg_box(L, 1, clip_of(L)), (uint8_t)arg_int(L, 5, 0, UINT8_MAX));
    return 0;
}

static int api_surface_image(lua_State *L) {
    const Raster *image = arg_raster(L, 1);
    Enlargement what = {image, arg_box(L, 2, raster_box(image)), arg_int(L, 8, 1, MAX_ZOOM)};
    if (!box_is_empty(what.part)) {
        surface_image(surface_of(L), clip_of(L), &what, arg_place(L, 6), arg_place(L, 7));
    }
    return 0;
}

static int api_surface_dim(lua_State *L) {
    surface_veil(surface_of(L), arg_box(L, 1, clip_of(L)), VEIL_DIM);
    return 0;
}

static int api_surface_rule(lua_State *L) {
    surface_veil(surface_of(L), arg_box(L, 1, clip_of(L)), VEIL_GRID);
    return 0;
}

#define SHARED(name) \
    { #name, UI_##name }

static int api_surface_theme(lua_State *L) {
    static const struct {
        const char *name;
        int value;
    } THEME[] = {
        SHARED(INK),        SHARED(PANEL),      SHARED(RAISED),      SHARED(EDGE),
        SHARED(FAINT),      SHARED(MUTED),      SHARED(TEXT),        SHARED(BRIGHT),
        SHARED(ERROR_DARK), SHARED(ERROR),      SHARED(ERROR_LIGHT), SHARED(WARM),
        SHARED(ACCENT),     SHARED(GOOD),       SHARED(GOOD_LIGHT),  SHARED(COOL_DARK),
        SHARED(COOL),       SHARED(COOL_LIGHT), SHARED(CHAR),        SHARED(LINE),
    };
    lua_newtable(L);
    for (size_t i = 0; i < COUNT_OF(THEME); i++) set_integer(L, THEME[i].name, THEME[i].value);
    set_integer(L, "MIN_WIDTH", EDITORS_MIN_WIDTH);
    set_integer(L, "MIN_HEIGHT", EDITORS_MIN_HEIGHT);
    return 1;
}

const ApiEntry SURFACE_ENTRIES[] = {
    {"surface.begin", api_surface_begin, "w: integer, h: integer", "",
     "Starts a picture of this size, as the screen."},
    {"surface.scale", api_surface_scale, "", "integer", "The window's pixels to one of its own."},
    {"surface.openLens", api_surface_open_lens, BOX ", halves: integer", "",
     "Draws in that rectangle from now on, in pixels of so many halves of the window's."},
    {"surface.closeLens", api_surface_close_lens, "", "", "Draws on the whole surface again."},
    {"surface.palette", api_surface_palette, "palette: string", "", "Sets the colours of art."},
    {"surface.fill", api_surface_fill, BOX ", c: integer", "",
     "Fills a rectangle with one of the cart's colours."},
    {"surface.image", api_surface_image,
     "image: Raster, " BOX ", toX: integer, toY: integer, zoom: integer", "",
     "Draws a part of an image in the cart's colours."},
    {"surface.dim", api_surface_dim, BOX, "", "Darkens a rectangle."},
    {"surface.rule", api_surface_rule, BOX, "", "Draws a faint line of a grid."},
    {"surface.theme", api_surface_theme, "", "table<string,integer>",
     "The colours and text sizes of the console's own menus, and the editors' least size."},
    {0},
};
