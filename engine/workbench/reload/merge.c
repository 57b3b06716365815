#include "workbench/reload/merge.h"

#include "workbench/reload/clashes.h"
#include "workbench/reload/lists.h"
#include "workbench/reload/looks.h"
#include "workbench/reload/places.h"
#include "workbench/reload/retired.h"
#include "workbench/reload/store.h"
#include "workbench/reload/world.h"

/* A field or a cell in the three worlds. */
typedef struct {
    Difference of;
    TValue key; /* in the live table */
    TValue old, new, live;
} Slot;

/* How many members a list or a set has: in the old and new worlds, and before and after merging. */
typedef struct {
    lua_Integer old, new, before, after;
} Sizes;

typedef struct {
    Reload *reload;
    LIST(Sizes) sizes;    /* of those that the edit made longer or shorter */
    LIST(Slot) contested; /* plain values that the edit and the game both changed */
} Merge;

static void set_slot(Reload *reload, const Slot *slot, const TValue *value) {
    TValue live = store_live_value(reload, value);
    if (thing_is(slot->of.live, LUA_VUPVAL)) {
        store_cell(reload, slot->of.live, &live);
    } else {
        store_field(reload, thing_table(slot->of.live), &slot->key, &live);
    }
}

static void note_for_init(Reload *reload, CodePlace place, Change change) {
    notices_add(&reload->notices, place, change,
                "only init uses this, and init does not run again");
}

static void note_if_for_init(Reload *reload, const Slot *slot) {
    const Thing *new = slot->of.old->twin;
    bool named = ttisstring(&slot->key);
    Bytes name = named ? string_bytes(tsvalue(&slot->key)) : (Bytes){0};
    if (!new->for_init && !(named && !new->browsed && !ttisnil(&slot->old) &&
                            init_only_uses(reload->init_only, name)))
        return;
    if (ttisfunction(&slot->old) || ttisfunction(&slot->new)) return; /* see closures.c */
    CodePlace place = world_place_of(reload, thing_is(new, LUA_VTABLE) && new->birth ? new : NULL);
    EACH(const Edit, edit, reload->edits) {
        int line = named && edit_changes_tokens(edit) ? edit_line_with(edit, name) : 0;
        if (line) place = (CodePlace){edit->new.file, line};
        EACH(const Local, local, edit->new.locals) {
            if (local->cell == new) place = (CodePlace){edit->new.file, local->line};
        }
    }
    uint64_t salt = value_is_object(&slot->key) ? 0 : value_hash(&slot->key);
    note_for_init(reload, place,
                  (Change){mix(salt, look_of(reload, &reload->old, &slot->old, 0)),
                           mix(salt, look_of(reload, &reload->new, &slot->new, 0))});
}

/* A global that some code still assigns has only had its first value moved, as into init. */
static bool is_still_global(const Reload *reload, const Slot *slot) {
    return slot->of.live->object == obj2gco(world_globals(&reload->live)) &&
           !ttisfunction(&slot->old) && world_assigns(reload, &reload->new, &slot->key);
}

static void merge_slot(Merge *merge, const Slot *slot) {
    Reload *reload = merge->reload;
    const Thing *new = slot->of.old->twin;
    bool is_table = thing_is(new, LUA_VTABLE), unnamed = is_table && !ttisstring(&slot->key);
    if (places_are_same(reload, &slot->old, &slot->new)) return;
    note_if_for_init(reload, slot);
    if (ttisnil(&slot->old) && !ttisnil(&slot->live) && !ttisfunction(&slot->new)) {
        /* The game has given it a value by now, which is state like any other. */
        const Thing *added = heap_thing(&reload->new.heap, &slot->new);
        if (unnamed && added && !added->live) clash(reload, new);
        return;
    }
    if (ttisnil(&slot->new) && is_still_global(reload, slot)) return;
    if (unnamed) clash_if_in_use(reload, new, &slot->old);
    if (ttisstring(&slot->key) &&
        (ttisnil(&slot->new) || (ttistable(&slot->old) && !value_is_object(&slot->new))))
        retired_add(reload, value_of(slot->of.live->object), slot->key, &slot->old, &slot->live);
    if (ttisnumber(&slot->old) && ttisnumber(&slot->new) && !value_equal(&slot->old, &slot->live)) {
        *LIST_ADD(&reload->scratch, merge->contested) = *slot;
    } else {
        set_slot(reload, slot, &slot->new);
    }
}

/* A number whose old and new values are the old and new sizes of a list or a set is taken to count
 * its members, so it changes by as much as the merge changed the live list. Any other number takes
 * its new value. */
static void settle_contested(Merge *merge, const Slot *slot) {
    const Sizes *counted = NULL;
    bool whole = ttisinteger(&slot->old) && ttisinteger(&slot->new) && ttisinteger(&slot->live);
    EACH(const Sizes, sizes, merge->sizes) {
        if (!whole || sizes->old != ivalue(&slot->old) || sizes->new != ivalue(&slot->new))
            continue;
        if (!counted || sizes->before == ivalue(&slot->live)) counted = sizes;
    }
    reload_spend(merge->reload, (int64_t)merge->sizes.count);
    TValue value =
        counted ? value_of_integer(intop(+, ivalue(&slot->live), counted->after - counted->before))
                : slot->new;
    set_slot(merge->reload, slot, &value);
}

static void merge_old_fields(Merge *merge, Difference pair, bool items) {
    Reload *reload = merge->reload;
    Table *old = thing_table(pair.old), *new = thing_table(pair.old->twin),
          *live = thing_table(pair.live);
    for (Field field = {old}; field_next(&field);) {
        if (!items && key_is_index(&field.key)) continue;
        TValue key = look_new_key(reload, old, new, &field.key), nil = value_nil();
        Slot slot = {pair, places_live_key(reload, &field.key), field.value, table_get(new, &key)};
        if (ttisnil(&slot.key)) continue;
        slot.live = table_get(live, &slot.key);
        if (ttisstring(&key) && !value_equal(&key, &field.key)) {
            store_field(reload, live, &slot.key, &nil);
            store_field(reload, live, &key, &slot.live);
            slot.key = key;
        }
        /* An object that the game took out of a set stays out. */
        if (!value_is_object(&field.key) || !ttisnil(&slot.live)) merge_slot(merge, &slot);
    }
}

static bool was_renamed(const Reload *reload, Table *old, Table *new, const TValue *key) {
    for (size_t i = 0; ttisstring(key) && i < reload->renames.count; i++) {
        TValue from = reload_string(reload, reload->renames.items[i].from);
        TValue to = look_new_key(reload, old, new, &from);
        if (value_equal(&to, key) && !ttisnil(luaH_get(old, &from))) return true;
    }
    return false;
}

static void merge_new_fields(Merge *merge, Difference pair, bool items) {
    Reload *reload = merge->reload;
    Table *old = thing_table(pair.old), *new = thing_table(pair.old->twin);
    for (Field field = {new}; field_next(&field);) {
        if (!items && key_is_index(&field.key)) continue;
        const Thing *key = heap_thing(&reload->new.heap, &field.key);
        TValue old_key = key ? value_of(key->twin ? key->twin->object : NULL) : field.key;
        if (!ttisnil(luaH_get(old, &old_key)) || was_renamed(reload, old, new, &field.key))
            continue;
        Slot slot = {pair, store_live_value(reload, &field.key), value_nil(), field.value};
        slot.live = table_get(thing_table(pair.live), &slot.key);
        merge_slot(merge, &slot);
    }
}

static lua_Integer size_of(Table *table) {
    int length = table_length(table);
    return length > 0 ? length : table_count(table);
}

static bool items_differ(const Reload *reload, Table *old, Table *new) {
    for (lua_Integer i = 1; places_are_same(reload, luaH_getint(old, i), luaH_getint(new, i));
         i++) {
        if (ttisnil(luaH_getint(old, i))) return false;
    }
    return true;
}

static void merge_table(Merge *merge, Difference pair) {
    Reload *reload = merge->reload;
    Thing *twin = pair.old->twin;
    Table *old = thing_table(pair.old), *new = thing_table(twin), *live = thing_table(pair.live);
    if (twin->record) clash_if_record_changed(reload, pair);
    if (pair.old->dropped) clash_if_dropped(reload, pair.old);
    Sizes sizes = {size_of(old), size_of(new), size_of(live)};
    bool as_list = lists_are_both(reload, old, new);
    if (as_list && items_differ(reload, old, new)) {
        as_list = lists_merge(reload, pair.old, live);
        if (as_list && twin->for_init) {
            note_for_init(reload, world_place_of(reload, twin),
                          (Change){look_of_thing(reload, &reload->old, pair.old, 0),
                                   look_of_thing(reload, &reload->new, twin, 0)});
        }
    }
    merge_old_fields(merge, pair, !as_list);
    merge_new_fields(merge, pair, !as_list);
    sizes.after = size_of(live);
    if (sizes.old != sizes.new) *LIST_ADD(&reload->scratch, merge->sizes) = sizes;

    TValue before = value_of(old->metatable), after = value_of(new->metatable);
    if (places_are_same(reload, &before, &after)) return;
    after = store_live_value(reload, &after);
    store_keep(reload, &after);
    live->metatable = ttisnil(&after) ? NULL : hvalue(&after);
}

/* What a coroutine or userdata holds cannot be merged. Userdata that the game has left as it was is
 * replaced whole. */
static void merge_opaque(Reload *reload, Thing *old) {
    Thing *new = old->twin, *live = old->live;
    Change change = {look_of_thing(reload, &reload->old, old, 0),
                     look_of_thing(reload, &reload->new, new, 0)};
    if (change.from == change.to) return;
    bool is_thread = thing_is(old, LUA_VTHREAD);
    if (!is_thread && look_of_thing(reload, &reload->live, live, 0) == change.from) {
        TValue value = value_of(new->object);
        new->live = NULL;
        store_live_value(reload, &value);
        store_replace(reload, live, new->object);
        return;
    }
    notices_add(&reload->notices, world_place_of(reload, new), change, "%s",
                is_thread ? "the coroutine made here keeps the function that it has"
                          : "the game has changed the object made here, so it stays as it is");
}

static void merge_move(Reload *reload, const Move *move) {
    bool kept = places_are_same(reload, &move->old, &move->new) || ttisnil(&move->old) ||
                ttisnil(&move->new);
    TValue value = kept ? move->live : store_live_value(reload, &move->new), nil = value_nil();
    if (move->cell) store_cell(reload, move->cell, &value);
    store_field(reload, world_globals(&reload->live), &move->name, move->cell ? &nil : &value);
}

void merge_apply(Reload *reload) {
    Merge merge = {reload};
    EACH(Thing, old, reload->old.heap.things) {
        bool opaque = thing_is(old, LUA_VUSERDATA) || thing_is(old, LUA_VTHREAD);
        if (opaque && old->twin && old->live && !old->named) merge_opaque(reload, old);
    }
    EACH(const Difference, pair, reload->differences) {
        if (thing_is(pair->old, LUA_VTABLE)) {
            merge_table(&merge, *pair);
        } else {
            merge_slot(&merge, &(Slot){*pair, value_nil(), *thing_cell(pair->old),
                                       *thing_cell(pair->old->twin), *thing_cell(pair->live)});
        }
    }
    EACH(const Slot, slot, merge.contested) settle_contested(&merge, slot);
    EACH(const Move, move, reload->moves) merge_move(reload, move);
    EACH(const Filling, filling, reload->fillings) {
        TValue value = store_live_value(reload, &filling->new);
        store_field(reload, filling->live, &filling->key, &value);
    }
    clash_if_half_removed(reload);
}

/* Whether the line that made it also made a table which did take the change. */
static bool has_changed_sibling(const Reload *reload, const Thing *new) {
    const Birthplace *place = world_birthplace(reload, new);
    EACH(const Difference, pair, reload->differences) {
        reload_spend(reload, 16);
        if (thing_is(pair->old, LUA_VTABLE) &&
            birthplaces_equal(place, world_birthplace(reload, pair->old->twin)))
            return true;
    }
    return false;
}

void merge_note_lost(Reload *reload) {
    EACH(Thing, old, reload->old.heap.things) {
        Thing *new = old->twin;
        if (old->member && !old->twin && thing_is(old->live, LUA_VTABLE)) {
            notices_add_about(&reload->notices, world_place_of(reload, NULL), old->live->object,
                              "the game still holds an item that you took out of a list or a set");
        }
        if (!thing_is(new, LUA_VTABLE) || old->live || !places_differ(reload, old)) continue;
        clash_if_dropped(reload, old);
        if (new->adopted || new->weakly_held || has_changed_sibling(reload, new)) continue;
        notices_add(
            &reload->notices, world_place_of(reload, new),
            (Change){look_of_thing(reload, &reload->old, old, 0),
                     look_of_thing(reload, &reload->new, new, 0)},
            "the game no longer has the table made here, so your change to it does nothing");
    }
}
