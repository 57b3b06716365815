/* Twins are found from the roots down. Objects under the same name are likely twins, but an edit
 * can point a name at another object (`scene = scenes.title` to `scenes.play`). Items of a list can
 * be anywhere in it. So all that there is to try waits in queues, and the surest goes first. */
#include "workbench/reload/twins.h"

#include "workbench/reload/lists.h"
#include "workbench/reload/looks.h"
#include "workbench/reload/pairing.h"
#include "workbench/reload/world.h"

#include <stdlib.h>

enum { LIKENESS_STEPS = 8 };

/* The queues, from the least sure to the surest. */
typedef enum {
    KEYS,         /* of two tables, the objects that are only ever keys */
    EDITED_ITEMS, /* of two lists, what is left once equal items are paired */
    ALIKE,        /* two objects under one name, ranked by how alike they are */
    EQUAL_ITEMS = ALIKE + LIKENESS_STEPS + 1, /* of two lists */
    EQUAL,                                    /* two objects under one name that look the same */
    EQUAL_AND_BORN_ALIKE,                     /* and have the same birth, or no other holder */
    RANKS,
} Rank;

/* How the search came to an object. twins.h tells what each means. */
typedef struct {
    bool weakly_held, record, for_init, browsed;
} Route;

/* Two objects that may be twins; for the ranks of keys and items, the tables that hold those. */
typedef struct {
    Thing *old, *new;
    Route route;
} Offer;

typedef struct {
    Reload *reload;
    struct {
        LIST(Offer) offers;
        size_t taken;
    } queues[RANKS];
    bool knows_placed;
} Search;

static void enqueue(Search *search, int rank, Offer offer) {
    *LIST_ADD(&search->reload->scratch, search->queues[rank].offers) = offer;
}

static Route route_of(const Thing *new) {
    return (Route){new->weakly_held, new->record, new->for_init, new->browsed};
}

static bool may_join(const Reload *reload, const Thing *old, const Thing *new) {
    if (!old || !new || old->twin || new->twin || old->named || new->named) return false;
    return look_could_be(reload, &reload->old, old, new);
}

static int rank_of(Reload *reload, Thing *old, Thing *new) {
    if (thing_is(old, LUA_VUPVAL)) return EQUAL_AND_BORN_ALIKE;
    if (old->holders == 1 && new->holders == 1)
        return EQUAL_AND_BORN_ALIKE; /* nothing else can claim them */
    if (look_of_thing(reload, &reload->old, old, 1) == look_of_thing(reload, &reload->new, new, 1))
        return old->birth == new->birth ? EQUAL_AND_BORN_ALIKE : EQUAL;
    if (!thing_is(old, LUA_VTABLE)) return ALIKE + LIKENESS_STEPS / 2;
    Overlap overlap = look_compare(reload, thing_table(old), thing_table(new), false);
    if (overlap.keys == 0) return ALIKE + LIKENESS_STEPS;
    return ALIKE + LIKENESS_STEPS * (overlap.shared + overlap.same) / (2 * overlap.keys);
}

static void offer(Search *search, const TValue *old_value, const TValue *new_value, Route route) {
    Reload *reload = search->reload;
    Thing *old = heap_thing(&reload->old.heap, old_value);
    if (!old) return;
    Thing *new = heap_thing(&reload->new.heap, new_value);
    if (may_join(reload, old, new))
        enqueue(search, rank_of(reload, old, new), (Offer){old, new, route});
}

static Route route_by_name(const Reload *reload, Route route, const TString *name) {
    route.for_init |= !route.browsed && init_only_uses(reload->init_only, string_bytes(name));
    route.browsed |= init_only_browsed(reload->init_only, string_bytes(name));
    return route;
}

static void explore_tables(Search *search, Thing *old, Thing *new) {
    Reload *reload = search->reload;
    Table *from = thing_table(old), *to = thing_table(new);
    Route route = route_of(new);
    TValue old_metatable = value_of(from->metatable), new_metatable = value_of(to->metatable);
    offer(search, &old_metatable, &new_metatable, (Route){0});
    route.weakly_held |= table_is_weak(reload->L, to);

    bool has_items = false, has_keys = false;
    bool as_lists = !ttisnil(luaH_getint(from, 1)) && lists_are_both(reload, from, to);
    for (Field field = {from}; field_next(&field);) {
        has_keys |= value_is_object(&field.key);
        if (!value_is_object(&field.value) || value_is_object(&field.key)) continue;
        if (as_lists && key_is_index(&field.key)) {
            has_items = true;
            continue;
        }
        TValue key = look_new_key(reload, from, to, &field.key);
        offer(search, &field.value, luaH_get(to, &key),
              ttisstring(&key) ? route_by_name(reload, route, tsvalue(&key)) : route);
    }
    if (has_items) enqueue(search, EQUAL_ITEMS, (Offer){old, new, route});
    if (has_keys) enqueue(search, KEYS, (Offer){old, new, route});
}

static void explore_closures(Search *search, const LClosure *old, const LClosure *new) {
    for (int i = 0; i < new->nupvalues; i++) {
        const TString *name = new->p->upvalues[i].name;
        int index = old->p == new->p ? i : closure_upvalue(old, name);
        if (index == NONE) continue;
        TValue from = value_of(old->upvals[index]), to = value_of(new->upvals[i]);
        offer(search, &from, &to, route_by_name(search->reload, (Route){0}, name));
    }
}

static void explore(Search *search, Thing *old, Thing *new) {
    if (old->flat) return;
    GCObject *from = old->object, *to = new->object;
    switch (from->tt) {
    case LUA_VTABLE: explore_tables(search, old, new); break;
    case LUA_VLCL: explore_closures(search, gco2lcl(from), gco2lcl(to)); break;
    case LUA_VUPVAL: offer(search, thing_cell(old), thing_cell(new), route_of(new)); break;
    case LUA_VCCL:
        offer(search, gco2ccl(from)->upvalue, gco2ccl(to)->upvalue, route_of(new));
        break;
    default: break;
    }
}

static void join(Search *search, Thing *old, Thing *new, Route route) {
    old->twin = new;
    new->twin = old;
    new->weakly_held = route.weakly_held;
    new->browsed = route.browsed;
    new->record = new->holders == 1 && route.record;
    /* If the game holds it in a second place, play may reach it from there. */
    new->for_init =
        route.for_init && (thing_is(old, LUA_VUPVAL) || !old->live || old->live->holders == 1);
    explore(search, old, new);
}

/* ---- Items and keys ---- */

typedef struct {
    Thing *thing; /* NULL for an item that is no object */
    TValue value; /* under it, if it is a key */
} Member;

typedef struct {
    Search *search;
    LIST(Member) olds, news;
    Pairing pairing;
} Members;

static void join_members(Members *members, Route route) {
    const Pairing *pairing = &members->pairing;
    for (int a = 0; a < pairing->a.count; a++) {
        int b = pairing->a.partners[a];
        Thing *old = members->olds.items[a].thing;
        Thing *new = b == SINGLE ? NULL : members->news.items[b].thing;
        if (may_join(members->search->reload, old, new)) join(members->search, old, new, route);
    }
}

static uint64_t member_key(Reload *reload, const World *world, const Member *member, int depth) {
    Thing *thing = member->thing;
    if (thing && thing->twin) return (uintptr_t)(world == &reload->new ? thing : thing->twin);
    TValue self = value_of(thing ? thing->object : NULL);
    if (depth == 0 && look_is_container(&self)) return 0; /* all of one size look the same */
    uint64_t value = look_of(reload, world, &member->value, depth);
    return thing ? mix(value, look_of_thing(reload, world, thing, depth)) : value;
}

static void pair_equal(Members *members, int depth) {
    Reload *reload = members->search->reload;
    Pairing *pairing = &members->pairing;
    if (pairing_is_full(pairing)) return;
    uint64_t *old_key = pairing->a.keys, *new_key = pairing->b.keys;
    EACH(const Member, old, members->olds) {
        *old_key++ = member_key(reload, &reload->old, old, depth);
    }
    EACH(const Member, new, members->news) {
        *new_key++ = member_key(reload, &reload->new, new, depth);
    }
    pairing_by_keys(pairing);
}

/* An item is another one, not the same one edited, if most of its keys or words differ. */
static int member_likeness(void *user, int a, int b) {
    const Members *members = user;
    Reload *reload = members->search->reload;
    Thing *old = members->olds.items[a].thing, *new = members->news.items[b].thing;
    if (!may_join(reload, old, new)) return 0;
    TValue value = value_of(old->object);
    if (!thing_is(old, LUA_VTABLE) || look_is_container(&value)) return a == b ? 60 : 50;
    Overlap overlap = look_compare(reload, thing_table(old), thing_table(new), true);
    bool other_words = overlap.other_words > 0 && 2 * overlap.same < overlap.shared;
    if (2 * overlap.shared < overlap.keys || other_words) return 0;
    int points = 2 * (overlap.shared + overlap.same) - overlap.other_words;
    return 1 + 24 * points / int_max(overlap.keys, 1);
}

static void pair_members(Members *members, bool edited) {
    Scratch *scratch = &members->search->reload->scratch;
    members->pairing = pairing_begin(scratch, (int)members->olds.count, (int)members->news.count);
    int least_depth = edited ? 0 : 1;
    for (int depth = LOOK_DEPTHS - 1; depth >= least_depth; depth--) pair_equal(members, depth);
    if (edited) pairing_by_likeness(&members->pairing, member_likeness, members);
}

static void end_members(Members *members) {
    pairing_end(&members->pairing);
    scratch_release(members->pairing.scratch, members->olds.items);
    scratch_release(members->pairing.scratch, members->news.items);
}

static Member item_of(const World *world, Table *list, int index) {
    const TValue *item = luaH_getint(list, index);
    Thing *thing = heap_thing(&world->heap, item);
    if (thing) thing->member = true;
    return (Member){thing, thing ? value_nil() : *item};
}

/* A loop that makes as many items as before makes the same ones, even where one now looks as its
 * neighbour did. Not so if they were only reordered, or a few were exchanged for others. */
static bool is_same_loop(Members *members) {
    Reload *reload = members->search->reload;
    const Pairing *pairing = &members->pairing;
    int count = pairing->a.count, unmatched = count - pairing->pairs, in_place = 0, other_words = 0;
    if (count != pairing->b.count || count < 2 || unmatched == 0 || reload->changes_assets)
        return false;
    const Birthplace *first = NULL;
    for (int i = 0; i < count; i++) {
        Thing *old = members->olds.items[i].thing, *new = members->news.items[i].thing;
        if (!may_join(reload, old, new) || !thing_is(new, LUA_VTABLE)) return false;
        const Birthplace *place = world_birthplace(reload, new);
        if (i == 0) first = place;
        if (!birthplaces_equal(first, place)) return false;
        in_place += pairing->a.partners[i] == i;
        other_words += look_compare(reload, thing_table(old), thing_table(new), true).other_words;
    }
    return 2 * unmatched > count ||
           (other_words == 0 && (in_place == 0 || 4 * unmatched > count + 2));
}

static void match_items(Search *search, Offer lists, bool edited) {
    Reload *reload = search->reload;
    Table *old = thing_table(lists.old), *new = thing_table(lists.new);
    Members members = {search};
    for (int i = 1; !ttisnil(luaH_getint(old, i)); i++)
        *LIST_ADD(&reload->scratch, members.olds) = item_of(&reload->old, old, i);
    for (int i = 1; !ttisnil(luaH_getint(new, i)); i++)
        *LIST_ADD(&reload->scratch, members.news) = item_of(&reload->new, new, i);
    pair_members(&members, edited);
    if (!edited && is_same_loop(&members)) pairing_by_index(&members.pairing);
    join_members(&members, lists.route);
    if (!edited && !pairing_is_full(&members.pairing)) enqueue(search, EDITED_ITEMS, lists);
    end_members(&members);
}

static int by_birth(const void *a, const void *b) {
    uint32_t x = ((const Member *)a)->thing->birth, y = ((const Member *)b)->thing->birth;
    return (x > y) - (x < y);
}

static void find_placed(Heap *heap) {
    EACH(const Thing, holder, heap->things) {
        Thing *held = thing_is(holder, LUA_VUPVAL) ? heap_thing(heap, thing_cell(holder)) : NULL;
        if (held) held->placed = true;
        if (!thing_is(holder, LUA_VTABLE) || holder->flat) continue;
        for (Field field = {thing_table(holder)}; field_next(&field);) {
            if ((held = heap_thing(heap, &field.value))) held->placed = true;
        }
    }
}

static void match_keys(Search *search, Offer tables) {
    Reload *reload = search->reload;
    Table *old = thing_table(tables.old), *new = thing_table(tables.new);
    Members members = {search};
    if (!search->knows_placed) {
        find_placed(&reload->old.heap);
        find_placed(&reload->new.heap);
        search->knows_placed = true;
    }
    for (Field field = {old}; field_next(&field);) {
        Thing *key = heap_thing(&reload->old.heap, &field.key);
        if (key && !tables.route.weakly_held) key->member = true;
        if (key && !key->twin && !key->placed)
            *LIST_ADD(&reload->scratch, members.olds) = (Member){key, field.value};
    }
    for (Field field = {new}; field_next(&field);) {
        Thing *key = heap_thing(&reload->new.heap, &field.key);
        if (key && !key->twin && !key->placed)
            *LIST_ADD(&reload->scratch, members.news) = (Member){key, field.value};
    }
    if (members.olds.count > 0)
        qsort(members.olds.items, members.olds.count, sizeof(Member), by_birth);
    if (members.news.count > 0)
        qsort(members.news.items, members.news.count, sizeof(Member), by_birth);
    pair_members(&members, true);
    join_members(&members, tables.route);
    end_members(&members);

    tables.route.record = true;
    for (Field field = {old}; field_next(&field);) {
        if (!value_is_object(&field.key)) continue;
        TValue key = look_new_key(reload, old, new, &field.key);
        offer(search, &field.value, luaH_get(new, &key), tables.route);
    }
}

/* ---- The search ---- */

static bool take_surest(Search *search) {
    int rank = RANKS - 1;
    while (rank >= 0 && search->queues[rank].taken == search->queues[rank].offers.count) rank--;
    if (rank < 0) return false;
    Offer next = search->queues[rank].offers.items[search->queues[rank].taken++];
    if (search->queues[rank].taken == search->queues[rank].offers.count)
        search->queues[rank].taken = search->queues[rank].offers.count = 0;
    if (rank == KEYS) {
        match_keys(search, next);
    } else if (rank == EQUAL_ITEMS || rank == EDITED_ITEMS) {
        match_items(search, next, rank == EDITED_ITEMS);
    } else if (!next.old->twin && !next.new->twin) {
        join(search, next.old, next.new, next.route);
    }
    reload_spend(search->reload, 16);
    return true;
}

void twins_find(Reload *reload) {
    Search search = {reload};
    EACH(Thing, old, reload->old.heap.things) {
        if (old->twin) explore(&search, old, old->twin);
    }
    EACH(const Move, move, reload->moves) offer(&search, &move->old, &move->new, (Route){0});
    while (take_surest(&search)) continue;
}
