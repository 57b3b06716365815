/* Image objects. The cart's own are copied into the arena on first use and kept by name, so that
 * a cart can draw on them and a snapshot holds the result. */
#include "api/images.h"

#include "api/draw_args.h"
#include "base/hash.h"
#include "script/hints.h"
#include "script/values.h"

#define TARGET "cairn.target" /* keeps the image that is drawn to alive */

enum { BLANK_SHEET_SIDE = 128 };

ImageObject *arg_image(lua_State *L, int index) {
    return arg_object(L, index, "Image");
}

/* Gives the image on top of the stack new, transparent pixels. */
static void allocate(lua_State *L, ImageObject *object, int width, int height) {
    uint8_t *pixels = lua_newuserdatauv(L, image_bytes(width, height), 0);
    memset(pixels, TRANSPARENT, image_bytes(width, height));
    lua_setiuservalue(L, -2, 1);
    Image image = {width, height, pixels};
    if (gfx_of(L)->target.pixels == object->image.pixels) gfx_set_target(gfx_of(L), image);
    object->image = image;
}

ImageObject *images_push_new(lua_State *L, int width, int height) {
    ImageObject *object = api_new_object(L, "Image", sizeof *object, 1);
    allocate(L, object, width, height);
    return object;
}

static void copy_pixels(ImageObject *object, Image from) {
    memcpy(object->image.pixels, from.pixels, image_area(from));
}

/* Pushes the image of that name, which is blank if the cart has no `file` for it. */
static ImageObject *push_named(lua_State *L, const char *name, const CartImage *file) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, NAMED_IMAGES);
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        lua_pop(L, 1);
        if (file) {
            ImageObject *object = images_push_new(L, file->image.width, file->image.height);
            copy_pixels(object, file->image);
            object->hash = file->hash;
        } else {
            images_push_new(L, BLANK_SHEET_SIDE, BLANK_SHEET_SIDE);
        }
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, name);
    }
    lua_remove(L, -2);
    return lua_touserdata(L, -1);
}

const CartImage *arg_cart_image(lua_State *L, int index) {
    const Cart *cart = script_of(L)->cart;
    const char *name = arg_c_string(L, index);
    const CartImage *asset = cart_image(cart, name);
    if (!asset) {
        const char *problem = cart_files_asset_problem(&cart->files, bytes_of(name), IMAGE_ENDINGS);
        if (problem) api_error(L, "%s", problem);
        api_error(L, "the cart has no image \"%s\"%s", name,
                  hints_push_likely_file(L, name, IMAGE_ENDINGS));
    }
    if (asset->warning && script_first_time(L, bytes_of(asset->warning)))
        script_warn(L, "%s", asset->warning);
    return asset;
}

void images_push_asset(lua_State *L, const CartImage *asset) {
    push_named(L, asset->name, asset);
}

Image images_current(lua_State *L, const CartImage *asset) {
    lua_getfield(L, LUA_REGISTRYINDEX, NAMED_IMAGES);
    lua_getfield(L, -1, asset->name);
    const ImageObject *object = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return object ? object->image : asset->image;
}

Sheet images_sheet(lua_State *L) {
    const Cart *cart = script_of(L)->cart;
    if (cart->sheet_problem) api_error(L, "%s", cart->sheet_problem);
    if (cart->likely_sheet && script_first_time(L, bytes_of("no sheet"))) {
        script_warn(L,
                    "the cart has no sprites.png, so its sheet starts blank; if %s is meant to be "
                    "it, save or rename it as sprites.png",
                    cart->likely_sheet);
    }
    return (Sheet){machine_of(L)->sheet, cart->tile_size};
}

static int api_image(lua_State *L) {
    Bytes name = arg_string(L, 1);
    const Cart *cart = script_of(L)->cart;
    if (cart->sheet_problem && bytes_is(name, CART_SHEET)) api_error(L, "%s", cart->sheet_problem);
    lua_getfield(L, LUA_REGISTRYINDEX, NAMED_IMAGES);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, -2) != LUA_TNIL) return 1;
    if (bytes_is(name, CART_SHEET ".png")) {
        push_named(L, CART_SHEET, NULL);
    } else {
        images_push_asset(L, arg_cart_image(L, 1));
    }
    return 1;
}

static int api_new_image(lua_State *L) {
    int sides[2];
    arg_new_size(L, MAX_IMAGE_SIDE, "an image", "pixels", sides);
    images_push_new(L, sides[0], sides[1]);
    return 1;
}

static int api_image_size(lua_State *L) {
    Image image = arg_image(L, 1)->image;
    return push_pair(L, image.width, image.height);
}

static int api_image_get(lua_State *L) {
    script_note_art_use(L);
    Image image = arg_image(L, 1)->image;
    Coord at[2];
    if (arg_coords(L, 2, 2, at) && !box_is_empty(box_cut(image_box(image), at[0], at[1], 1, 1))) {
        lua_pushinteger(L, *image_at(image, (int)at[0], (int)at[1]));
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int push_copy(lua_State *L, Image image) {
    copy_pixels(images_push_new(L, image.width, image.height), image);
    return 1;
}

static int api_image_copy(lua_State *L) {
    return push_copy(L, arg_image(L, 1)->image);
}

static int api_copy_screen(lua_State *L) {
    return push_copy(L, machine_of(L)->screen);
}

void images_draw_to_screen(lua_State *L) {
    gfx_set_target(gfx_of(L), machine_of(L)->screen);
    lua_pushnil(L);
    lua_setfield(L, LUA_REGISTRYINDEX, TARGET);
}

static int api_draw_to(lua_State *L) {
    script_note_art_use(L);
    lua_settop(L, 1);
    Image target = lua_isnil(L, 1) ? machine_of(L)->screen : arg_image(L, 1)->image;
    lua_getfield(L, LUA_REGISTRYINDEX, TARGET);
    lua_pushvalue(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, TARGET);
    gfx_set_target(gfx_of(L), target);
    return 1;
}

static void open_images(lua_State *L) {
    machine_of(L)->sheet =
        &push_named(L, CART_SHEET, cart_image(script_of(L)->cart, CART_SHEET))->image;
    lua_pop(L, 1);
}

void images_fill(lua_State *L, const ImageObject *from) {
    ImageObject *object = lua_touserdata(L, -1);
    if (from->image.width != object->image.width || from->image.height != object->image.height) {
        allocate(L, object, from->image.width, from->image.height);
    }
    copy_pixels(object, from->image);
    object->hash = from->hash;
}

/* An image whose file is unchanged or gone keeps what the cart drew on it. */
static void reload_images(lua_State *L, const Cart *old) {
    (void)old;
    const Cart *cart = script_of(L)->cart;
    luaL_getsubtable(L, LUA_REGISTRYINDEX, NAMED_IMAGES);
    for (const CartImage *file = cart->images; file < cart->images + cart->image_count; file++) {
        lua_getfield(L, -1, file->name);
        const ImageObject *object = lua_touserdata(L, -1);
        if (object && object->hash != file->hash)
            images_fill(L, &(ImageObject){file->image, file->hash});
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static uint64_t fingerprint(lua_State *L, int index) {
    const ImageObject *object = api_to_object(L, index, "Image");
    return object ? image_hash(object->image) : 0;
}

static const ApiEntry ENTRIES[] = {
    {"image", api_image, "name: string", "Image",
     "The cart's NAME.png or the first frame of NAME.aseprite, the same object each time. "
     "\"sprites\" is the live sprite sheet."},
    {"newImage", api_new_image, "w: number, h: number", "Image",
     "Makes a transparent image, up to 4096 x 4096."},
    {"copyScreen", api_copy_screen, "", "Image", "Makes an image of what is on the screen."},
    {"drawTo", api_draw_to, "img?: Image", "Image?",
     "Sends all drawing to an image, or back to the screen. Returns the image before, if any."},
    {"Image:size", api_image_size, "", "integer, integer", "The width and height."},
    {"Image:get", api_image_get, "x: number, y: number", "integer?",
     "The colour of a pixel: 255 if it is transparent, nil outside."},
    {"Image:copy", api_image_copy, "", "Image", "Makes an image with the same pixels."},
    {0},
};

const ApiArea API_IMAGES = {
    .title = "Images",
    .introduction =
        "After `drawTo(img)`, everything that draws on or reads the screen uses the image instead, "
        "under the same draw state, and `clear(255)` makes it transparent. A cart with no "
        "`sprites.png` has a blank sheet of 128 x 128 to draw on.",
    .entries = ENTRIES,
    .fingerprint = fingerprint,
    .open = open_images,
    .reload = reload_images,
};
