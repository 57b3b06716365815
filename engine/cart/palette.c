/* Where a cart's palette comes from: its pictures if cart.lua says so, or else a palette file, or
 * else its sheet. */
#include "cart/internal.h"

#include "base/text.h"
#include "formats/census.h"
#include "formats/palette_file.h"

#include <stdlib.h>

/* A .hex file wins over a .gpl. */
static const CartFile *palette_file(const CartFiles *files) {
    const CartFile *found = NULL;
    for (const CartFile *file = files->items; file < files->items + files->count; file++) {
        if (cart_role(file->name) != ROLE_PALETTE) continue;
        if (text_ends_with(file->name, ".hex")) return file;
        found = file;
    }
    return found;
}

static const CartFile *sheet_file(const CartFiles *files) {
    for (const CartFile *file = files->items; file < files->items + files->count; file++) {
        if (cart_name_means(bytes_of(CART_SHEET), file->name, IMAGE_ENDINGS))
            return cart_files_winner(files, file);
    }
    return NULL;
}

/* An Aseprite file in true colour has a palette too, which counts if the art keeps to it. */
static void take_aseprite_palette(const CartFile *file, const Picture *picture, Palette *palette) {
    Aseprite art;
    if (aseprite_open(buffer_bytes(&file->data), &art, &(Error){0})) {
        Palette own = aseprite_palette(&art);
        Misfits misfits;
        free(picture_to_image(picture, &own, &misfits).pixels);
        if (own.count > 0 && (misfits.count == 0 || art.pixel_bytes == 1)) *palette = own;
    }
    aseprite_close(&art);
}

static bool load_from_sheet(Builder *builder, Error *error) {
    Cart *cart = builder->cart;
    const Cart *previous = builder->previous;
    const CartFile *sheet = sheet_file(&cart->files);
    if (!sheet) return true;
    if (builder_is_unchanged(builder, sheet) && !previous->style.palette_from_images &&
        !palette_file(&previous->files) &&
        !strcmp(sheet_file(&previous->files)->name, sheet->name)) {
        cart->palette = previous->palette;
        return true;
    }
    const Picture *picture = builder_picture(builder, sheet, error);
    if (cart_role(sheet->name) == ROLE_ANIMATION) {
        if (picture) take_aseprite_palette(sheet, picture, &cart->palette);
        return true; /* what is wrong with it is noted when it is loaded */
    }
    if (picture && picture->color_count > 0) cart->palette = picture_palette(picture);
    return picture != NULL;
}

/* ---- From all the pictures. A file that cannot be read is reported when it is loaded. ---- */

static void count_file(Builder *builder, const CartFile *file, Census *census) {
    Error ignored;
    if (cart_role(file->name) == ROLE_IMAGE) {
        const Picture *picture = builder_picture(builder, file, &ignored);
        if (picture) census_add(census, picture);
    }
    if (cart_role(file->name) != ROLE_ANIMATION || !builder_wants(builder, file)) return;
    Aseprite art;
    Picture picture;
    int frames =
        aseprite_open(buffer_bytes(&file->data), &art, &ignored) ? art.animation.frame_count : 0;
    for (int i = 0;
         i < frames && !census_is_full(census) && aseprite_frame(&art, i, &picture, &ignored);
         i++) {
        census_add(census, &picture);
        free(picture.pixels);
    }
    aseprite_close(&art);
}

static bool bears_on_palette(const CartFile *file) {
    CartRole role = cart_role(file->name);
    return role == ROLE_IMAGE || role == ROLE_ANIMATION || role == ROLE_MAP_SET ||
           role == ROLE_MAP_PART;
}

static bool has_same_pictures(const Builder *builder) {
    const Cart *cart = builder->cart, *previous = builder->previous;
    if (!previous || !previous->style.palette_from_images) return false;
    size_t before = 0, now = 0;
    for (size_t i = 0; i < previous->files.count; i++)
        before += bears_on_palette(&previous->files.items[i]);
    for (const CartFile *file = cart->files.items; file < cart->files.items + cart->files.count;
         file++) {
        if (!bears_on_palette(file)) continue;
        /* One that gives way counts only while the code names it. */
        bool gives_way = cart_files_winner(&cart->files, file) != file;
        bool counted = cart_role(file->name) == ROLE_ANIMATION && cart_image(previous, file->name);
        if (gives_way && counted != builder_wants(builder, file)) return false;
        if (!builder_is_unchanged(builder, file)) return false;
        now++;
    }
    return now == before;
}

static void count_map_art(Builder *builder, bool (*counts)(const CartArt *), Census *census) {
    const Cart *cart = builder->cart;
    for (int i = 0; i < ITEM_COUNT(cart->map_art, CartArt) && !census_is_full(census); i++) {
        const CartArt *art = ITEMS_OF(cart->map_art, CartArt) + i;
        Picture picture;
        if (!counts(art) || !map_art_picture(builder, art, &picture, &(Error){0})) continue;
        census_add(census, &picture);
        free(picture.pixels);
    }
}

static bool is_keyed(const CartArt *art) {
    return art->picture.keyed;
}

static void count_pictures(Builder *builder) {
    Cart *cart = builder->cart;
    const CartFile *sheet = sheet_file(&cart->files);
    Census census = {0};
    count_map_art(builder, is_keyed, &census); /* first, so their transparent key is not colour 0 */
    if (sheet) count_file(builder, sheet, &census);
    for (const CartFile *file = cart->files.items; file < cart->files.items + cart->files.count;
         file++) {
        if (file != sheet && !census_is_full(&census)) count_file(builder, file, &census);
    }
    count_map_art(builder, cart_art_is_tinted, &census);
    cart->picture_colors = census_count(&census);
    if (cart->picture_colors > 0) cart->palette = census_palette(&census);
    census_free(&census);
}

static void load_from_pictures(Builder *builder) {
    Cart *cart = builder->cart;
    if (has_same_pictures(builder)) {
        cart->palette = builder->previous->palette;
        cart->picture_colors = builder->previous->picture_colors;
    } else {
        count_pictures(builder);
    }
    if (cart->picture_colors <= PALETTE_MAX) return;
    buffer_format(&cart->warnings,
                  CART_INFO_FILE ": the pictures have %s%d colours and a palette holds %d, so like "
                                 "colours were merged\n",
                  cart->picture_colors == CENSUS_MAX_COLORS ? "over " : "", cart->picture_colors,
                  PALETTE_MAX);
}

bool load_palette(Builder *builder, Error *error) {
    Cart *cart = builder->cart;
    const CartFile *file = palette_file(&cart->files);
    cart->palette = palette_default();
    if (cart->style.palette_from_images) {
        if (file) {
            buffer_format(&cart->warnings,
                          "%s: is ignored, as " CART_INFO_FILE " has palette = \"images\"\n",
                          file->name);
        }
        load_from_pictures(builder);
        return true;
    }
    if (!file) return load_from_sheet(builder, error);
    return palette_file_parse(file->name, cart_file_text(file), &cart->palette, &cart->warnings,
                              error);
}
