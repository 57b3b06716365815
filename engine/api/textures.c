/* Lines and triangles that are filled from an image or a map. */
#include "api/draw_args.h"
#include "api/images.h"
#include "api/map_view.h"
#include "gfx/texture.h"

enum { SOURCE = 1 };

/* False for a map that has no cells. May push values, so read the other arguments first. */
static bool arg_texture(lua_State *L, Texture *texture) {
    const ImageObject *object = api_to_object(L, SOURCE, "Image");
    if (object) {
        *texture = (Texture){object->image.width, object->image.height, &object->image};
        return true;
    }
    if (lua_type(L, SOURCE) != LUA_TSTRING) arg_type_error(L, SOURCE, "an Image or a map's name");
    const TileMap *map = arg_map_view(L, SOURCE).plain;
    if (!map) api_error(L, "a texture must be an image or a CSV map");
    if (!map->tiles) script_warn(L, "a texture has no map; add map.csv or call newMap");
    *texture = (Texture){map->cols * TILE_SIZE, map->rows * TILE_SIZE, machine_of(L)->sheet, map};
    return map->tiles != NULL;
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
    Texture texture;
    if (arg_texture(L, &texture) && finite) gfx_texture_line(gfx_of(L), &texture, ends);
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
    Texture texture;
    if (arg_texture(L, &texture) && finite) {
        gfx_texture_tri(gfx_of(L), &texture, corners, deep ? depths : NULL);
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
        "The source is an image, or a map's name such as `\"map\"`. u and v are in its pixels. "
        "They keep their fractions on the way, are floored at each pixel, and wrap. Ends and "
        "corners are drawn, so 8 pixels of the source are 0 to 7.99, and not 0 to 8.",
    .entries = ENTRIES,
};
