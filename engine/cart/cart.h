/* A cart in memory: its files, and the assets decoded from them. It never changes once built, so
 * snapshots share it by counting references; an edit builds another. */
#pragma once

#include "audio/bank.h"
#include "formats/archive.h"
#include "formats/picture.h"
#include "formats/tile_flags.h"
#include "gfx/tilemap.h"

typedef struct {
    char *name; /* the file's, without ".png" */
    Image image;
    uint64_t hash; /* of its size and pixels */
    Misfits misfits;
    const CartFile *file;
} CartImage;

typedef struct {
    char *name; /* the file's, without ".csv" */
    TileMap map;
    uint64_t hash; /* of its size and tiles */
    const CartFile *file;
} CartMap;

typedef struct Cart {
    int references;
    char *name; /* of its folder or file, without an ending: the default id and title */
    char *main; /* "main.lua", or a single-file cart's own name */
    CartFiles files;
    uint64_t hash; /* of what can change a run, whatever the line endings or a PNG's encoding */
    uint64_t plain_hash; /* the same without its optional files, as older replays have it */
    Palette palette;
    int tile_size; /* of the sheet's cells, and of CSV maps' */
    CartImage *images;
    size_t image_count;
    CartMap *maps;
    size_t map_count;
    size_t asset_bytes; /* of its images and maps */
    TileFlags flags;
    SoundBank *sounds;
    Buffer warnings; /* lines for the user, from decoding */
} Cart;

/* What cart.lua says about the assets. All zeros are the defaults. */
typedef struct {
    bool palette_from_images;
    int tile_size;
} CartStyle;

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

static inline bool cart_has_hash(const Cart *cart, uint64_t hash) {
    return hash == cart->hash || hash == cart->plain_hash;
}

/* Bit n is set if the sprite has flag n, for n from 0 to 7. Any sprite number may be asked. */
static inline uint8_t cart_tile_flags(const Cart *cart, int32_t sprite) {
    return (uint32_t)sprite < cart->flags.count ? cart->flags.bits[sprite] : 0;
}
