/* A cart in memory: its files, and the assets decoded from them. It never changes once built, so
 * snapshots share it by counting references; an edit builds another. */
#pragma once

#include "audio/bank.h"
#include "cart/memo.h"
#include "formats/archive.h"
#include "formats/aseprite.h"
#include "formats/tile_flags.h"
#include "maps/view.h"

/* The names of the image and the map that a cart uses without naming them. */
#define CART_SHEET "sprites"
#define CART_MAP "map"

/* An asset's name is its file's without the ending, or with it if the file gives way to another. */
typedef struct {
    char *name;
    Image image;
    bool is_in_memo; /* its pixels are */
    uint64_t hash;   /* of its size and pixels */
    Misfits misfits;
    const CartFile *file;
    Animation *animation;   /* if it is the first frame of one; the others follow it */
    size_t first_frame;     /* among the cart's images, if a .json cuts it into frames; or 0 */
    const char *bad_frames; /* the name of a .json that fails to; or NULL */
    char *warning;          /* for whoever first uses it; or NULL */
} CartImage;

typedef struct {
    char *name;
    TileMap map;
    uint64_t hash, replay_hash; /* of its size and tiles; the second never changes its method */
    const CartFile *file;
} CartMap;

/* A picture as layered maps draw it. All that draw it alike share one. */
typedef struct {
    MapPicture picture;
    Rgb tint;
    bool translucent; /* it is mixed with what is under it */
    MapArt art;
    Misfits misfits;
} CartArt;

typedef struct {
    char *name;
    MapSet *set;
    uint64_t hash; /* of the files that it was made from, pictures apart */
    /* These two have an item for each picture in each tint: its index in the cart's `map_art`, and
     * the art there. A picture that is never drawn in that tint has NO_PICTURE and NULL. */
    int *art;
    const MapArt **layer_art;
    int32_t *corners;
    char *warning; /* for whoever first uses it; or NULL */
} CartMapSet;

/* What cart.lua says about the assets. All zeros are the defaults. */
typedef struct {
    bool palette_from_images;
    int tile_size;
} CartStyle;

typedef struct Cart {
    int references;
    char *name; /* of its folder or file, without an ending: the default id and title */
    char *main; /* "main.lua", or a single-file cart's own name */
    CartFiles files;
    uint64_t hash; /* of what can change a run, whatever the line endings or a PNG's encoding */
    uint64_t plain_hash;   /* the same without its optional files, as older replays have it */
    struct CartInfo *info; /* for console/info.h; NULL if cart.lua fails */
    CartStyle style;
    Palette palette;
    int picture_colors; /* how many its pictures have, if the palette is made from them */
    int tile_size;      /* of the sheet's cells, and of CSV maps' */
    CartImage *images;
    size_t image_count;
    CartMap *maps;
    size_t map_count;
    CartMapSet *map_sets;
    size_t map_set_count;
    Buffer map_art;     /* an array of CartArt */
    size_t asset_bytes; /* of its PNG and CSV files, decoded */
    /* If it has no sheet: what is wrong with its file, or the name of one that may be meant. */
    const char *sheet_problem, *likely_sheet;
    bool plain_sheet; /* neither is set, and its cells are of the usual size */
    TileFlags flags;
    SoundBank *sounds;
    Buffer warnings; /* lines for the user, from decoding */
    Memo *memo;      /* or NULL; the sounds and images may lie in it */
} Cart;

/* The two steps of cart_build in console/build.h, which runs cart.lua between them. The first
 * takes over `files` and leaves it empty. `previous` may be NULL. */
Cart *cart_create(CartFiles *files, const char *name, const char *main);
bool cart_decode(Cart *cart, CartStyle style, const Cart *previous, Error *error);

Cart *cart_retain(const Cart *cart);
void cart_release(Cart *cart); /* NULL is fine */

/* Makes `*slot` a reference to `cart`, and releases what it held. Either may be NULL. */
void cart_hold(Cart **slot, const Cart *cart);

/* Each gives NULL if the cart has none. Image and map names may carry their file's ending.
 * None of these allocates, so a frame may call them. */
const CartFile *cart_file(const Cart *cart, const char *name);
const CartImage *cart_image(const Cart *cart, const char *name);
const CartMap *cart_map(const Cart *cart, const char *name);

/* `rest` gets what follows the colon after the set's name, or NULL if nothing does. */
const CartMapSet *cart_map_set(const Cart *cart, const char *name, const char **rest);

/* Whether the text is anywhere in its Lua files, tests apart. */
bool cart_code_holds(const Cart *cart, const char *text);

/* A file in the cart's folder that may be meant by the name of a missing image or map. */
const char *cart_likely_file(const Cart *cart, const char *name, const char *const endings[]);

static inline bool cart_has_hash(const Cart *cart, uint64_t hash) {
    return hash == cart->hash || hash == cart->plain_hash;
}

/* Bit n is set if the sprite has flag n, for n from 0 to 7. Any sprite number may be asked. */
static inline uint8_t cart_tile_flags(const Cart *cart, int32_t sprite) {
    return (uint32_t)sprite < cart->flags.count ? cart->flags.bits[sprite] : 0;
}
