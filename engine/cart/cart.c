#include "cart/internal.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

Cart *cart_retain(const Cart *cart) {
    Cart *shared = (Cart *)cart; /* the count is the one thing about a cart that changes */
    shared->references++;
    return shared;
}

void cart_release(Cart *cart) {
    if (!cart || --cart->references > 0) return;
    cart_free_images(cart, 0);
    free(cart->images);
    cart_free_maps(cart);
    free(cart->flags.bits);
    sound_bank_destroy(cart->sounds);
    cart_files_free(&cart->files);
    buffer_free(&cart->warnings);
    memo_destroy(cart->memo);
    free(cart->info);
    free(cart->name);
    free(cart->main);
    free(cart);
}

const CartFile *cart_file(const Cart *cart, const char *name) {
    return cart_files_find(&cart->files, name);
}

static bool names_asset(const char *name, const char *asset, const char *ending) {
    size_t size = strlen(asset);
    return strncmp(name, asset, size) == 0 &&
           (name[size] == '\0' || text_is_word(bytes_of(name + size), ending));
}

const CartImage *cart_image(const Cart *cart, const char *name) {
    for (size_t i = 0; i < cart->image_count; i++) {
        const CartImage *asset = &cart->images[i];
        if (!asset->animation && names_asset(name, asset->name, ".png")) return asset;
        if (!asset->animation) continue;
        if (!strcmp(name, asset->name) || !strcmp(name, asset->file->name)) return asset;
        i += (size_t)asset->animation->frame_count - 1;
    }
    return NULL;
}

static bool starts_with_name(const char *text, const char *name, const char **rest) {
    size_t size = strlen(name);
    if (strncmp(text, name, size) != 0 || (text[size] && text[size] != ':')) return false;
    *rest = text[size] ? text + size + 1 : NULL;
    return true;
}

const CartMapSet *cart_map_set(const Cart *cart, const char *name, const char **rest) {
    for (const CartMapSet *asset = cart->map_sets; asset < cart->map_sets + cart->map_set_count;
         asset++) {
        if (starts_with_name(name, asset->name, rest) ||
            starts_with_name(name, asset->set->file, rest))
            return asset;
    }
    return NULL;
}

const CartMap *cart_map(const Cart *cart, const char *name) {
    for (size_t i = 0; i < cart->map_count; i++) {
        if (names_asset(name, cart->maps[i].name, ".csv")) return &cart->maps[i];
    }
    return NULL;
}

bool cart_code_holds(const Cart *cart, const char *text) {
    for (const CartFile *file = cart->files.items; file < cart->files.items + cart->files.count;
         file++) {
        if (cart_role(file->name) == ROLE_CODE && bytes_find(cart_file_text(file), text))
            return true;
    }
    return false;
}

void cart_hold(Cart **slot, const Cart *cart) {
    Cart *old = *slot;
    *slot = cart ? cart_retain(cart) : NULL;
    cart_release(old);
}
