/* From a cart's files to its assets. The palette comes first, since images depend on it. */
#include "cart/cart.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "cart/samples.h"
#include "formats/cart_names.h"
#include "formats/map_file.h"
#include "formats/mentions.h"
#include "formats/palette_file.h"
#include "formats/png.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Cart *cart;
    const Cart *previous;
    bool *mentioned; /* for each of the cart's files */
} Builder;

static char *without_ending(const char *name) {
    return memory_copy(name, (size_t)(strrchr(name, '.') - name));
}

static bool decode(const CartFile *file, Picture *picture, Error *error) {
    return png_decode(buffer_bytes(&file->data), picture, error) ||
           error_set(error, "%s: %s", file->name, error->message);
}

static bool is_sprite_sheet(const char *name) {
    return strlen(name) == strlen("sprites.png") && text_starts_with(name, "sprites") &&
           cart_role(name) == ROLE_IMAGE;
}

/* A .hex file wins over a .gpl, which wins over the sprite sheet's own colours. */
static const CartFile *palette_source(const CartFiles *files) {
    const CartFile *source = NULL;
    for (size_t i = 0; i < files->count; i++) {
        const CartFile *file = &files->items[i];
        if (cart_role(file->name) == ROLE_PALETTE) {
            if (text_ends_with(file->name, ".hex")) return file;
            source = file;
        } else if (!source && is_sprite_sheet(file->name)) {
            source = file;
        }
    }
    return source;
}

static bool same_file(const CartFile *a, const CartFile *b) {
    return a && b && !strcmp(a->name, b->name) &&
           bytes_equal(buffer_bytes(&a->data), buffer_bytes(&b->data));
}

static bool load_palette(Builder *builder, Error *error) {
    Cart *cart = builder->cart;
    const Cart *previous = builder->previous;
    const CartFile *source = palette_source(&cart->files);
    cart->palette = palette_default();
    if (!source) return true;
    if (previous && same_file(source, palette_source(&previous->files))) {
        cart->palette = previous->palette;
        return true;
    }
    if (cart_role(source->name) == ROLE_PALETTE) {
        return palette_file_parse(source->name, cart_file_text(source), &cart->palette, error);
    }
    Picture picture;
    if (!decode(source, &picture, error)) return false;
    if (picture.color_count > 0) cart->palette = picture_palette(&picture);
    free(picture.pixels);
    return true;
}

static bool charge(Builder *builder, const CartFile *file, size_t bytes, Error *error) {
    builder->cart->asset_bytes += bytes;
    return builder->cart->asset_bytes <= MAX_ASSET_BYTES ||
           error_set(error, "%s: the cart's images and maps are over the limit of %zu MiB decoded",
                     file->name, MAX_ASSET_BYTES / MIB);
}

static bool reuse_image(const Builder *builder, CartImage *asset) {
    const Cart *previous = builder->previous;
    const CartImage *old = previous ? cart_image(previous, asset->name) : NULL;
    if (!old || !same_file(old->file, asset->file) ||
        memcmp(&previous->palette, &builder->cart->palette, sizeof(Palette)) != 0) {
        return false;
    }
    asset->image = old->image;
    asset->image.pixels =
        memory_copy(old->image.pixels, image_bytes(old->image.width, old->image.height));
    asset->hash = old->hash;
    asset->misfits = old->misfits;
    return true;
}

static bool load_image(Builder *builder, const CartFile *file, Error *error) {
    Cart *cart = builder->cart;
    CartImage *asset = &cart->images[cart->image_count++];
    *asset = (CartImage){.name = without_ending(file->name), .file = file};
    if (!reuse_image(builder, asset)) {
        Picture picture;
        if (!decode(file, &picture, error)) return false;
        asset->image = picture_to_image(&picture, &cart->palette, &asset->misfits);
        free(picture.pixels);
        asset->hash = image_hash(asset->image);
    }
    const Misfits *misfits = &asset->misfits;
    if (misfits->count > 0) {
        buffer_format(&cart->warnings,
                      "%s: %zu %s not in the palette and took the nearest colour (the first is "
                      "#%02x%02x%02x at %d,%d)\n",
                      file->name, misfits->count, misfits->count == 1 ? "pixel is" : "pixels are",
                      misfits->color.r, misfits->color.g, misfits->color.b, misfits->x, misfits->y);
    }
    cart->hash = hash_number(cart->hash, asset->hash);
    return charge(builder, file, image_area(asset->image), error);
}

static bool reuse_map(const Builder *builder, CartMap *asset) {
    const Cart *previous = builder->previous;
    const CartMap *old = previous ? cart_map(previous, asset->name) : NULL;
    if (!old || !same_file(old->file, asset->file)) return false;
    asset->map = old->map;
    asset->map.tiles = memory_copy(old->map.tiles, tilemap_area(old->map) * sizeof *old->map.tiles);
    asset->hash = old->hash;
    return true;
}

static bool load_map(Builder *builder, const CartFile *file, Error *error) {
    Cart *cart = builder->cart;
    CartMap *asset = &cart->maps[cart->map_count++];
    *asset = (CartMap){.name = without_ending(file->name), .file = file};
    if (!reuse_map(builder, asset)) {
        if (!map_file_parse(file->name, cart_file_text(file), &asset->map, error)) return false;
        asset->hash = tilemap_hash(asset->map);
    }
    cart->hash = hash_number(cart->hash, asset->hash);
    return charge(builder, file, tilemap_area(asset->map) * sizeof *asset->map.tiles, error);
}

static uint64_t hash_text(uint64_t hash, Bytes text) {
    TextLines lines = text_lines(text);
    for (Bytes line; text_next_line(&lines, &line);) {
        hash = hash_bytes(hash_number(hash, line.size), line.data, line.size);
    }
    return hash_number(hash, (uint64_t)lines.number);
}

static bool load_file(Builder *builder, const CartFile *file, Error *error) {
    Cart *cart = builder->cart;
    CartRole role = cart_role(file->name);
    if (role == ROLE_NONE || role == ROLE_TEST || role == ROLE_PALETTE) return true;
    if (cart_role_is_optional(role)) return true;
    const char *name = strcmp(file->name, cart->main) == 0 ? CART_MAIN_FILE : file->name;
    cart->hash = hash_bytes(cart->hash, name, strlen(name) + 1);
    if (role == ROLE_IMAGE) return load_image(builder, file, error);
    if (role == ROLE_MAP) return load_map(builder, file, error);

    Bytes text = cart_file_text(file);
    cart->hash = hash_text(cart->hash, text);
    if (role == ROLE_SOUND) return sound_bank_add(cart->sounds, file->name, text, error);
    if (role != ROLE_FLAGS) return true;
    free(cart->flags.bits);
    return tile_flags_parse(file->name, text, &cart->flags, error);
}

static bool is_mentioned(const Builder *builder, const CartFile *file) {
    return builder->mentioned[file - builder->cart->files.items];
}

/* Keeps why an optional file could not be decoded, for when the cart uses it. False if the file was
 * good until this edit and may be in use: the edit is then refused, and the old asset stays. */
static bool cart_set_aside(Builder *builder, const CartFile *file, const Error *why) {
    const Cart *previous = builder->previous;
    bool was_good = previous && cart_file(previous, file->name);
    Bytes rest = was_good ? buffer_bytes(&previous->files.problems) : (Bytes){0};
    for (const char *name, *old; cart_files_next_problem(&rest, &name, &old);)
        was_good &= strcmp(name, file->name) != 0;
    if (was_good && is_mentioned(builder, file)) return false;
    cart_files_note_problem(&builder->cart->files, file->name, why);
    return true;
}

static bool load_optional(Builder *builder, const CartFile *file, Error *error) {
    Cart *cart = builder->cart;
    CartRole role = cart_role(file->name);
    if (!cart_role_is_optional(role)) return true;
    if (is_mentioned(builder, file)) {
        cart->hash = hash_bytes(cart->hash, file->name, strlen(file->name) + 1);
        cart->hash = role == ROLE_WORLD || role == ROLE_WORLD_PART
                         ? hash_text(cart->hash, cart_file_text(file))
                         : hash_bytes(cart->hash, file->data.data, file->data.size);
    }
    bool decoded = true;
    return decoded || cart_set_aside(builder, file, error);
}

static bool load_samples(Builder *builder, Error *error) {
    Cart *cart = builder->cart;
    for (size_t i = 0; i < cart->files.count; i++) {
        const CartFile *file = &cart->files.items[i];
        if (cart_role(file->name) != ROLE_SAMPLE) continue;
        if (!cart_load_sample(cart, file, builder->previous, error) &&
            !cart_set_aside(builder, file, error))
            return false;
    }
    cart_explain_missing_samples(cart);
    return true;
}

static bool load_all(Builder *builder, Error *error) {
    Cart *cart = builder->cart;
    if (!cart_file(cart, cart->main) || cart_role(cart->main) != ROLE_CODE) {
        return error_set(error, "%s: the cart has no main.lua", cart->name);
    }
    Error flaw;
    if (!cart_names_check_portable(&cart->files, &flaw)) {
        buffer_format(&cart->warnings, "%s\n", flaw.message);
    }
    if (!load_palette(builder, error) || !load_samples(builder, error)) return false;
    cart->hash =
        hash_bytes(HASH_START, cart->palette.colors, (size_t)cart->palette.count * sizeof(Rgb));
    for (size_t i = 0; i < cart->files.count; i++) {
        if (!load_file(builder, &cart->files.items[i], error)) return false;
    }
    cart->plain_hash = cart->hash;
    for (size_t i = 0; i < cart->files.count; i++) {
        if (!load_optional(builder, &cart->files.items[i], error)) return false;
    }
    return true;
}

Cart *cart_create(CartFiles *files, const char *name, const char *main) {
    Cart *cart = memory_alloc(1, sizeof *cart);
    *cart = (Cart){
        .references = 1,
        .name = memory_copy_text(name),
        .main = memory_copy_text(main),
        .files = *files,
        .images = memory_alloc(files->count + 1, sizeof(CartImage)),
        .maps = memory_alloc(files->count + 1, sizeof(CartMap)),
        .sounds = sound_bank_create(),
    };
    *files = (CartFiles){0};
    return cart;
}

bool cart_decode(Cart *cart, CartStyle style, const Cart *previous, Error *error) {
    cart->tile_size = style.tile_size ? style.tile_size : TILE_SIZE;
    Builder builder = {cart, previous, cart_files_mentioned(&cart->files)};
    bool decoded = load_all(&builder, error);
    free(builder.mentioned);
    return decoded;
}
