#include "workbench/reload/assets.h"

#include "api/images.h"
#include "api/map_store.h"
#include "workbench/reload/store.h"

static Thing *named(const Reload *reload, const World *world, const char *kind,
                    const TValue *name) {
    Table *table = world_table(reload, world, kind);
    return table ? heap_thing(&world->heap, luaH_get(table, name)) : NULL;
}

void assets_pair(Reload *reload) {
    for (Field field = {world_table(reload, &reload->old, NAMED_IMAGES)}; field_next(&field);)
        heap_thing(&reload->old.heap, &field.value)->named = true;
    for (Field field = {world_table(reload, &reload->new, NAMED_IMAGES)}; field_next(&field);) {
        Thing *new = heap_thing(&reload->new.heap, &field.value);
        new->named = true;
        new->twin = named(reload, &reload->old, NAMED_IMAGES, &field.key);
        new->live = named(reload, &reload->live, NAMED_IMAGES, &field.key);
        if (!new->twin) continue;
        new->twin->twin = new;
        new->twin->live = new->live;
    }
}

static void *contents_of(const Thing *thing) {
    return getudatamem(gco2u(thing->object));
}

/* The hash of the file that it came from. */
static uint64_t *file_hash(const Thing *thing, bool is_map) {
    return is_map ? &((MapObject *)contents_of(thing))->hash
                  : &((ImageObject *)contents_of(thing))->hash;
}

/* A hash of its contents; 0 if the top level left it as it is in its file. */
static uint64_t hash_if_changed(const Thing *thing, bool is_map) {
    if (!thing) return 0;
    uint64_t hash = is_map ? tilemap_hash(((MapObject *)contents_of(thing))->map)
                           : image_hash(((ImageObject *)contents_of(thing))->image);
    return hash == *file_hash(thing, is_map) ? 0 : hash;
}

static void merge_kind(Reload *reload, const char *kind, bool is_map) {
    lua_State *L = reload->L;
    Table *olds = world_table(reload, &reload->old, kind),
          *news = world_table(reload, &reload->new, kind);
    for (Field field = {olds}; field_next(&field);) {
        const Thing *live = named(reload, &reload->live, kind, &field.key);
        bool undone = !named(reload, &reload->new, kind, &field.key) &&
                      hash_if_changed(heap_thing(&reload->old.heap, &field.value), is_map);
        if (live && undone)
            *file_hash(live, is_map) = 0; /* so that it is read from its file again */
    }
    for (Field field = {news}; field_next(&field);) {
        const Thing *new = heap_thing(&reload->new.heap, &field.value);
        const Thing *live = named(reload, &reload->live, kind, &field.key);
        if (!live) {
            TValue key = reload_string(reload, bytes_of(kind)),
                   adopted = store_live_value(reload, &field.value);
            luaL_getsubtable(L, LUA_REGISTRYINDEX, kind);
            TValue table = value_on_top(L);
            store_field(reload, reload->live.registry, &key, &table);
            store_field(reload, hvalue(&table), &field.key, &adopted);
        } else if (*file_hash(live, is_map) != *file_hash(new, is_map) ||
                   hash_if_changed(new, is_map) !=
                       hash_if_changed(named(reload, &reload->old, kind, &field.key), is_map)) {
            TValue value = value_of(live->object);
            value_push(L, &value);
            if (is_map) {
                maps_fill(L, contents_of(new));
            } else {
                images_fill(L, contents_of(new));
            }
            store_keep(reload, &gco2u(live->object)->uv[0].uv);
        } else {
            continue;
        }
        lua_pop(L, 1);
    }
}

void assets_merge(Reload *reload) {
    merge_kind(reload, NAMED_IMAGES, false);
    merge_kind(reload, NAMED_MAPS, true);
}
