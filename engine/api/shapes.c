/* Pixels and shapes. */
#include "gfx/shapes.h"

#include "api/draw_args.h"

static int api_clear(lua_State *L) {
    gfx_clear(gfx_of(L), lua_isnoneornil(L, 1) ? 0 : arg_color(L, 1));
    return 0;
}

static int api_set_pixel(lua_State *L) {
    Coord at[2];
    bool finite = arg_coords(L, 1, 2, at);
    uint8_t color = arg_color(L, 3);
    if (finite) gfx_set_pixel(gfx_of(L), at[0], at[1], color);
    return 0;
}

static int api_get_pixel(lua_State *L) {
    script_note_art_use(L);
    Coord at[2];
    int color = arg_coords(L, 1, 2, at) ? gfx_get_pixel(gfx_of(L), at[0], at[1]) : -1;
    if (color < 0) {
        lua_pushnil(L);
    } else {
        lua_pushinteger(L, color);
    }
    return 1;
}

/* Reads `count` colours of the list at `index`, after the first `skipped`. */
static void read_colors(lua_State *L, int index, Coord skipped, int count, uint8_t *out) {
    Slots items = stack_items(L, index);
    for (int i = 0; i < count; i++) {
        Coord color, item = skipped + i + 1;
        if (!item_coord(L, index, items, item, &color) || color < 0 || color > TRANSPARENT) {
            arg_error(L, index, "must hold colours from 0 to 255, but item %lld is not one",
                      (long long)item);
        }
        out[i] = (uint8_t)color;
    }
}

static int api_set_pixels(lua_State *L) {
    enum { DATA = 5 };
    Coord rect[4];
    bool finite = arg_rect(L, 1, rect);
    if (lua_type(L, DATA) != LUA_TSTRING && !lua_istable(L, DATA)) {
        arg_type_error(L, DATA, "a string or a table");
    }
    Coord width = rect[2], height = rect[3], length = (Coord)lua_rawlen(L, DATA);
    if (!finite || width <= 0 || height <= 0) return 0;
    if (length / width < height) {
        arg_error(L, DATA, "has %lld pixels, too few for %lld x %lld", (long long)length,
                  (long long)width, (long long)height);
    }
    Gfx *gfx = gfx_of(L);
    Coord left = rect[0] - gfx->camera_x, top = rect[1] - gfx->camera_y;
    Box box = box_cut(gfx->clip, left, top, width, height);
    const char *bytes = lua_istable(L, DATA) ? NULL : lua_tostring(L, DATA);
    uint8_t row[MAX_IMAGE_SIDE + IMAGE_SLACK];
    for (int y = box.top, count = box.right - box.left; y < box.bottom && count > 0; y++) {
        Coord skipped = (y - top) * width + (box.left - left);
        if (bytes) {
            memcpy(row, bytes + skipped, (size_t)count);
        } else {
            read_colors(L, DATA, skipped, count, row);
        }
        gfx_row(gfx, box.left, y, count, row);
    }
    return 0;
}

static int api_get_pixels(lua_State *L) {
    script_note_art_use(L);
    Coord at[2], size[2];
    bool placed = arg_coords(L, 1, 2, at);
    if (!arg_coords_and_sizes(L, 3, 2, 2, size) || size[0] <= 0 || size[1] <= 0) {
        lua_pushliteral(L, "");
        return 1;
    }
    for (int i = 0; i < 2; i++) arg_int(L, 3 + i, 1, MAX_IMAGE_SIDE);
    const Gfx *gfx = gfx_of(L);
    Image copy = {(int)size[0], (int)size[1]};
    luaL_Buffer buffer;
    copy.pixels = (uint8_t *)luaL_buffinitsize(L, &buffer, image_area(copy));
    memset(copy.pixels, TRANSPARENT, image_area(copy));
    Coord left = at[0] - gfx->camera_x, top = at[1] - gfx->camera_y;
    Box box = box_cut(image_box(gfx->target), left, top, copy.width, copy.height);
    for (int y = box.top; placed && y < box.bottom && box.left < box.right; y++) {
        memcpy(image_at(copy, (int)(box.left - left), (int)(y - top)),
               image_at(gfx->target, box.left, y), (size_t)(box.right - box.left));
    }
    luaL_pushresultsize(&buffer, image_area(copy));
    return 1;
}

static int api_line(lua_State *L) {
    Coord ends[4];
    bool finite = arg_coords(L, 1, 4, ends);
    uint8_t color = arg_color(L, 5);
    if (finite) gfx_line(gfx_of(L), ends[0], ends[1], ends[2], ends[3], color);
    return 0;
}

typedef void DrawBox(Gfx *, Coord x, Coord y, Coord width, Coord height, uint8_t color);
typedef void DrawRound(Gfx *, Coord x, Coord y, Coord width, Coord height, Coord radius,
                       uint8_t color);

/* `round` is NULL for a shape that takes no corner radius. */
ALWAYS_INLINE int draw_boxed(lua_State *L, DrawBox *draw, DrawRound *round) {
    Coord rect[4], radius;
    bool finite = arg_rect(L, 1, rect);
    uint8_t color = arg_color(L, 5);
    if (round && UNLIKELY(arg_is_passed(L, 6)) && !lua_isnil(L, 6)) {
        if (arg_coords(L, 6, 1, &radius) && finite) {
            round(gfx_of(L), rect[0], rect[1], rect[2], rect[3], radius, color);
        }
    } else if (finite) {
        draw(gfx_of(L), rect[0], rect[1], rect[2], rect[3], color);
    }
    return 0;
}

static int api_rect_fill(lua_State *L) {
    return draw_boxed(L, gfx_rect_fill, gfx_round_fill);
}

static int api_rect_stroke(lua_State *L) {
    return draw_boxed(L, gfx_rect_stroke, gfx_round_stroke);
}

static int api_oval_fill(lua_State *L) {
    return draw_boxed(L, gfx_oval_fill, NULL);
}

static int api_oval_stroke(lua_State *L) {
    return draw_boxed(L, gfx_oval_stroke, NULL);
}

ALWAYS_INLINE int draw_circle(lua_State *L, void draw(Gfx *, Coord, Coord, double, uint8_t)) {
    Coord centre[2];
    bool finite = arg_coords(L, 1, 2, centre);
    double radius = arg_number(L, 3);
    uint8_t color = arg_color(L, 4);
    if (finite) draw(gfx_of(L), centre[0], centre[1], radius, color);
    return 0;
}

static int api_circ_fill(lua_State *L) {
    return draw_circle(L, gfx_circ_fill);
}

static int api_circ_stroke(lua_State *L) {
    return draw_circle(L, gfx_circ_stroke);
}

ALWAYS_INLINE bool arg_triangle(lua_State *L, Point corners[3]) {
    Coord at[6];
    bool finite = arg_coords(L, 1, 6, at);
    corners[0] = (Point){at[0], at[1]};
    corners[1] = (Point){at[2], at[3]};
    corners[2] = (Point){at[4], at[5]};
    return finite;
}

static int api_tri_fill(lua_State *L) {
    Point corners[3];
    bool finite = arg_triangle(L, corners);
    uint8_t color = arg_color(L, 7);
    if (finite) gfx_tri_fill(gfx_of(L), corners, color);
    return 0;
}

static int api_tri_stroke(lua_State *L) {
    Point corners[3];
    bool finite = arg_triangle(L, corners);
    uint8_t color = arg_color(L, 7);
    if (finite) gfx_poly_stroke(gfx_of(L), corners, 3, color);
    return 0;
}

static int draw_polygon(lua_State *L, void draw(Gfx *, const Point *, int, uint8_t)) {
    lua_Integer count = arg_list(L, 1, 2, "x, y") / 2;
    if (count > MAX_POLYGON_POINTS) {
        arg_error(L, 1, "has %lld points; the limit is %d", (long long)count, MAX_POLYGON_POINTS);
    }
    Point points[MAX_POLYGON_POINTS];
    Slots items = stack_items(L, 1);
    bool finite = true;
    for (int i = 0; i < count; i++) {
        finite &= item_coord(L, 1, items, 2 * i + 1, &points[i].x);
        finite &= item_coord(L, 1, items, 2 * i + 2, &points[i].y);
    }
    uint8_t color = arg_color(L, 2);
    if (finite && count > 0) draw(gfx_of(L), points, (int)count, color);
    return 0;
}

static int api_poly_fill(lua_State *L) {
    return draw_polygon(L, gfx_poly_fill);
}

static int api_poly_stroke(lua_State *L) {
    return draw_polygon(L, gfx_poly_stroke);
}

#define BOX "x: number, y: number, w: number, h: number, c: number"
#define CIRCLE "x: number, y: number, r: number, c: number"
#define TRIANGLE "x1: number, y1: number, x2: number, y2: number, x3: number, y3: number, c: number"

static const ApiEntry ENTRIES[] = {
    {"clear", api_clear, "c?: number", "",
     "Fills the screen with colour c, or 0, whatever the draw state."},
    {"setPixel", api_set_pixel, "x: number, y: number, c: number", "", "Draws one pixel."},
    {"getPixel", api_get_pixel, "x: number, y: number", "integer?",
     "The colour of a pixel, under the camera; nil outside the screen."},
    {"setPixels", api_set_pixels,
     "x: number, y: number, w: number, h: number, data: string|number[]", "",
     "Draws a block of pixels, row by row, from a string's bytes or a list of colours."},
    {"getPixels", api_get_pixels, "x: number, y: number, w: number, h: number", "string",
     "A block of pixels for setPixels, up to 4096 x 4096, under the camera; 255 outside the "
     "screen."},
    {"line", api_line, "x1: number, y1: number, x2: number, y2: number, c: number", "",
     "Draws a line with both its ends."},
    {"rectFill", api_rect_fill, BOX ", radius?: number", "",
     "Fills a rectangle, with round corners if it has a radius."},
    {"rectStroke", api_rect_stroke, BOX ", radius?: number", "",
     "Draws the outermost pixels of rectFill's shape."},
    {"circFill", api_circ_fill, CIRCLE, "",
     "Fills the pixels with dx² + dy² <= r². The radius keeps its fraction."},
    {"circStroke", api_circ_stroke, CIRCLE, "", "Draws the outermost pixels of circFill's disc."},
    {"ovalFill", api_oval_fill, BOX, "", "Fills the ellipse that fits a rectangle."},
    {"ovalStroke", api_oval_stroke, BOX, "", "Draws the outermost pixels of ovalFill's shape."},
    {"triFill", api_tri_fill, TRIANGLE, "", "Fills the pixels inside a triangle or on its edges."},
    {"triStroke", api_tri_stroke, TRIANGLE, "", "Draws lines between three points."},
    {"polyFill", api_poly_fill, "points: number[], c: number", "",
     "Fills the polygon {x,y, x,y, ...} of up to 1,024 points, by the even-odd rule."},
    {"polyStroke", api_poly_stroke, "points: number[], c: number", "",
     "Draws lines through {x,y, x,y, ...} and back to the first point."},
    {0},
};

const ApiArea API_SHAPES = {
    .title = "Pixels and shapes",
    .introduction =
        "(0, 0) is the top left pixel. Any number is a coordinate and is floored. NaN, an "
        "infinity, or a width or height of 0 or less draws nothing. What falls off the screen is "
        "clipped and costs nothing more. A colour is a palette index from 0 to 254; 255 is "
        "transparent.",
    .entries = ENTRIES,
};
