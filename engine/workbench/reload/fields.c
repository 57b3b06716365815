#include "workbench/reload/fields.h"

#include "workbench/reload/store.h"

#include <lopcodes.h>

typedef enum { UNUSED, MENTIONED, ASSIGNED } Use;

/* How a function and those inside it use a name as a field, a global or a string. */
static Use use_in(const Reload *reload, const Proto *proto, const TValue *name) {
    int use = UNUSED;
    reload_spend(reload, proto->sizek + 1);
    for (int i = 0; i < proto->sizek; i++) {
        if (!value_equal(&proto->k[i], name)) continue;
        use = MENTIONED;
        for (const Instruction *at = proto->code; at < proto->code + proto->sizecode; at++) {
            bool sets = GET_OPCODE(*at) == OP_SETFIELD || GET_OPCODE(*at) == OP_SETTABUP;
            if (sets && GETARG_B(*at) == i) return ASSIGNED;
        }
    }
    for (int i = 0; i < proto->sizep; i++) use = int_max(use, use_in(reload, proto->p[i], name));
    return (Use)use;
}

/* Whether the old code assigns to `from` and never mentions `to`, the new code never mentions
 * `from`, and code that was not edited, such as a library's, mentions neither. */
static bool is_renamed_throughout(const Reload *reload, const TValue *from, const TValue *to) {
    bool assigned = false;
    EACH(const Edit, edit, reload->edits) {
        const Proto *old = edit->old.functions[0].proto, *new = edit->new.functions[0].proto;
        if (use_in(reload, old, to) || use_in(reload, new, from)) return false;
        assigned |= use_in(reload, old, from) == ASSIGNED;
    }
    const Proto *last = NULL;
    EACH(const Thing, thing, reload->live.heap.things) {
        if (!assigned || !thing_is(thing, LUA_VLCL) || thing_closure(thing)->p == last) continue;
        last = thing_closure(thing)->p;
        if (!reload_edit_of(reload, last) &&
            (use_in(reload, last, from) || use_in(reload, last, to)))
            return false;
    }
    return assigned;
}

void fields_rename(Reload *reload) {
    /* The engine's own tables, such as that of the images by name, are left out. */
    heap_find(&reload->live.heap, reload->live.registry)->named = true;
    for (Field field = {reload->live.registry}; field_next(&field);) {
        Thing *own = heap_thing(&reload->live.heap, &field.value);
        if (own && ttisstring(&field.key)) own->named = true;
    }
    EACH(const Rename, rename, reload->renames) {
        TValue from = reload_string(reload, rename->from), to = reload_string(reload, rename->to);
        if (!is_renamed_throughout(reload, &from, &to)) continue;
        EACH(const Thing, thing, reload->live.heap.things) {
            if (!thing_is(thing, LUA_VTABLE) || thing->named) continue;
            Table *table = thing_table(thing);
            TValue value = table_get(table, &from), nil = value_nil();
            if (ttisnil(&value) || ttislcf(&value) || !ttisnil(luaH_get(table, &to))) continue;
            store_field(reload, table, &from, &nil);
            store_field(reload, table, &to, &value);
        }
    }
}
