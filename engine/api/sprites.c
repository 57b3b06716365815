/* Drawing sprites and images. */
#include "gfx/sprites.h"

#include "api/draw_args.h"
#include "api/images.h"
#include "script/values.h"

#include <math.h>

ALWAYS_INLINE Flip arg_flips(lua_State *L, int first) {
    if (LIKELY(!arg_is_passed(L, first))) return FLIP_NONE;
    Flip flip = arg_flag(L, first) ? FLIP_X : FLIP_NONE;
    return arg_is_passed(L, first + 1) && arg_flag(L, first + 1) ? flip | FLIP_Y : flip;
}

ALWAYS_INLINE void draw_sprite(lua_State *L, Coord sprite, Coord x, Coord y, Flip flip) {
    Machine *machine = machine_of(L);
    if (LIKELY(machine->script.cart->plain_sheet)) {
        gfx_sprite(&machine->gfx, machine->sheet, sprite, x, y, flip);
    } else {
        gfx_sprite_block(&machine->gfx, images_sheet(L), sprite, x, y, 1, 1, flip);
    }
}

static int api_sprite(lua_State *L) {
    Coord at[3];
    bool finite = arg_coords(L, 1, 3, at);
    Flip flip = arg_flips(L, 4);
    if (finite) draw_sprite(L, at[0], at[1], at[2], flip);
    return 0;
}

static int api_sprite_block(lua_State *L) {
    Coord at[5];
    bool finite = arg_coords(L, 1, 5, at);
    Flip flip = arg_flips(L, 6);
    if (finite) {
        gfx_sprite_block(gfx_of(L), images_sheet(L), at[0], at[1], at[2], at[3], at[4], flip);
    }
    return 0;
}

static int api_sprites(lua_State *L) {
    lua_Integer length = arg_list(L, 1, 3, "n, x, y");
    if (!script_of(L)->cart->plain_sheet) images_sheet(L); /* a warning may move the list's items */
    Slots items = stack_items(L, 1);
    for (lua_Integer i = 1; i <= length; i += 3) {
        Coord sprite, x, y;
        bool finite = item_coord(L, 1, items, i, &sprite);
        finite &= item_coord(L, 1, items, i + 1, &x);
        finite &= item_coord(L, 1, items, i + 2, &y);
        if (finite) draw_sprite(L, sprite, x, y, FLIP_NONE);
    }
    return 0;
}

enum { REGION_GIVEN = 1 << 0 };

/* False if it is not finite. */
static bool option_region(lua_State *L, int options, Region *region) {
    double numbers[4];
    if (!option_numbers(L, options, "region", 4, 4, numbers)) return true;
    return coord_from(numbers[0], &region->x) && coord_from(numbers[1], &region->y) &&
           coord_from(numbers[2], &region->width) && coord_from(numbers[3], &region->height);
}

/* On an axis with no origin, the pivot is the middle and the unturned image starts at the place. */
static void option_origin(lua_State *L, int options, const char *name, Coord size, double scale,
                          double *origin, double *offset) {
    bool given = push_raw_field(L, options, name) != LUA_TNIL;
    lua_pop(L, 1);
    *origin = given ? option_number(L, options, name, 0) : (double)size / 2;
    *offset = given ? 0 : *origin * fabs(scale);
}

static Transform option_transform(lua_State *L, int options, Region region) {
    Transform how;
    double scale = option_number(L, options, "scale", 1);
    how.scale_x = option_number(L, options, "scaleX", scale);
    how.scale_y = option_number(L, options, "scaleY", scale);
    how.angle = option_number(L, options, "angle", 0);
    option_origin(L, options, "originX", region.width, how.scale_x, &how.origin_x, &how.offset_x);
    option_origin(L, options, "originY", region.height, how.scale_y, &how.origin_y, &how.offset_y);
    how.flip = option_flag(L, options, "flipX", false) ? FLIP_X : FLIP_NONE;
    if (option_flag(L, options, "flipY", false)) how.flip |= FLIP_Y;
    return how;
}

/* For drawing an image on itself: pushes a copy of the region, and moves the region onto it. */
static Image push_region_copy(lua_State *L, Image image, Region *region) {
    Box part = box_cut(image_box(image), region->x, region->y, region->width, region->height);
    if (box_is_empty(part)) return image;
    Image copy = images_push_new(L, part.right - part.left, part.bottom - part.top)->image;
    for (int y = 0; y < copy.height; y++) {
        memcpy(image_at(copy, 0, y), image_at(image, part.left, part.top + y), (size_t)copy.width);
    }
    region->x -= part.left;
    region->y -= part.top;
    return copy;
}

void sprites_draw_image(lua_State *L, Image image, int first) {
    static const char *const NAMES[] = {"region",  "scale",   "scaleX", "scaleY", "angle",
                                        "originX", "originY", "flipX",  "flipY",  NULL};
    int options = first + 2;
    Coord at[2];
    bool finite = arg_coords(L, first, 2, at);
    Region region = {0, 0, image.width, image.height};
    Transform how = {.scale_x = 1, .scale_y = 1};
    uint32_t given = arg_is_passed(L, options) ? arg_options(L, options, NAMES) : 0;
    if (given & REGION_GIVEN) finite &= option_region(L, options, &region);
    if (given & ~REGION_GIVEN) how = option_transform(L, options, region);
    if (!finite) return;
    if (image.pixels == gfx_of(L)->target.pixels) image = push_region_copy(L, image, &region);
    gfx_transform(gfx_of(L), image, region, at[0], at[1], &how);
}

static int api_draw_image(lua_State *L) {
    sprites_draw_image(L, arg_image(L, 1)->image, 2);
    return 0;
}

#define FLIPS "flipX?: boolean, flipY?: boolean"

static const ApiEntry ENTRIES[] = {
    {"sprite", api_sprite, "n: number, x: number, y: number, " FLIPS, "", "Draws a sprite."},
    {"spriteBlock", api_sprite_block,
     "n: number, x: number, y: number, cols: number, rows: number, " FLIPS, "",
     "Draws cols x rows sprites with n at their top left, flipped as a whole."},
    {"sprites", api_sprites, "list: number[]", "",
     "Draws {n,x,y, n,x,y, ...} in order, faster than a call for each."},
    {"drawImage", api_draw_image, "img: Image, x: number, y: number, options?: table", "",
     "Draws an image or part of one, scaled, turned or flipped."},
    {0},
};

const ApiArea API_SPRITES = {
    .title = "Sprites",
    .introduction =
        "Sprites are the cells of `sprites.png`, numbered from 0 along its rows. They are 8 x 8 "
        "unless `cart.lua` gives a `tileSize`. A number that is not on the sheet draws nothing. To "
        "scale or turn one, draw its region of `image(\"sprites\")`.\n\n"
        "| `drawImage` option | Default | Meaning |\n"
        "| --- | --- | --- |\n"
        "| `region` | all | `{x, y, w, h}` in the image's pixels. |\n"
        "| `scale`, `scaleX`, `scaleY` | 1 | May be fractional, or negative to mirror. |\n"
        "| `angle` | 0 | Radians, clockwise. |\n"
        "| `originX`, `originY` | none | The point of the region that lands on (x, y), and about "
        "which it is scaled and turned. Without one, (x, y) is the top left and the image turns "
        "about its middle. |\n"
        "| `flipX`, `flipY` | false | Flip the region in place, before the rest. |",
    .entries = ENTRIES,
};
