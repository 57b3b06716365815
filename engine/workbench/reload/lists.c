#include "workbench/reload/lists.h"

#include "workbench/reload/clashes.h"
#include "workbench/reload/looks.h"
#include "workbench/reload/pairing.h"
#include "workbench/reload/retired.h"
#include "workbench/reload/store.h"
#include "workbench/reload/world.h"

#include <stdlib.h>

bool lists_are_both(const Reload *reload, Table *old, Table *new) {
    if (table_is_weak(reload->L, new)) return false;
    bool is_set = true; /* such as {[1] = true, [2] = true} */
    Table *const both[] = {old, new};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        int length = table_length(both[i]);
        if (length == NOT_A_LIST) return false;
        for (int at = 1; is_set && at <= length; at++) is_set = ttistrue(luaH_getint(both[i], at));
    }
    return !is_set;
}

typedef struct {
    TValue *values;
    lua_Integer *indices;
    int count;
    bool has_objects, only_words;
} Items;

static Items read_items(Scratch *scratch, Table *table) {
    int length = table_length(table), most = length == NOT_A_LIST ? table_count(table) : length;
    Items items = {scratch_alloc(scratch, most, sizeof(TValue) + sizeof(lua_Integer)),
                   .only_words = true};
    items.indices = (lua_Integer *)(items.values + most);
    for (Field field = {table}; field_next(&field);) {
        if (!key_is_index(&field.key)) continue;
        int at = length == NOT_A_LIST ? items.count : (int)ivalue(&field.key) - 1;
        items.values[at] = field.value;
        items.indices[at] = ivalue(&field.key);
        items.count++;
        items.has_objects |= value_is_object(&field.value);
        items.only_words &= ttisstring(&field.value);
    }
    return items;
}

typedef struct {
    Reload *reload;
    const Thing *new_list;
    Table *table; /* the live one */
    Items old, new, live;
    Pairing edit, play; /* of the old items: with the new, and with the live */
} Lists;

/* ---- Which item is which ---- */

/* Objects are known by their identities, and other values by themselves. */
static Pairing pair_equal(const Lists *lists, const Items *other) {
    Reload *reload = lists->reload;
    Pairing pairing = pairing_begin(&reload->scratch, lists->old.count, other->count);
    for (int a = 0; a < pairing.a.count; a++) {
        const Thing *old = heap_thing(&reload->old.heap, &lists->old.values[a]);
        const Thing *same = !old ? NULL : other == &lists->new ? old->twin : old->live;
        TValue value = same ? value_of(same->object) : lists->old.values[a];
        pairing.a.keys[a] = value_hash(&value);
    }
    for (int b = 0; b < pairing.b.count; b++) pairing.b.keys[b] = value_hash(&other->values[b]);
    pairing_by_keys(&pairing);
    return pairing;
}

static int compare_keys(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static bool has_repeats(Side *side) {
    qsort(side->keys, side->count, sizeof *side->keys, compare_keys);
    for (int i = 1; i < side->count; i++) {
        if (side->keys[i] == side->keys[i - 1]) return true;
    }
    return false;
}

/* Plain values in a list that keeps its length are a row of slots, such as a board or a pair of
 * coordinates, unless they are all different and have plainly moved. */
static bool are_slots(const Lists *lists, Pairing *pairing, const Items *other) {
    if (lists->old.count != other->count || lists->old.has_objects || other->has_objects)
        return false;
    int moved = 0;
    for (int a = 0; a < pairing->a.count; a++)
        moved += pairing->a.partners[a] != SINGLE && pairing->a.partners[a] != a;
    return has_repeats(&pairing->a) || (!lists->old.only_words && moved < 2);
}

/* A plain value that has gone from a place where another has come was changed into that. */
static void pair_changed(const Lists *lists, Pairing *pairing, const Items *other) {
    for (int a = 0; a < pairing->a.count; a++) {
        if (pairing->a.partners[a] != SINGLE || value_is_object(&lists->old.values[a])) continue;
        int b = pairing_place_of(pairing, a);
        if (b != SINGLE && !value_is_object(&other->values[b])) pairing_join(pairing, a, b);
    }
}

static void pair_items(Lists *lists) {
    lists->play = pair_equal(lists, &lists->live);
    lists->edit = pair_equal(lists, &lists->new);
    bool game_has_slots = are_slots(lists, &lists->play, &lists->live);
    if (game_has_slots) pairing_by_index(&lists->play);
    if (game_has_slots && are_slots(lists, &lists->edit, &lists->new))
        pairing_by_index(&lists->edit);
    pair_changed(lists, &lists->edit, &lists->new);
    if (lists->live.count == lists->old.count && !lists->old.only_words)
        pair_changed(lists, &lists->play, &lists->live);
}

/* ---- Merging. `places` has, for each new item, its index among the live ones, or SINGLE. ---- */

static void note_lost_value(Lists *lists, int a, int b) {
    Reload *reload = lists->reload;
    notices_add(&reload->notices, world_place_of(reload, lists->new_list),
                (Change){value_hash(&lists->old.values[a]), value_hash(&lists->new.values[b])},
                "the game has removed the item of this list that you changed");
}

/* Changes and deletes items where they are, leaving nil for each that is deleted. */
static void change_items(Lists *lists, int *places) {
    for (int b = 0; b < lists->new.count; b++) places[b] = SINGLE;
    for (int a = 0; a < lists->old.count; a++) {
        const TValue *old = &lists->old.values[a];
        int b = lists->edit.a.partners[a], at = lists->play.a.partners[a];
        bool changed =
            b != SINGLE && !value_is_object(old) && !value_equal(old, &lists->new.values[b]);
        if (at == SINGLE) {
            if (changed) note_lost_value(lists, a, b);
        } else if (b == SINGLE) {
            if (look_is_container(old)) clash_if_in_use(lists->reload, lists->new_list, old);
            retired_add_item(lists->reload, lists->table, old, &lists->live.values[at]);
            lists->live.values[at] = value_nil();
        } else {
            if (changed) lists->live.values[at] = lists->new.values[b];
            places[b] = at;
        }
    }
}

/* If the edit changed the order of the items that the game still has, they take that order among
 * the places that they fill. Otherwise the game's own order stays. */
static void reorder_items(Lists *lists, int *places) {
    bool reordered = false;
    for (int b = 0, last = -1; b < lists->new.count; b++) {
        if (places[b] == SINGLE) continue;
        reordered |= lists->edit.b.partners[b] < last;
        last = lists->edit.b.partners[b];
    }
    if (!reordered) return;
    Scratch *scratch = &lists->reload->scratch;
    TValue *before = scratch_alloc(scratch, lists->live.count, sizeof *before);
    memcpy(before, lists->live.values, lists->live.count * sizeof *before);
    for (int b = 0, at = 0; b < lists->new.count; b++) {
        if (places[b] == SINGLE) continue;
        while (lists->play.b.partners[at] == SINGLE || ttisnil(&before[at])) at++;
        lists->live.values[at] = before[places[b]];
        places[b] = at++;
    }
    scratch_release(scratch, before);
}

/* Whether a new item is to be inserted: it is no old one, and the game has not put it in already.
 */
static bool is_inserted(const Lists *lists, int b) {
    if (lists->edit.b.partners[b] != SINGLE) return false;
    const Thing *thing = heap_thing(&lists->reload->new.heap, &lists->new.values[b]);
    for (int at = 0; thing && thing->live && at < lists->live.count; at++) {
        const TValue *item = &lists->live.values[at];
        if (lists->play.b.partners[at] == SINGLE && iscollectable(item) &&
            gcvalue(item) == thing->live->object)
            return false;
    }
    return true;
}

static void put_item(Lists *lists, lua_Integer index, const TValue *value) {
    TValue key = value_of_integer(index), live = store_live_value(lists->reload, value);
    if (!value_equal(luaH_getint(lists->table, index), &live))
        store_field(lists->reload, lists->table, &key, &live);
}

/* An inserted item goes before the next one of the new list that the game has, or else last. */
static void write_list(Lists *lists, const int *places) {
    int count = lists->live.count;
    int *first = scratch_alloc(&lists->reload->scratch, count + 1 + lists->new.count, sizeof(int));
    /* The new items to go before each live one, as linked lists of indices from 1. */
    int *next = first + count + 1;
    for (int b = lists->new.count - 1, before = count; b >= 0; b--) {
        if (places[b] != SINGLE) before = places[b];
        if (!is_inserted(lists, b)) continue;
        next[b] = first[before];
        first[before] = b + 1;
    }
    lua_Integer index = 1;
    for (int at = 0; at <= count; at++) {
        for (int b = first[at]; b; b = next[b - 1])
            put_item(lists, index++, &lists->new.values[b - 1]);
        if (at < count && !ttisnil(&lists->live.values[at]))
            put_item(lists, index++, &lists->live.values[at]);
    }
    TValue nil = value_nil();
    for (lua_Integer last = count; last >= index; last--) put_item(lists, last, &nil);
    scratch_release(&lists->reload->scratch, first);
}

/* The game itself leaves holes in this one, so its items stay under their keys. */
static void write_with_holes(Lists *lists) {
    for (int at = 0; at < lists->live.count; at++)
        put_item(lists, lists->live.indices[at], &lists->live.values[at]);
    lua_Integer index = 1;
    for (int b = 0; b < lists->new.count; b++) {
        if (!is_inserted(lists, b)) continue;
        for (index = index > b ? index : b + 1; !ttisnil(luaH_getint(lists->table, index));)
            index++;
        put_item(lists, index, &lists->new.values[b]);
    }
}

static bool is_unchanged(const Pairing *pairing) {
    for (int a = 0; a < pairing->a.count; a++) {
        if (pairing->a.partners[a] != a) return false;
    }
    return pairing->a.count == pairing->b.count;
}

bool lists_merge(Reload *reload, const Thing *old, Table *live) {
    Scratch *scratch = &reload->scratch;
    Lists lists = {reload,
                   old->twin,
                   live,
                   read_items(scratch, thing_table(old)),
                   read_items(scratch, thing_table(old->twin)),
                   read_items(scratch, live)};
    bool has_holes = table_length(live) == NOT_A_LIST;
    bool merges = !has_holes || (lists.old.has_objects && lists.new.has_objects);
    if (merges) {
        pair_items(&lists);
        if (!is_unchanged(&lists.edit) && !is_unchanged(&lists.play))
            clash_if_numbered(reload, old->twin, live);
        int *places = scratch_alloc(scratch, lists.new.count, sizeof *places);
        change_items(&lists, places);
        if (has_holes) {
            write_with_holes(&lists);
        } else {
            reorder_items(&lists, places);
            write_list(&lists, places);
        }
        scratch_release(scratch, places);
        pairing_end(&lists.edit);
        pairing_end(&lists.play);
    }
    scratch_release(scratch, lists.old.values);
    scratch_release(scratch, lists.new.values);
    scratch_release(scratch, lists.live.values);
    return merges;
}
