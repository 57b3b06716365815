/* Lines and triangles that are filled from an image or a map. */
#include "api/draw_args.h"
#include "api/images.h"
#include "api/map_view.h"
#include "gfx/texture.h"

enum { SOURCE = 1, MOST_GRIDS = 32 };

/* A texture, and what it points to if it is a map. The layers are those that show, from the top. */
typedef struct {
    Texture texture;
    Countdown *countdown;
    int layer_count;
    LayerView layers[MAX_MAP_LAYERS];
    TileLayer tiled[MOST_GRIDS];
} TextureSource;

static uint8_t layered_pixel(const void *user, int x, int y) {
    const TextureSource *source = user;
    uint8_t color = TRANSPARENT;
    for (int i = 0; color == TRANSPARENT && i < source->layer_count; i++)
        color = layer_pixel(&source->layers[i], x, y, source->countdown);
    return color;
}

static bool lies_on_grid(const MapLayer *layer, const MapView *view) {
    return layer->x == 0 && layer->y == 0 && layer->tile_width == view->tile_width &&
           layer->cells.cols == view->cols && layer->cells.rows == view->rows;
}

/* The top layers are read the quick way, down to the first that is not a plain grid of tiles. */
static void take_layers(lua_State *L, const MapView *view, TextureSource *source) {
    Texture *texture = &source->texture;
    bool small = int_max(texture->width, texture->height) <= MAX_TILING_SIDE;
    source->countdown = &script_of(L)->countdown;
    source->layer_count = 0;
    texture->pixel = layered_pixel;
    texture->user = source;
    for (int i = view->end; i-- > view->first;) {
        const MapLayer *layer = &view->level->layers[i];
        bool is_drawn =
            layer->kind == LAYER_TILES || layer->kind == LAYER_IMAGE || layer->stamps.count > 0;
        if (!is_drawn || layer->opacity < ALPHA_HALF || !map_view_shows(view, i)) continue;
        LayerView *own = &source->layers[source->layer_count++];
        *own = map_view_layer(L, view, i);
        if (texture->has_more_layers) continue;
        TileLayer grids[MAX_PLANES];
        int count = small && lies_on_grid(layer, view) ? layer_grids(own, grids) : 0;
        texture->has_more_layers = count == 0 || texture->tiling.layer_count + count > MOST_GRIDS;
        while (!texture->has_more_layers && count > 0)
            source->tiled[texture->tiling.layer_count++] = grids[--count];
    }
}

static bool arg_map_texture(lua_State *L, TextureSource *source) {
    MapView view = arg_map_view(L, SOURCE);
    bool whole_level = view.level && !view.named;
    Texture *texture = &source->texture;
    *texture = (Texture){whole_level ? view.level->width : view.cols * view.tile_width,
                         whole_level ? view.level->height : view.rows * view.tile_height,
                         .tiling = {view.cols, view.tile_width, 0, source->tiled}};
    if (view.level) {
        take_layers(L, &view, source);
    } else if (view.plain->tiles) {
        source->tiled[texture->tiling.layer_count++] =
            (TileLayer){view.plain->tiles, bank_of_cells(images_sheet(L).image, view.tile_width)};
    } else {
        script_warn(L, "a texture has no map; add map.csv or call newMap");
    }
    return texture->width > 0 && texture->height > 0;
}

/* False for a map that has no cells. May push values, so read the other arguments first. */
static bool arg_texture(lua_State *L, TextureSource *source) {
    if (ttisstring(&stack_arguments(L).begin[SOURCE - 1])) return arg_map_texture(L, source);
    const ImageObject *object = api_to_object(L, SOURCE, "Image");
    if (!object) arg_type_error(L, SOURCE, "an Image or a map's name");
    source->texture = (Texture){object->image.width, object->image.height, &object->image};
    return true;
}

/* x and y are the two arguments at `place`, and u and v those at `texel`. */
ALWAYS_INLINE bool arg_vertex(lua_State *L, int place, int texel, Vertex *vertex) {
    Coord at[2];
    bool finite = arg_coords(L, place, 2, at);
    double u = arg_real(L, texel), v = arg_real(L, texel + 1);
    *vertex = (Vertex){{at[0], at[1]}, u, v};
    return finite && __builtin_isfinite(u) && __builtin_isfinite(v);
}

static int api_texture_line(lua_State *L) {
    Vertex ends[2];
    bool finite = arg_vertex(L, 2, 6, &ends[0]);
    finite &= arg_vertex(L, 4, 8, &ends[1]);
    TextureSource source;
    if (arg_texture(L, &source) && finite) gfx_texture_line(gfx_of(L), &source.texture, ends);
    return 0;
}

static int api_texture_tri(lua_State *L) {
    enum { DEPTHS = 14 };
    Vertex corners[3];
    double depths[3];
    bool finite = true, deep = false;
    for (int i = 0; i < 3; i++) {
        finite &= arg_vertex(L, 2 + 4 * i, 4 + 4 * i, &corners[i]);
        deep |= arg_is_given(L, DEPTHS + i);
    }
    for (int i = 0; deep && i < 3; i++) depths[i] = arg_real(L, DEPTHS + i);
    TextureSource source;
    if (arg_texture(L, &source) && finite) {
        gfx_texture_tri(gfx_of(L), &source.texture, corners, deep ? depths : NULL);
    }
    return 0;
}

#define CORNER(n) "x" #n ": number, y" #n ": number, u" #n ": number, v" #n ": number, "

static const ApiEntry ENTRIES[] = {
    {"textureLine", api_texture_line,
     "source: Image|string, x1: number, y1: number, x2: number, y2: number, "
     "u1: number, v1: number, u2: number, v2: number",
     "", "Draws `line`'s pixels from the source, going from (u1, v1) to (u2, v2)."},
    {"textureTri", api_texture_tri,
     "source: Image|string, " CORNER(1) CORNER(2) CORNER(3) "z1?: number, z2?: number, z3?: number",
     "",
     "Draws `triFill`'s pixels from the source. Given the corners' depths, it is in perspective, "
     "and is left out if one is 0 or they differ in sign."},
    {0},
};

const ApiArea API_TEXTURES = {
    .title = "Textures",
    .introduction =
        "The source is an image, or a map's name such as `\"map\"` or `\"world:ground\"`. u and v "
        "are in its pixels. They keep their fractions on the way, are floored at each pixel, and "
        "wrap. Ends and corners are drawn, so 8 pixels of the source are 0 to 7.99, and not 0 to "
        "8.",
    .entries = ENTRIES,
};
