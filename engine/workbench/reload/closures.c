#include "workbench/reload/closures.h"

#include "workbench/reload/store.h"

#include <lfunc.h>
#include <lgc.h>
#include <stdio.h>

/* The function of the new version that a live Proto should be, or NONE. One whose function was
 * removed is known again by its code, if that comes back. */
static int successor_of(const Reload *reload, const Edit *edit, const Proto *proto) {
    int index = version_index_of(&edit->old, reload->live.heap.arena, proto);
    if (index != NONE) return edit->old.functions[index].partner;
    uint64_t code = proto_hash(proto);
    for (int i = 1; i < version_count(&edit->new); i++) {
        const Written *function = &edit->new.functions[i];
        if (function->partner == NONE && proto_hash(function->proto) == code) return i;
    }
    return NONE;
}

static bool is_changed(const Edit *edit, int old) {
    const Written *function = &edit->old.functions[old];
    return function->partner == NONE ||
           function->whole_code != edit->new.functions[function->partner].whole_code;
}

static void note(Reload *reload, const Edit *edit, int old, GCObject *subject, const char *words) {
    const Written *function = &edit->old.functions[old];
    char name[2 * MAX_FUNCTION_NAME];
    version_describe(&edit->old, old, name);
    int line = function->partner == NONE
                   ? edit_move_line(edit, function->proto->linedefined)
                   : edit->new.functions[function->partner].proto->linedefined;
    notices_add_about(&reload->notices, (CodePlace){edit->new.file, line}, subject, "%s %s", name,
                      words);
}

/* ---- Rebuilding ---- */

static UpVal *new_cell(lua_State *L, Table *globals) {
    UpVal *cell = gco2upv(luaC_newobj(L, LUA_VUPVAL, sizeof(UpVal)));
    cell->v.p = &cell->u.value;
    cell->u.value = value_of(globals);
    return cell;
}

static UpVal *live_cell(Reload *reload, const void *new) {
    TValue cell = value_of(new);
    cell = store_live_value(reload, &cell);
    return gco2upv(gcvalue(&cell));
}

/* The cell for one upvalue of a rebuilt closure. NULL if the live closure never captured that
 * variable, and the top level has none to give. */
static UpVal *find_cell(Reload *reload, const Edit *edit, const Written *function, int upvalue,
                        const LClosure *live, const LClosure *new) {
    const TString *name = function->proto->upvalues[upvalue].name;
    const Local *local = function->locals[upvalue] == NONE
                             ? NULL
                             : &edit->new.locals.items[function->locals[upvalue]];
    if (local && local->live) return gco2upv(local->live->object);
    if (local && local->cell) return live_cell(reload, local->cell->object);
    int held = closure_upvalue(live, name);
    /* An inner variable that was only renamed is at the same place in the same code. */
    const Proto *was = live->p, *now = function->proto;
    bool same_code = was->sizecode == now->sizecode && was->sizeupvalues == now->sizeupvalues &&
                     memcmp(was->code, now->code, (size_t)now->sizecode * sizeof(Instruction)) == 0;
    if (held == NONE && same_code &&
        bytes_equal(renames_apply(&reload->renames, string_bytes(was->upvalues[upvalue].name)),
                    string_bytes(name)) &&
        was->upvalues[upvalue].idx == now->upvalues[upvalue].idx) {
        held = upvalue;
    }
    if (held != NONE && !heap_find(&reload->live.heap, live->upvals[held])->named)
        return live->upvals[held];
    if (new) return live_cell(reload, new->upvals[upvalue]);
    return bytes_is(string_bytes(name), "_ENV") ? new_cell(reload->L, world_globals(&reload->live))
                                                : NULL;
}

static void rebuild(Reload *reload, const Edit *edit, Thing *live, const Thing *new) {
    const LClosure *closure = thing_closure(live);
    int old = version_index_of(&edit->old, reload->live.heap.arena, closure->p);
    int index = successor_of(reload, edit, closure->p);
    if (index == NONE) {
        if (old == NONE) return; /* its notice stands */
        note(reload, edit, old, live->object,
             edit->old.functions[old].ambiguous
                 ? "is ambiguous among others like it, so it keeps its old code"
                 : "was renamed or removed, so it keeps its old code");
        return;
    }
    const Written *function = &edit->new.functions[index];
    LClosure *rebuilt = luaF_newLclosure(reload->L, function->proto->sizeupvalues);
    rebuilt->p = function->proto;
    rebuilt->serial = closure->serial;
    for (int i = 0; i < rebuilt->nupvalues; i++) {
        rebuilt->upvals[i] =
            find_cell(reload, edit, function, i, closure, new ? thing_closure(new) : NULL);
        if (rebuilt->upvals[i]) continue;
        char words[MAX_NOTICE_TEXT];
        snprintf(words, sizeof words,
                 "needs '%s', which it never captured, so it keeps its old code",
                 getstr(function->proto->upvalues[i].name));
        if (old != NONE) note(reload, edit, old, live->object, words);
        return;
    }
    store_replace(reload, live, obj2gco(rebuilt));
    if (old != NONE && edit->old.functions[old].doubtful) {
        const Written *was = &edit->old.functions[old];
        notices_add(&reload->notices, (CodePlace){edit->new.file, function->proto->linedefined},
                    (Change){was->whole_code, function->whole_code},
                    "functions with no names were moved or edited here, so they were matched by "
                    "their order");
    }
}

void closures_rebuild(Reload *reload) {
    /* First those that the top level made, which can take any variable from the new ones. */
    EACH(const Thing, new, reload->new.heap.things) {
        if (!thing_is(new, LUA_VLCL) || !new->live) continue;
        const Edit *edit = reload_edit_of(reload, thing_closure(new->live)->p);
        if (edit) rebuild(reload, edit, new->live, new);
    }
    EACH(Thing, live, reload->live.heap.things) {
        if (!thing_is(live, LUA_VLCL) || live->replacement) continue;
        const Edit *edit = reload_edit_of(reload, thing_closure(live)->p);
        if (edit) rebuild(reload, edit, live, NULL);
    }
}

/* ---- What cannot be reached ---- */

static void note_running(Reload *reload, GCObject *thread) {
    EACH_CALL(call, gco2th(thread)) {
        const Proto *proto = isLua(call) ? clLvalue(s2v(call->func.p))->p : NULL;
        const Edit *edit = proto ? reload_edit_of(reload, proto) : NULL;
        int old = edit ? version_index_of(&edit->old, reload->live.heap.arena, proto) : NONE;
        if (old == NONE || !is_changed(edit, old)) continue;
        note(reload, edit, old, thread,
             "is running in a coroutine, so that call keeps its old code");
        return;
    }
}

static void note_init(Reload *reload, const Edit *edit) {
    for (int i = 1; i < version_count(&edit->new); i++) {
        const Written *new = &edit->new.functions[i];
        const Function *function = &edit->new.outline->functions.items[i];
        Change change = {new->partner == NONE ? 0 : edit->old.functions[new->partner].own_code,
                         new->own_code};
        CodePlace place = {edit->new.file, new->proto->linedefined};
        if (change.from == change.to) continue;
        if (function->parent == 0 && strcmp(function->name, "init") == 0) {
            notices_add(&reload->notices, place, change, "%s",
                        new->partner == NONE
                            ? "init runs when you restart with Ctrl+R"
                            : "init does not run again until you restart with Ctrl+R");
        } else if (new->partner != NONE && init_only_calls(reload->init_only, function)) {
            notices_add(&reload->notices, place, change,
                        "only init calls %s, and init does not run again", function->name);
        }
    }
}

/* ---- Tags ---- */

typedef struct {
    Proto *proto;
    uint32_t tag;
} Retag;

typedef LIST(Retag) Retags;

static void find_tags(Reload *reload, const Edit *edit, Proto *proto, Retags *retags) {
    Arena *arena = reload->live.heap.arena;
    uint32_t tag = arena_tag(arena, proto);
    if (tag & TAG_VISITED) return;
    int old = version_index_of(&edit->old, arena, proto), index = successor_of(reload, edit, proto);
    bool suspect = old == NONE || tag & TAG_OUTDATED || is_changed(edit, old);
    uint32_t next = index == NONE ? TAG_ORPHAN | TAG_OUTDATED : (uint32_t)index + 1;
    if (index != NONE && suspect &&
        proto_hash(proto) != proto_hash(edit->new.functions[index].proto))
        next |= TAG_OUTDATED;
    *LIST_ADD(&reload->scratch, *retags) = (Retag){proto, next};
    arena_set_tag(arena, proto, tag | TAG_VISITED);
    for (int i = 0; i < proto->sizep; i++) find_tags(reload, edit, proto->p[i], retags);
}

void closures_finish(Reload *reload) {
    Retags retags = {0};
    EACH(const Edit, edit, reload->edits) note_init(reload, edit);
    EACH(const Thing, live, reload->live.heap.things) {
        if (thing_is(live, LUA_VTHREAD)) note_running(reload, live->object);
        const Edit *edit =
            thing_is(live, LUA_VLCL) ? reload_edit_of(reload, thing_closure(live)->p) : NULL;
        if (edit) find_tags(reload, edit, thing_closure(live)->p, &retags);
    }
    EACH(const Retag, retag, retags) {
        arena_set_tag(reload->live.heap.arena, retag->proto, retag->tag);
    }
}
