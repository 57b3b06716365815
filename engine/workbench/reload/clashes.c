#include "workbench/reload/clashes.h"

#include "workbench/reload/looks.h"
#include "workbench/reload/world.h"

enum { MOST_DEPTH = 3 };

void clash(Reload *reload, const Thing *new) {
    CodePlace place = world_place_of(reload, NULL), made = world_place_of(reload, new);
    if (!place.line) place = made;
    reload->clashed = true;
    script_abort(
        reload->L,
        "%s:%d: this edit and the game have both changed the tables made at line %d of %s, in "
        "ways that cannot be merged",
        place.file, place.line, made.line, made.file);
}

/* A table that a call made may be part of a library's index. One that is written out at the top
 * level is plain data, and always merges. */
static bool is_made_by_call(const Reload *reload, const Thing *new) {
    const Birthplace *place = world_birthplace(reload, new);
    return place && place->called;
}

static const TValue *member_of(const Field *field) {
    return ttisstring(&field->key)        ? NULL
           : value_is_object(&field->key) ? &field->key
                                          : &field->value;
}

/* Whether the game has added a member that it also holds elsewhere, here or further in. */
static bool has_additions(const Reload *reload, const Thing *old, int depth) {
    if (!thing_is(old, LUA_VTABLE) || old->twin || !old->live) return false;
    int additions = 0;
    for (Field field = {thing_table(old->live)}; field_next(&field);) {
        const Thing *member =
            member_of(&field) ? heap_thing(&reload->live.heap, member_of(&field)) : NULL;
        additions += member && member->holders > 1;
    }
    for (Field field = {thing_table(old)}; field_next(&field);) {
        const Thing *member =
            member_of(&field) ? heap_thing(&reload->old.heap, member_of(&field)) : NULL;
        additions -= member && member->live && member->live->holders > 1;
        if (depth > 0 &&
            has_additions(reload, heap_thing(&reload->old.heap, &field.value), depth - 1))
            return true;
    }
    return additions > 0;
}

void clash_if_in_use(Reload *reload, const Thing *index, const TValue *old) {
    if (has_additions(reload, heap_thing(&reload->old.heap, old), MOST_DEPTH)) clash(reload, index);
}

/* Whether each item has its own index under `key`, or for no key, is a key of the list with it. */
static bool knows_indices(Table *list, const TValue *key) {
    lua_Integer index = 1;
    for (const TValue *item; !ttisnil(item = luaH_getint(list, index)); index++) {
        if (!ttistable(item)) return false;
        const TValue *known = key ? luaH_get(hvalue(item), key) : luaH_get(list, item);
        if (!ttisinteger(known) || ivalue(known) != index) return false;
    }
    return index > (key ? 2 : 1);
}

void clash_if_numbered(Reload *reload, const Thing *new, Table *live) {
    Table *list = thing_table(new);
    const TValue *first = luaH_getint(list, 1);
    if (!ttistable(first)) return;
    bool is_grid = look_is_container(first) && is_made_by_call(reload, new) &&
                   is_made_by_call(reload, heap_thing(&reload->new.heap, first));
    if (is_grid || (knows_indices(list, NULL) && knows_indices(live, NULL))) clash(reload, new);
    for (Field field = {hvalue(first)}; field_next(&field);) {
        if (knows_indices(list, &field.key) && knows_indices(live, &field.key)) clash(reload, new);
    }
}

static bool has_object_keys(const Thing *table) {
    for (Field field = {thing_table(table)}; field_next(&field);) {
        if (value_is_object(&field.key)) return true;
    }
    return false;
}

void clash_if_dropped(Reload *reload, const Thing *old) {
    const Thing *new = old->twin;
    bool is_index = old->live ? new->weakly_held : has_object_keys(old) || has_object_keys(new);
    if (is_index && is_made_by_call(reload, new)) clash(reload, new);
}

void clash_if_record_changed(Reload *reload, Difference record) {
    bool changed = look_of_thing(reload, &reload->old, record.old, 0) !=
                   look_of_thing(reload, &reload->live, record.live, 0);
    if (changed && is_made_by_call(reload, record.old->twin)) clash(reload, record.old->twin);
}

void clash_if_half_removed(Reload *reload) {
    bool any = false;
    EACH(const Thing, old, reload->old.heap.things) {
        if (old->member && !old->twin && old->live) any = old->live->member = true;
        if (!old->twin && old->live) old->live->dropped = true;
    }
    for (size_t i = 0; any && i < reload->live.heap.things.count; i++) {
        const Thing *table = &reload->live.heap.things.items[i];
        if (!thing_is(table, LUA_VTABLE) || table->flat || table->dropped) continue;
        for (Field field = {thing_table(table)}; field_next(&field);) {
            const Thing *key = heap_thing(&reload->live.heap, &field.key);
            if (key && key->member) clash(reload, NULL);
        }
    }
}
