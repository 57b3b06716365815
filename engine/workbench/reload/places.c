#include "workbench/reload/places.h"

#include "workbench/reload/looks.h"
#include "workbench/reload/retired.h"
#include "workbench/reload/store.h"

enum { MOST_GRAFT_DEPTH = 100 };

void places_by_birth(Reload *reload) {
    /* A module that was required late may have run differently in the game. */
    World *old = &reload->old, *live = &reload->live;
    uint32_t trusted = old->births == live->births ? old->births : old->main_births;
    Thing **born = scratch_alloc(&reload->scratch, trusted + 1, sizeof(Thing *));
    EACH(Thing, thing, live->heap.things) {
        if (thing->birth > trusted) thing->birth = 0;
        if (thing->birth) born[thing->birth] = thing;
    }
    EACH(Thing, thing, old->heap.things) {
        if (thing->birth > trusted) thing->birth = 0;
        if (thing_is(born[thing->birth], thing->object->tt)) thing->live = born[thing->birth];
    }
    scratch_release(&reload->scratch, born);
}

bool places_are_same(const Reload *reload, const TValue *old, const TValue *new) {
    const Thing *thing = heap_thing(&reload->old.heap, old);
    if (!thing) return value_equal(old, new);
    return thing->twin && iscollectable(new) && gcvalue(new) == thing->twin->object;
}

TValue places_live_key(const Reload *reload, const TValue *key) {
    const Thing *thing = heap_thing(&reload->old.heap, key);
    return !thing ? *key : value_of(thing->live ? thing->live->object : NULL);
}

bool places_differ(const Reload *reload, const Thing *old) {
    if (thing_is(old, LUA_VUPVAL))
        return !places_are_same(reload, thing_cell(old), thing_cell(old->twin));
    if (!thing_is(old, LUA_VTABLE)) return false;
    Table *from = thing_table(old), *to = thing_table(old->twin);
    int count = 0;
    for (Field field = {from}; field_next(&field); count++) {
        TValue key =
            value_is_object(&field.key) ? look_new_key(reload, from, to, &field.key) : field.key;
        if (!places_are_same(reload, &field.value, luaH_get(to, &key))) return true;
    }
    TValue old_metatable = value_of(from->metatable), new_metatable = value_of(to->metatable);
    return count != table_count(to) || !places_are_same(reload, &old_metatable, &new_metatable);
}

/* ---- Objects that the old world has ---- */

typedef struct {
    Reload *reload;
    LIST(Difference) pending;
} Search;

static void add_pair(Search *search, Thing *old, Thing *live) {
    if (!old->live) old->live = live;
    if (!old->twin->live) old->twin->live = old->live;
    if (live->merged) return;
    live->merged = true;
    if (old->flat && old->twin->flat && !places_differ(search->reload, old)) return;
    *LIST_ADD(&search->reload->scratch, search->pending) = (Difference){old, live};
}

/* Takes a live object that the game made for the old one whose place it has. Items of lists come
 * and go, so being at the same index is not enough for one that has a birth. */
static void try_place(Search *search, const TValue *old_value, const TValue *live_value,
                      bool is_index) {
    Reload *reload = search->reload;
    Thing *old = heap_thing(&reload->old.heap, old_value);
    Thing *live = old && old->twin ? heap_thing(&reload->live.heap, live_value) : NULL;
    if (!live || live->birth || old->named || (is_index && old->birth)) return;
    if (look_could_be(reload, &reload->live, live, old->twin)) add_pair(search, old, live);
}

static void visit_table(Search *search, const Thing *old, Table *live) {
    Reload *reload = search->reload;
    Table *from = thing_table(old), *to = thing_table(old->twin);
    TValue old_metatable = value_of(from->metatable), live_metatable = value_of(live->metatable);
    try_place(search, &old_metatable, &live_metatable, false);
    int aligned = NONE; /* whether the two lists are of one length, once that is needed */
    for (Field field = {from}; field_next(&field);) {
        const Thing *held = heap_thing(&reload->old.heap, &field.value);
        Thing *member = heap_thing(&reload->old.heap, &field.key);
        if (member) {
            TValue key = places_live_key(reload, &field.key);
            member->dropped |= ttisnil(luaH_get(live, &key));
        }
        bool is_index = key_is_index(&field.key);
        if (!held || (is_index && held->birth)) continue;
        if (is_index && aligned == NONE) aligned = table_length(from) == table_length(live);
        TValue new_key = look_new_key(reload, from, to, &field.key),
               key = places_live_key(reload, &field.key);
        if (is_index ? aligned : places_are_same(reload, &field.value, luaH_get(to, &new_key)))
            try_place(search, &field.value, luaH_get(live, &key), is_index);
    }
}

static void visit_closure(Search *search, const LClosure *old, const LClosure *live) {
    for (int i = 0; i < old->nupvalues; i++) {
        int index = closure_upvalue(live, old->p->upvalues[i].name);
        if (index == NONE) continue;
        TValue from = value_of(old->upvals[i]), to = value_of(live->upvals[index]);
        try_place(search, &from, &to, false);
    }
}

/* ---- Objects that only the new world has, where the game has one already ---- */

/* Takes a live object for a new one that has no twin, and so on down through their fields. With
 * `fill`, named fields that the live tables lack are to be added. */
static void graft(Reload *reload, const TValue *new_value, const TValue *live_value, bool fill,
                  int depth) {
    Thing *new = heap_thing(&reload->new.heap, new_value),
          *live = heap_thing(&reload->live.heap, live_value);
    if (!new || !live || new->twin || new->live || live->merged || depth == MOST_GRAFT_DEPTH)
        return;
    if (!look_could_be(reload, &reload->live, live, new)) return;
    new->live = live;
    live->merged = true;
    if (!thing_is(new, LUA_VTABLE)) return;
    bool aligned = table_length(thing_table(new)) == table_length(thing_table(live));
    for (Field field = {thing_table(new)}; field_next(&field);) {
        TValue held = table_get(thing_table(live), &field.key);
        if (aligned || !key_is_index(&field.key))
            graft(reload, &field.value, &held, fill, depth + 1);
        if (fill && ttisnil(&held) && ttisstring(&field.key))
            *LIST_ADD(&reload->scratch, reload->fillings) =
                (Filling){thing_table(live), field.key, field.value};
    }
}

static void graft_fields(Reload *reload, const Thing *old, const Thing *live) {
    TValue owner = value_of(live->object);
    for (Field field = {thing_table(old->twin)}; field_next(&field);) {
        const Thing *item =
            key_is_index(&field.key) ? heap_thing(&reload->new.heap, &field.value) : NULL;
        if (thing_is(item, LUA_VTABLE) && !item->twin && reload->retired.count > 0) {
            TValue retired = retired_take_item(reload, thing_table(live), &field.value);
            graft(reload, &field.value, &retired, false, 0);
        }
        if (!ttisstring(&field.key)) continue;
        TValue before = table_get(thing_table(old), &field.key),
               held = table_get(thing_table(live), &field.key);
        /* The edit may be putting back a field that an earlier one removed. */
        bool returns =
            ttisnil(&before) ? ttisnil(&held) : ttistable(&field.value) && !ttistable(&before);
        TValue retired =
            returns ? retired_take(reload, owner, field.key, &field.value) : value_nil();
        if (!ttisnil(&retired)) store_field(reload, thing_table(live), &field.key, &retired);
        if (!ttisnil(&retired) || ttisnil(&before))
            graft(reload, &field.value, ttisnil(&retired) ? &held : &retired, ttisnil(&retired), 0);
    }
}

static void graft_locals(Reload *reload, const Edit *edit) {
    TValue file = reload_string(reload, bytes_of(edit->new.file));
    EACH(const Local, local, edit->new.locals) {
        Thing *cell = local->cell;
        if (!cell || cell->twin || local->moved) continue;
        TValue held = local->live
                          ? *thing_cell(local->live)
                          : retired_take(reload, file, value_of(local->name), thing_cell(cell));
        graft(reload, thing_cell(cell), &held, false, 0);
        cell->live = local->live;
        if (!local->live && !ttisnil(&held)) store_cell(reload, cell, &held);
    }
}

void places_find(Reload *reload) {
    Search search = {reload};
    EACH(Thing, old, reload->old.heap.things) {
        if (old->twin && old->live) add_pair(&search, old, old->live);
    }
    EACH(const Move, move, reload->moves) {
        if (places_are_same(reload, &move->old, &move->new))
            try_place(&search, &move->old, &move->live, false);
    }
    for (size_t i = 0; i < search.pending.count; i++) {
        Difference pair = search.pending.items[i];
        bool differs = places_differ(reload, pair.old);
        if (differs) *LIST_ADD(&reload->scratch, reload->differences) = pair;
        if (thing_is(pair.old, LUA_VTABLE)) {
            visit_table(&search, pair.old, thing_table(pair.live));
        } else if (thing_is(pair.old, LUA_VLCL)) {
            visit_closure(&search, thing_closure(pair.old), thing_closure(pair.live));
        } else if (thing_is(pair.old, LUA_VUPVAL) && !differs) {
            try_place(&search, thing_cell(pair.old), thing_cell(pair.live), false);
        }
    }
    EACH(const Difference, pair, reload->differences) {
        if (thing_is(pair->old, LUA_VTABLE)) {
            graft_fields(reload, pair->old, pair->live);
        } else if (ttisnil(thing_cell(pair->old))) {
            graft(reload, thing_cell(pair->old->twin), thing_cell(pair->live), true, 0);
        }
    }
    EACH(const Edit, edit, reload->edits) graft_locals(reload, edit);
}

void places_renumber(Reload *reload) {
    EACH(Thing, live, reload->live.heap.things) live->birth = 0;
    EACH(Thing, new, reload->new.heap.things) {
        if (!new->live || !new->birth) continue;
        new->live->birth = new->birth;
        GCObject *replacement = new->live->replacement;
        if (!replacement) continue;
        new->live->birth = 0;
        arena_set_tag(reload->live.heap.arena, replacement, new->birth);
    }
    heap_end(&reload->live.heap);
    EACH(Thing, new, reload->new.heap.things) {
        arena_set_tag(reload->live.heap.arena, block_of(new->object), new->live ? 0 : new->birth);
    }
}
