#include "workbench/unapplied.h"

#include "api/map_store.h"
#include "api/map_view.h"
#include "base/hash.h"
#include "base/text.h"

static void note_setting(Buffer *out, const Cart *cart, const char *name) {
    const CartFile *file = cart_file(cart, CART_INFO_FILE);
    TextLines lines = text_lines(file ? cart_file_text(file) : (Bytes){0});
    for (Bytes line; text_next_line(&lines, &line) && !bytes_find(line, name);) continue;
    buffer_format(out, CART_INFO_FILE ":%d: the new %s takes a restart\n", int_max(lines.number, 1),
                  name);
}

static void note_sheet(Buffer *out, const CartImage *before, const CartImage *after, int side) {
    if (!before || !after || before->image.height <= side) return;
    int old = before->image.width / side, new = after->image.width / side;
    if (old == new) return;
    buffer_format(out,
                  "%s: it is %d sprites wide now, not %d, so those below the first row "
                  "have new numbers\n",
                  after->file->name, new, old);
}

static uint64_t hash_name(uint64_t hash, const char *name) {
    return name ? hash_quickly(hash, name, strlen(name) + 1) : hash;
}

static uint64_t hash_properties(uint64_t hash, const Property *first) {
    for (const Property *each = first; each; each = each->next) {
        hash = hash_name(hash_number(hash, each->kind), each->name);
        if (each->kind == PROPERTY_TEXT) {
            hash = hash_name(hash, each->text);
        } else if (each->kind == PROPERTY_LIST || each->kind == PROPERTY_TABLE) {
            hash = hash_number(hash, hash_properties(HASH_START, each->members));
        } else {
            hash = hash_quickly(hash, &each->number, sizeof each->number);
        }
    }
    return hash;
}

/* Of all that mapObjects tells of a layer's objects. */
static uint64_t hash_objects(uint64_t hash, const MapLayer *layer) {
    for (const Entity *each = layer->objects; each; each = each->next) {
        const char *names[] = {each->name, each->type, each->shape, layer->name};
        double box[] = {each->x + layer->look.offset_x, each->y + layer->look.offset_y, each->width,
                        each->height, each->degrees};
        for (size_t i = 0; i < COUNT_OF(names); i++) hash = hash_name(hash, names[i]);
        hash = hash_number(hash_quickly(hash, box, sizeof box), (uint64_t)each->tile);
        hash = hash_number(hash, each->visible && layer->look.visible);
        hash = hash_properties(hash, each->details);
        for (size_t i = 0; i < COUNT_OF(each->properties); i++)
            hash = hash_properties(hash, each->properties[i]);
    }
    return hash;
}

/* Of the tiles or the objects in a set, under the names of a view's level and layer. */
static uint64_t hash_part(const MapSet *set, const MapView *view, MapPart part) {
    uint64_t hash = HASH_START;
    for (int i = 0; i < mapset_level_count(set); i++) {
        const Level *level = mapset_level(set, i);
        if (strcmp(level->name, view->level->name) != 0) continue;
        for (int j = 0, end = view->named ? 0 : level->layer_count; j < level->layer_count; j++) {
            const MapLayer *layer = &level->layers[j];
            if (view->named && strcmp(layer->name, view->named->name) == 0) end = layer->end;
            if (j < end && part == MAP_OBJECTS) hash = hash_objects(hash, layer);
            if (j < end && part == MAP_TILES && layer->cells.tiles)
                hash = hash_number(hash, layer->hash);
        }
    }
    return hash;
}

/* Whether that part differs in any level, group or layer where init used it. */
static bool init_misses(const Script *script, const CartMapSet *before, const MapSet *after,
                        MapPart part) {
    for (int i = 0; i < mapset_level_count(before->set); i++) {
        const Level *level = mapset_level(before->set, i);
        for (int j = NO_LAYER; j < level->layer_count; j++) {
            MapView view = {NULL, before, level, j == NO_LAYER ? NULL : &level->layers[j], j};
            if (map_view_used_by_init(script, &view, part) &&
                hash_part(before->set, &view, part) != hash_part(after, &view, part))
                return true;
        }
    }
    return false;
}

#define NEW_TILES "%s: the new tiles are there, but init uses the map and does not run again\n"
#define NEW_OBJECTS "%s: the objects have changed, but init reads them and does not run again\n"

static void note_maps(Buffer *out, const Script *script, const Cart *first, const Cart *cart) {
    for (size_t i = 0; i < cart->map_count; i++) {
        const CartMap *after = &cart->maps[i], *before = cart_map(first, after->name);
        if (!before || before->hash == after->hash) continue;
        MapObject copy = {before->map, before->hash};
        if (map_view_used_by_init(script, &(MapView){&copy.map}, MAP_TILES))
            buffer_format(out, NEW_TILES, after->file->name);
    }
    for (size_t i = 0; i < cart->map_set_count; i++) {
        const char *rest;
        const CartMapSet *after = &cart->map_sets[i],
                         *before = cart_map_set(first, after->name, &rest);
        if (!before || before->hash == after->hash) continue;
        if (init_misses(script, before, after->set, MAP_TILES))
            buffer_format(out, NEW_TILES, after->set->file);
        if (init_misses(script, before, after->set, MAP_OBJECTS))
            buffer_format(out, NEW_OBJECTS, after->set->file);
    }
}

void unapplied_list(const Game *game, const Cart *first, const Cart *cart, const CartInfo *info,
                    Buffer *out) {
    if (info->height != game->info.height) note_setting(out, cart, "height");
    if (strcmp(info->title, game->info.title) != 0) note_setting(out, cart, "title");
    if (strcmp(info->id, game->info.id) != 0) note_setting(out, cart, "id");
    if (info->limits.memory_mib != game->info.limits.memory_mib) note_setting(out, cart, "memory");
    if (info->limits.frame_seconds != game->info.limits.frame_seconds)
        note_setting(out, cart, "frameLimit");
    note_sheet(out, cart_image(first, CART_SHEET), cart_image(cart, CART_SHEET), cart->tile_size);
    note_maps(out, &console_machine(game->console)->script, first, cart);
}
