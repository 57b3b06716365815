/* The pictures of layered maps, each in every tint that it is drawn in. They are listed before the
 * palette is chosen, since they may have a say in it, and get their pixels after. */
#include "cart/internal.h"

#include "base/memory.h"

#include <stdlib.h>

enum { MAX_ARTS = 8192 };

static bool cart_art_equal(const CartArt *a, const CartArt *b) {
    return map_pictures_equal(&a->picture, &b->picture) && a->translucent == b->translucent &&
           memcmp(&a->tint, &b->tint, sizeof a->tint) == 0;
}

/* The index among the cart's art of a picture in a tint, which is added if it is new. */
static int want_art(Cart *cart, const MapSet *set, int picture, int tint) {
    CartArt wanted = {*mapset_picture(set, picture), ITEMS_OF(set->tints, Rgb)[tint],
                      set->translucent};
    int count = ITEM_COUNT(cart->map_art, CartArt);
    for (int i = 0; i < count; i++) {
        if (cart_art_equal(ITEMS_OF(cart->map_art, CartArt) + i, &wanted)) return i;
    }
    if (count == MAX_ARTS) return NO_PICTURE;
    wanted.picture.file = cart_file(cart, wanted.picture.file)->name; /* which outlasts the set */
    buffer_append(&cart->map_art, &wanted, sizeof wanted);
    return count;
}

/* For each tint, whether each picture is drawn in it. A tile may be put in any layer of tiles. */
static bool *find_uses(const MapSet *set) {
    int pictures = mapset_picture_count(set), tints = ITEM_COUNT(set->tints, Rgb);
    bool *uses = memory_alloc((size_t)tints * (size_t)pictures + 1, sizeof *uses);
    for (int i = 0; i < mapset_all_tiles(set).count; i++) {
        int picture = mapset_tile(set, mapset_all_tiles(set), i)->picture;
        if (picture != NO_PICTURE) uses[picture] = true;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < mapset_level_count(set); i++) {
            const Level *level = mapset_level(set, i);
            for (const MapLayer *layer = level->layers; layer < level->layers + level->layer_count;
                 layer++) {
                bool *own = uses + layer->tint * pictures;
                if (pass == 0 && layer->cells.tiles && layer->tint > 0)
                    memcpy(own, uses, (size_t)pictures);
                if (pass == 1 && layer->picture != NO_PICTURE) own[layer->picture] = true;
            }
        }
    }
    return uses;
}

bool map_art_list(Cart *cart, CartMapSet *asset, Error *error) {
    const MapSet *set = asset->set;
    int pictures = mapset_picture_count(set), count = ITEM_COUNT(set->tints, Rgb) * pictures;
    asset->art = memory_alloc((size_t)count + 1, sizeof(int));
    bool *uses = find_uses(set), fits = true;
    for (int i = 0; fits && i < count; i++) {
        asset->art[i] = uses[i] ? want_art(cart, set, i % pictures, i / pictures) : NO_PICTURE;
        fits = !uses[i] || asset->art[i] != NO_PICTURE;
    }
    free(uses);
    return fits || error_set(error, "%s: the cart's maps are over the limit of %d pictures",
                             set->file, MAX_ARTS);
}

bool cart_art_is_tinted(const CartArt *art) {
    return (art->tint.r & art->tint.g & art->tint.b) != UINT8_MAX;
}

static Rgba shown_color(const CartArt *art, Rgba color) {
    const MapPicture *picture = &art->picture;
    if (picture->keyed && memcmp(&color, &picture->key, sizeof(Rgb)) == 0) return (Rgba){0};
    return (Rgba){(uint8_t)blend_scale(color.r, art->tint.r),
                  (uint8_t)blend_scale(color.g, art->tint.g),
                  (uint8_t)blend_scale(color.b, art->tint.b), color.a};
}

/* An indexed picture stays indexed, and keeps its indices where the palette has its colours. */
bool map_art_picture(Builder *builder, const CartArt *art, Picture *picture, Error *error) {
    const MapPicture *wanted = &art->picture;
    const Picture *source = builder_picture(builder, cart_file(builder->cart, wanted->file), error);
    if (!source) return false;
    *picture = (Picture){wanted->width, wanted->height, source->color_count};
    for (int i = 0; i < PICTURE_COLORS_MAX; i++)
        picture->colors[i] = shown_color(art, source->colors[i]);
    size_t each = source->color_count > 0 ? 1 : sizeof(Rgba);
    uint8_t *to = picture->pixels =
        memory_alloc((size_t)wanted->width * (size_t)wanted->height, each);
    Box crop = wanted->crop;
    for (int y = 0; y < wanted->height; y++) {
        int from_y = crop.top + (2 * y + 1) * (crop.bottom - crop.top) / (2 * wanted->height);
        for (int x = 0; x < wanted->width; x++, to += each) {
            int from_x = crop.left + (2 * x + 1) * (crop.right - crop.left) / (2 * wanted->width);
            if (each == 1) {
                *to = source->pixels[from_y * source->width + from_x];
            } else {
                Rgba color = shown_color(art, picture_pixel(source, from_x, from_y));
                memcpy(to, &color, sizeof color);
            }
        }
    }
    return true;
}

static size_t soft_bytes(Image image) {
    return (size_t)soft_squares(image.width) * (size_t)soft_squares(image.height);
}

static void find_soft_pixels(const Picture *picture, MapArt *art) {
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            int alpha = picture_pixel(picture, x, y).a;
            if (alpha == 0 || alpha == ALPHA_FULL) continue;
            if (!art->soft) art->soft = memory_alloc(soft_bytes(art->image), sizeof *art->soft);
            art->soft[y / SOFT_SQUARE * soft_squares(picture->width) + x / SOFT_SQUARE] = true;
        }
    }
}

/* Keeps each pixel's true colour, for blending. Pixels under half opaque are drawn too, so they get
 * a palette index in place of TRANSPARENT, which colorSwap needs. */
static void keep_colors(const Picture *picture, const Palette *palette, MapArt *art) {
    art->colors = memory_alloc(image_area(art->image), sizeof *art->colors);
    Rgba last = {0};
    uint8_t index = 0;
    for (int at = 0; at < picture->width * picture->height; at++) {
        Rgba color = art->colors[at] =
            picture_pixel(picture, at % picture->width, at / picture->width);
        if (color.a == 0 || color.a >= ALPHA_HALF) continue;
        if (last.a == 0 || memcmp(&color, &last, sizeof(Rgb)) != 0)
            index = palette_nearest(palette, (Rgb){color.r, color.g, color.b});
        last = color;
        art->image.pixels[at] = index;
    }
}

static bool reuse_art(const Builder *builder, CartArt *asset) {
    if (!builder_keeps_palette(builder) ||
        !builder_is_unchanged(builder, cart_file(builder->cart, asset->picture.file))) {
        return false;
    }
    const Buffer *olds = &builder->previous->map_art;
    for (int i = 0; i < ITEM_COUNT(*olds, CartArt); i++) {
        const CartArt *old = ITEMS_OF(*olds, CartArt) + i;
        if (!old->art.image.pixels || !cart_art_equal(old, asset)) continue;
        MapArt art = old->art;
        art.image.pixels =
            memory_copy(art.image.pixels, image_bytes(art.image.width, art.image.height));
        if (art.colors) art.colors = memory_copy(art.colors, image_area(art.image) * sizeof(Rgba));
        if (art.soft) art.soft = memory_copy(art.soft, soft_bytes(art.image));
        asset->art = art;
        asset->misfits = old->misfits;
        return true;
    }
    return false;
}

static void free_art(CartArt *asset) {
    free(asset->art.image.pixels);
    free(asset->art.colors);
    free(asset->art.soft);
    asset->art = (MapArt){0};
}

static bool make_art(Builder *builder, const CartFile *user, CartArt *asset, Error *error) {
    const Palette *palette = &builder->cart->palette;
    MapArt *art = &asset->art;
    if (!reuse_art(builder, asset)) {
        Picture picture;
        if (!map_art_picture(builder, asset, &picture, error)) return false;
        art->image = picture_to_image(&picture, palette, &asset->misfits);
        find_soft_pixels(&picture, art);
        if (art->soft || asset->translucent) keep_colors(&picture, palette, art);
        free(picture.pixels);
    }
    size_t each = 1 + (art->colors ? sizeof(Rgba) : 0);
    if (builder_charge(builder, user, image_area(art->image) * each, error)) return true;
    free_art(asset);
    return false;
}

bool map_art_load(Builder *builder, const CartFile *file, CartMapSet *asset, Error *error) {
    Cart *cart = builder->cart;
    if (asset->set->warning) asset->warning = memory_copy_text(asset->set->warning);
    int count = ITEM_COUNT(asset->set->tints, Rgb) * mapset_picture_count(asset->set);
    asset->layer_art = memory_alloc((size_t)count + 1, sizeof(MapArt *));
    for (int i = 0; i < count; i++) {
        if (asset->art[i] == NO_PICTURE) continue;
        CartArt *art = ITEMS_OF(cart->map_art, CartArt) + asset->art[i];
        if (!art->art.image.pixels && !make_art(builder, file, art, error)) return false;
        asset->layer_art[i] = &art->art;
        /* A PNG has had its warning as an image. */
        if (!asset->warning && !cart_art_is_tinted(art) &&
            cart_role(art->picture.file) != ROLE_IMAGE)
            asset->warning = misfit_warning(cart, art->picture.file, &art->misfits);
    }
    asset->corners = mapset_corners(asset->set, asset->layer_art);
    return true;
}

void map_art_free(Cart *cart) {
    for (int i = 0; i < ITEM_COUNT(cart->map_art, CartArt); i++)
        free_art(ITEMS_OF(cart->map_art, CartArt) + i);
    buffer_free(&cart->map_art);
}
