/* From a cart's files to its assets. The palette comes first, since images depend on it. */
#include "cart/internal.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/cart_names.h"
#include "formats/mentions.h"

#include <stdlib.h>
#include <string.h>

char *name_without_ending(const char *name) {
    return memory_copy(name, (size_t)(strrchr(name, '.') - name));
}

bool builder_is_unchanged(const Builder *builder, const CartFile *file) {
    const CartFile *old = builder->previous ? cart_file(builder->previous, file->name) : NULL;
    return old && bytes_equal(buffer_bytes(&old->data), buffer_bytes(&file->data));
}

bool builder_keeps_palette(const Builder *builder) {
    return builder->previous &&
           memcmp(&builder->previous->palette, &builder->cart->palette, sizeof(Palette)) == 0;
}

bool builder_charge(Builder *builder, const CartFile *file, size_t bytes, Error *error) {
    bool optional = cart_role_is_optional(cart_role(file->name));
    size_t *spent = optional ? &builder->optional_bytes : &builder->cart->asset_bytes;
    if (bytes > MAX_ASSET_BYTES - *spent) {
        return error_set(
            error, "%s: the cart's %s are over the limit of %zu MiB decoded", file->name,
            optional ? "Tiled, LDtk and Aseprite files" : "images and maps", MAX_ASSET_BYTES / MIB);
    }
    *spent += bytes;
    return true;
}

static bool is_mentioned(const Builder *builder, const CartFile *file) {
    return builder->mentioned[file - builder->cart->files.items];
}

static bool gives_way(const Builder *builder, const CartFile *file) {
    return cart_files_winner(&builder->cart->files, file) != file;
}

bool builder_wants(const Builder *builder, const CartFile *file) {
    return is_mentioned(builder, file) || !gives_way(builder, file);
}

char *builder_asset_name(const Builder *builder, const CartFile *file) {
    return gives_way(builder, file) ? memory_copy_text(file->name)
                                    : name_without_ending(file->name);
}

static uint64_t hash_text(uint64_t hash, Bytes text) {
    TextLines lines = text_lines(text);
    for (Bytes line; text_next_line(&lines, &line);) {
        hash = hash_bytes(hash_number(hash, line.size), line.data, line.size);
    }
    return hash_number(hash, (uint64_t)lines.number);
}

/* Replays hold the result, so the method stays. It is slow enough to be worth remembering. */
void cart_hash_text(Cart *cart, const CartFile *file) {
    uint64_t key = cart->memo ? hash_number(memo_key(file), cart->hash) : 0;
    Bytes known = memo_use(cart->memo, key);
    if (known.data) {
        memcpy(&cart->hash, known.data, sizeof cart->hash);
    } else {
        cart->hash = hash_text(cart->hash, cart_file_text(file));
        memo_add(cart->memo, key, (Bytes){(const uint8_t *)&cart->hash, sizeof cart->hash});
    }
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
    cart_hash_text(cart, file);
    if (role == ROLE_SOUND)
        return builder->keeps_sounds || sound_bank_add(cart->sounds, file->name, text, error);
    if (role != ROLE_FLAGS) return true;
    free(cart->flags.bits);
    return tile_flags_parse(file->name, text, &cart->flags, error);
}

bool builder_set_aside(Builder *builder, const CartFile *file, const Error *why) {
    const Cart *previous = builder->previous;
    bool was_good = previous && cart_file(previous, file->name) &&
                    !cart_files_problem_of(&previous->files, file->name);
    if (was_good && is_mentioned(builder, file)) return false;
    cart_files_note_problem(&builder->cart->files, file->name, why);
    return true;
}

typedef bool Loader(Builder *builder, const CartFile *file, Error *error);

/* Loads the files of one role. Those that the cart mentions come first, so that unused ones cannot
 * use up the limit on decoded bytes. */
static bool load_optional(Builder *builder, CartRole role, Loader *load, Error *error) {
    const CartFiles *files = &builder->cart->files;
    for (int mentioned = true; mentioned >= false; mentioned--) {
        for (const CartFile *file = files->items; file < files->items + files->count; file++) {
            if (is_mentioned(builder, file) != mentioned || cart_role(file->name) != role) continue;
            if (!load(builder, file, error) && !builder_set_aside(builder, file, error))
                return false;
        }
    }
    return true;
}

static void hash_optional(const Builder *builder, const CartFile *file) {
    Cart *cart = builder->cart;
    CartRole role = cart_role(file->name);
    if (!cart_role_is_optional(role) || !is_mentioned(builder, file)) return;
    cart->hash = hash_bytes(cart->hash, file->name, strlen(file->name) + 1);
    if (role == ROLE_MAP_SET || role == ROLE_MAP_PART || role == ROLE_FRAMES) {
        cart_hash_text(cart, file);
    } else {
        cart->hash = hash_bytes(cart->hash, file->data.data, file->data.size);
    }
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
    if (!load_optional(builder, ROLE_MAP_SET, load_map_set, error) ||
        !load_palette(builder, error) || !load_optional(builder, ROLE_SAMPLE, load_sample, error)) {
        return false;
    }
    cart_explain_missing_samples(cart);
    builder_keep_sounds(builder);
    cart->hash =
        hash_bytes(HASH_START, cart->palette.colors, (size_t)cart->palette.count * sizeof(Rgb));
    for (size_t i = 0; i < cart->files.count; i++) {
        if (!load_file(builder, &cart->files.items[i], error)) return false;
    }
    builder_remember_sounds(builder);
    cart->plain_hash = cart->hash;
    for (size_t i = 0; i < cart->files.count; i++) hash_optional(builder, &cart->files.items[i]);
    if (!load_optional(builder, ROLE_MAP_SET, load_map_art, error) ||
        !load_optional(builder, ROLE_ANIMATION, load_animation, error) ||
        !load_optional(builder, ROLE_FRAMES, load_frames_file, error)) {
        return false;
    }
    give_advice(cart);
    return true;
}

Cart *cart_create(CartFiles *files, const char *name, const char *main) {
    Cart *cart = memory_alloc(1, sizeof *cart);
    *cart = (Cart){
        .references = 1,
        .name = memory_copy_text(name),
        .main = memory_copy_text(main),
        .files = *files,
        .images = memory_alloc(1, sizeof(CartImage)),
        .map_sets = memory_alloc(files->optional_count + 1, sizeof(CartMapSet)),
        .maps = memory_alloc(files->count + 1, sizeof(CartMap)),
        .sounds = sound_bank_create(),
    };
    *files = (CartFiles){0};
    return cart;
}

bool cart_decode(Cart *cart, CartStyle style, const Cart *previous, Error *error) {
    cart->tile_size = style.tile_size ? style.tile_size : TILE_SIZE;
    Builder builder = {cart, previous, cart_files_mentioned(&cart->files),
                       memory_alloc(cart->files.count + 1, sizeof(Picture *))};
    cart->style = style;
    bool decoded = load_all(&builder, error);
    builder_forget_pictures(&builder);
    free(builder.pictures);
    free(builder.mentioned);
    return decoded;
}
