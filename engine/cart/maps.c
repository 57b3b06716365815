/* A cart's maps: its CSV files, and its sets of layered maps. */
#include "cart/internal.h"

#include "base/limits.h"
#include "base/memory.h"
#include "formats/map_file.h"
#include "formats/maps/read.h"

#include <stdlib.h>

/* More than a cart can hold, since a large picture may be decoded more than once. */
#define MAX_MEASURED_PIXELS (4 * MAX_ASSET_BYTES)

/* Replays hold it, so unlike tilemap_hash it must never change. */
static uint64_t hash_for_replays(TileMap map) {
    uint64_t hash = hash_number(HASH_START, (uint64_t)map.cols);
    for (size_t i = 0; i < tilemap_area(map); i++) hash = hash_number(hash, (uint64_t)map.tiles[i]);
    return hash;
}

bool load_map(Builder *builder, const CartFile *file, Error *error) {
    Cart *cart = builder->cart;
    CartMap *asset = &cart->maps[cart->map_count++];
    *asset = (CartMap){.name = name_without_ending(file->name), .file = file};
    const CartMap *old =
        builder_is_unchanged(builder, file) ? cart_map(builder->previous, asset->name) : NULL;
    if (old && strcmp(old->file->name, file->name) == 0) {
        asset->map = old->map;
        asset->map.tiles =
            memory_copy(old->map.tiles, tilemap_area(old->map) * sizeof *old->map.tiles);
        asset->hash = old->hash;
        asset->replay_hash = old->replay_hash;
    } else if (map_file_parse(file->name, cart_file_text(file), &asset->map, error)) {
        asset->hash = tilemap_hash(asset->map);
        asset->replay_hash = hash_for_replays(asset->map);
    } else {
        if (!cart_is_data(file->name)) return false;
        /* It is a table of something else, and at fault only if the cart takes it for a map. */
        cart_files_note_problem(&cart->files, file->name, error);
        free(cart->maps[--cart->map_count].name);
        cart_hash_text(cart, file);
        return true;
    }
    cart->hash = hash_number(cart->hash, asset->replay_hash);
    return builder_charge(builder, file, tilemap_area(asset->map) * sizeof *asset->map.tiles,
                          error);
}

/* ---- Sets ---- */

static CartMapSet *set_of_file(const Cart *cart, const char *file) {
    for (size_t i = 0; i < cart->map_set_count; i++) {
        if (strcmp(cart->map_sets[i].set->file, file) == 0) return &cart->map_sets[i];
    }
    return NULL;
}

static const CartMapSet *reusable_set(const Builder *builder, const CartFile *file) {
    const CartMapSet *old = builder->previous ? set_of_file(builder->previous, file->name) : NULL;
    for (int i = 0; old && i < ITEM_COUNT(old->set->sources, const char *); i++) {
        const CartFile *source =
            cart_file(builder->cart, ITEMS_OF(old->set->sources, const char *)[i]);
        if (!source || !builder_is_unchanged(builder, source)) return NULL;
    }
    return old;
}

static uint64_t hash_sources(const Cart *cart, const MapSet *set) {
    uint64_t hash = HASH_START;
    for (int i = 0; i < ITEM_COUNT(set->sources, const char *); i++) {
        const CartFile *file = cart_file(cart, ITEMS_OF(set->sources, const char *)[i]);
        CartRole role = cart_role(file->name);
        if (role != ROLE_IMAGE && role != ROLE_ANIMATION)
            hash = hash_quickly(hash, file->data.data, file->data.size);
    }
    return hash;
}

static bool measure(void *user, const CartFile *file, int *width, int *height, Error *error) {
    Builder *builder = user;
    bool known = builder->pictures[file - builder->cart->files.items];
    if (!known && builder->measured_pixels > MAX_MEASURED_PIXELS)
        return error_set(error, "the maps' pictures are over the limit of %zu MiB decoded",
                         MAX_ASSET_BYTES / MIB);
    const Picture *picture = builder_picture(builder, file, error);
    if (!picture) return false;
    if (!known) builder->measured_pixels += (size_t)picture->width * (size_t)picture->height;
    *width = picture->width;
    *height = picture->height;
    return true;
}

static void free_set(CartMapSet *asset) {
    mapset_release(asset->set);
    free(asset->name);
    free(asset->art);
    free(asset->layer_art);
    free(asset->corners);
    free(asset->warning);
}

/* Returns false, so that a loader that fails can end with it. */
static bool drop_set(Cart *cart, CartMapSet *asset) {
    free_set(asset);
    size_t after = (size_t)(cart->map_sets + --cart->map_set_count - asset);
    memmove(asset, asset + 1, after * sizeof *asset);
    return false;
}

bool load_map_set(Builder *builder, const CartFile *file, Error *error) {
    if (!builder_wants(builder, file)) return true;
    Cart *cart = builder->cart;
    MapSetHooks hooks = {&cart->files, MAX_ASSET_BYTES - builder->optional_bytes, measure, builder};
    const CartMapSet *old = reusable_set(builder, file);
    MapSet *set = old ? mapset_retain(old->set) : mapset_read(file->name, &hooks, error);
    if (!set) return false;
    CartMapSet *asset = &cart->map_sets[cart->map_set_count++];
    *asset = (CartMapSet){builder_asset_name(builder, file), set,
                          old ? old->hash : hash_sources(cart, set)};
    return (map_art_list(cart, asset, error) &&
            builder_charge(builder, file, mapset_bytes(set), error)) ||
           drop_set(cart, asset);
}

bool load_map_art(Builder *builder, const CartFile *file, Error *error) {
    CartMapSet *asset = set_of_file(builder->cart, file->name);
    return !asset || map_art_load(builder, file, asset, error) || drop_set(builder->cart, asset);
}

void cart_free_maps(Cart *cart) {
    for (size_t i = 0; i < cart->map_count; i++) {
        free(cart->maps[i].name);
        free(cart->maps[i].map.tiles);
    }
    for (size_t i = 0; i < cart->map_set_count; i++) free_set(&cart->map_sets[i]);

    free(cart->maps);
    free(cart->map_sets);
    map_art_free(cart);
}
