#include "workbench/reload/locals.h"

#include "workbench/reload/retired.h"

static void found_cell(void *heap, Local *local, Thing *closure, int upvalue) {
    local->cell = heap_find(heap, thing_closure(closure)->upvals[upvalue]);
    local->cell->named = true;
}

static void found_live(void *heap, Local *local, Thing *closure, int upvalue) {
    Thing *cell = heap_find(heap, thing_closure(closure)->upvals[upvalue]);
    cell->named = true;
    if (!local->live) local->live = cell;
}

static bool has_local(const Version *version, const TString *name) {
    EACH(const Local, local, version->locals) {
        if (strings_equal(local->name, name)) return true;
    }
    return false;
}

/* A variable that only gained or lost the word `local` is the same variable. */
static void find_moves(Reload *reload, Edit *edit) {
    Table *old = world_globals(&reload->old), *new = world_globals(&reload->new);
    Table *live = world_globals(&reload->live);
    EACH(Local, local, edit->new.locals) {
        TValue name = value_of(local->name);
        if (!local->cell || has_local(&edit->old, local->name) || ttisnil(luaH_get(live, &name)))
            continue;
        if (!world_assigns(reload, &reload->old, &name) ||
            world_assigns(reload, &reload->new, &name))
            continue;
        *LIST_ADD(&reload->scratch, reload->moves) =
            (Move){name, table_get(old, &name), *thing_cell(local->cell), table_get(live, &name),
                   local->cell};
        if (local->partner != NONE) edit->old.locals.items[local->partner].partner = NONE;
        local->partner = NONE;
        local->moved = true;
    }
    EACH(const Local, local, edit->old.locals) {
        TValue name = value_of(local->name);
        if (!local->cell || !local->live || has_local(&edit->new, local->name)) continue;
        if (!ttisnil(luaH_get(live, &name)) || !world_assigns(reload, &reload->new, &name))
            continue;
        *LIST_ADD(&reload->scratch, reload->moves) =
            (Move){name, *thing_cell(local->cell), table_get(new, &name), *thing_cell(local->live)};
    }
}

void locals_find(Reload *reload) {
    EACH(Edit, edit, reload->edits) {
        version_find_locals(&edit->old, &reload->old.heap, found_cell, &reload->old.heap);
        version_find_locals(&edit->new, &reload->new.heap, found_cell, &reload->new.heap);
        version_find_locals(&edit->old, &reload->live.heap, found_live, &reload->live.heap);
        find_moves(reload, edit);
        EACH(Local, local, edit->new.locals) {
            if (local->partner == NONE) continue;
            const Local *old = &edit->old.locals.items[local->partner];
            local->live = old->live;
            if (!local->cell || !old->cell) continue;
            local->cell->twin = old->cell;
            local->cell->for_init = init_only_uses(reload->init_only, string_bytes(local->name));
            local->cell->browsed = init_only_browsed(reload->init_only, string_bytes(local->name));
            old->cell->twin = local->cell;
            old->cell->live = old->live;
        }
    }
}

void locals_retire(Reload *reload) {
    EACH(const Edit, edit, reload->edits) {
        TValue file = reload_string(reload, bytes_of(edit->new.file));
        EACH(const Local, local, edit->old.locals) {
            if (local->cell && local->live && !local->cell->twin)
                retired_add(reload, file, value_of(local->name), thing_cell(local->cell),
                            thing_cell(local->live));
        }
    }
}
