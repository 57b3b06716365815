#include "api/map_view.h"

#include "api/draw_args.h"
#include "api/map_store.h"
#include "script/hints.h"

/* Takes the level's name off the front of `rest`, with any colon after it. */
static const Level *take_level(lua_State *L, const MapSet *set, const char **rest) {
    if (!*rest || !*mapset_level(set, 0)->name) return mapset_level(set, 0);
    size_t size = strcspn(*rest, ":");
    for (int i = 0; i < mapset_level_count(set); i++) {
        const Level *level = mapset_level(set, i);
        if (strncmp(level->name, *rest, size) != 0 || level->name[size]) continue;
        *rest = (*rest)[size] ? *rest + size + 1 : NULL;
        return level;
    }
    char text[512];
    Note list = NOTE_IN(text);
    for (int i = 0; i < mapset_level_count(set); i++)
        note_listed_name(&list, i, bytes_of(mapset_level(set, i)->name));
    api_error(L, "%s has no level \"%.*s\" (it has %s)", set->file, (int)size, *rest, text);
}

static const MapLayer *find_layer(lua_State *L, const MapSet *set, const Level *level,
                                  const char *name) {
    for (int i = 0; i < level->layer_count; i++) {
        if (strcmp(level->layers[i].name, name) == 0) return &level->layers[i];
    }
    char text[512];
    Note list = NOTE_IN(text);
    for (int i = 0; i < level->layer_count; i++)
        note_listed_name(&list, i, bytes_of(level->layers[i].name));
    api_error(L, "%s has no layer \"%s\" (it has %s)", *level->name ? level->name : set->file, name,
              *text ? text : "none");
}

static LastMap find_layered(lua_State *L, const CartMapSet *asset, const char *rest) {
    if (asset->warning && script_first_time(L, bytes_of(asset->warning)))
        script_warn(L, "%s", asset->warning);
    const Level *level = take_level(L, asset->set, &rest);
    LastMap found = {.set = (int)(asset - script_of(L)->cart->map_sets),
                     .level = (int)(level - mapset_level(asset->set, 0)),
                     .layer = rest ? (int)(find_layer(L, asset->set, level, rest) - level->layers)
                                   : NO_LAYER};
    found.changed = maps_push_all(L) != 0;
    return found;
}

static inline MapView layered_view(lua_State *L, const LastMap *found) {
    const CartMapSet *asset = &script_of(L)->cart->map_sets[found->set];
    const Level *level = mapset_level(asset->set, found->level);
    MapView view = {NULL,
                    asset,
                    level,
                    .end = level->layer_count,
                    level->cols,
                    level->rows,
                    level->tile_width,
                    level->tile_height,
                    found->changed ? maps_push_all(L) : 0};
    if (found->layer == NO_LAYER) return view;
    const MapLayer *layer = view.named = &level->layers[found->layer];
    view.first = found->layer;
    view.end = layer->end;
    view.tile_width = layer->tile_width;
    view.tile_height = layer->tile_height;
    view.cols = layer->cells.tiles ? layer->cells.cols
                                   : (level->width + layer->tile_width - 1) / layer->tile_width;
    view.rows = layer->cells.tiles ? layer->cells.rows
                                   : (level->height + layer->tile_height - 1) / layer->tile_height;
    return view;
}

static MapView plain_view(lua_State *L, TileMap *map) {
    int side = script_of(L)->cart->tile_size;
    return (MapView){map, .cols = map->cols, .rows = map->rows, .tile_width = side,
                     .tile_height = side};
}

static _Noreturn void fail_to_find(lua_State *L, const char *name) {
    const Cart *cart = script_of(L)->cart;
    const char *file = lua_pushlstring(L, name, strcspn(name, ":"));
    if (strcmp(file, name) != 0 && cart_map(cart, file)) {
        api_error(L,
                  "the map \"%s\" is a CSV file, which has no layers; a .tmx, .tmj or .ldtk of "
                  "that name gives way to it, unless you give its ending",
                  file);
    }
    if (cart_image(cart, file)) {
        api_error(L, "the cart has no map \"%s\": for the picture, write image(\"%s\")", file,
                  file);
    }
    api_error(L, "the cart has no map \"%s\"%s", file,
              hints_push_likely_file(L, file, MAP_ENDINGS));
}

/* A CSV file or a map made by newMap hides a layered map of the same name. What is left of a CSV
 * map whose file has been deleted does not. */
static LastMap find_map(lua_State *L, const char *name) {
    const Cart *cart = script_of(L)->cart;
    const CartMap *file = cart_map(cart, name);
    if (!file) {
        int kept = maps_push_all(L);
        const MapObject *made = kept ? maps_find(L, kept, name) : NULL;
        bool stands = made && made->map.tiles;
        const char *rest;
        const CartMapSet *asset = stands && !made->hash ? NULL : cart_map_set(cart, name, &rest);
        if (asset) return find_layered(L, asset, rest);
        Bytes stem = {(const uint8_t *)name, strcspn(name, ":")};
        const char *problem =
            stands ? NULL : cart_files_asset_problem(&cart->files, stem, MAP_ENDINGS);
        if (problem) api_error(L, "%s", problem);
        if (!made && strcmp(name, CART_MAP) != 0) fail_to_find(L, name);
    }
    return (LastMap){.plain = &maps_push(L, name, file)->map};
}

MapView arg_map_view(lua_State *L, int index) {
    Machine *machine = machine_of(L);
    const TValue *given = arg_is_passed(L, index) ? &stack_arguments(L).begin[index - 1] : NULL;
    bool unnamed = !given || ttisnil(given);
    if (LIKELY(unnamed && machine->default_map)) return plain_view(L, machine->default_map);
    const char *name = unnamed             ? CART_MAP
                       : ttisstring(given) ? getstr(tsvalue(given))
                                           : arg_c_string(L, index);
    LastMap *last = &machine->last_map;
    if (!last->known || strcmp(name, last->name) != 0) {
        *last = find_map(L, name);
        last->known = strlen(name) < sizeof last->name;
        if (last->known) memcpy(last->name, name, strlen(name) + 1);
    }
    if (unnamed) machine->default_map = last->plain;
    return last->plain ? plain_view(L, last->plain) : layered_view(L, last);
}

LayerView map_view_layer(lua_State *L, const MapView *view, int index) {
    const MapSet *set = view->asset->set;
    const MapLayer *layer = &view->level->layers[index];
    const MapObject *changed =
        layer->cells.tiles && view->kept ? maps_find(L, view->kept, layer->key) : NULL;
    bool fits = changed && changed->map.tiles && changed->map.cols == layer->cells.cols &&
                changed->map.rows == layer->cells.rows;
    return (LayerView){set,
                       view->level,
                       layer,
                       view->asset->layer_art + layer->tint * mapset_picture_count(set),
                       view->asset->corners,
                       fits ? changed->map.tiles : layer->cells.tiles,
                       (int64_t)machine_of(L)->frame * 1000 / FRAME_RATE};
}

bool map_view_shows(const MapView *view, int index) {
    const MapLayer *layers = view->level->layers;
    for (; index != NO_LAYER && &layers[index] != view->named; index = layers[index].parent) {
        if (!layers[index].own.visible) return false;
    }
    return true;
}

const MapLayer *map_view_numbering(const MapView *view) {
    for (int i = view->first; i < view->end; i++) {
        if (view->level->layers[i].tiles.count > 0) return &view->level->layers[i];
    }
    return NULL;
}

static size_t bit_of_use(const Script *script, const MapView *view, MapPart part) {
    enum { LEVEL_STRIDE = 61 }; /* more than most levels have layers */
    uint64_t key = view->plain ? ((const MapObject *)view->plain)->hash : view->asset->hash;
    if (view->level) key += 2 * LEVEL_STRIDE * (view->level - mapset_level(view->asset->set, 0));
    if (view->named) key += 2 * (view->first + 1);
    return (key + part) % (8 * sizeof script->init_map_uses);
}

void map_view_note_use(lua_State *L, const MapView *view, MapPart part) {
    script_note_art_use(L);
    Script *script = script_of(L);
    if (LIKELY(machine_of(L)->frame > 0) || script->loading) return;
    size_t bit = bit_of_use(script, view, part);
    script->init_map_uses[bit / 8] |= 1 << bit % 8;
}

bool map_view_used_by_init(const Script *script, const MapView *view, MapPart part) {
    size_t bit = bit_of_use(script, view, part);
    return script->init_map_uses[bit / 8] >> bit % 8 & 1;
}
