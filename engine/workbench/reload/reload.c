/* A reload is a three-way merge between the live game and fresh runs of the old and new top levels.
 *
 *   1. Match the functions and locals of each edited file's two versions (files.c, edit.c).
 *   2. Set the game aside (aside.c), and run both top levels, each in a world of its own (world.c).
 *   3. Find which new object is which old one (twins.c), and which live one (places.c).
 *   4. Do to the live game whatever differs between old and new (merge.c, lists.c, assets.c),
 *      unless that cannot be done whole (clashes.c).
 *   5. Give each live closure of an edited file its new code (closures.c).
 *   6. Free both worlds, but for what the game has adopted (store.c), and note what could not be
 *      reached (notices.c).
 *
 * Three words recur. A `birth` is an object's place in the order that a top level made its objects,
 * which finds it again wherever the game has moved it. A `cell` is a local variable that closures
 * share, which Lua calls an upvalue. A `twin` is the same object in the other of the old and new
 * worlds.
 *
 * An error leaves the state in pieces, so a snapshot is then restored. */
#include "workbench/reload/reload.h"

#include "base/memory.h"
#include "console/survey.h"
#include "script/hints.h"
#include "script/registry.h"
#include "workbench/reload/aside.h"
#include "workbench/reload/assets.h"
#include "workbench/reload/closures.h"
#include "workbench/reload/fields.h"
#include "workbench/reload/files.h"
#include "workbench/reload/locals.h"
#include "workbench/reload/merge.h"
#include "workbench/reload/places.h"
#include "workbench/reload/retired.h"
#include "workbench/reload/store.h"
#include "workbench/reload/twins.h"
#include "workbench/reload/world.h"

#include <lfunc.h>
#include <stdlib.h>

struct Reloader {
    Console *console;
    Sources sources;
    Reload *reload; /* while there is one */
    Buffer *notices;
};

/* ---- Compiling each file once ---- */

/* Within a reload, a file is known by its address, and both carts' versions of it share their code
 * if they are equal. */
static TValue code_key(const Reload *reload, const CartFile *file) {
    const CartFile *old = cart_file(reload->old.cart, file->name);
    bool same = old && bytes_equal(cart_file_text(old), cart_file_text(file));
    return value_of_integer((lua_Integer)(uintptr_t)(same ? old : file));
}

static void on_compiled(void *user, lua_State *L, const CartFile *file) {
    Reloader *reloader = user;
    sources_keep_code(&reloader->sources, L, file);
    if (!reloader->reload) return;
    TValue key = code_key(reloader->reload, file), main = value_on_top(L);
    luaH_set(L, reloader->reload->code, &key, &main);
}

/* Pushes a file's main function without compiling it, if that has been done before. */
static bool recall(void *user, lua_State *L, const CartFile *file) {
    Reloader *reloader = user;
    if (!reloader->reload) return false;
    TValue key = code_key(reloader->reload, file), main = table_get(reloader->reload->code, &key);
    if (ttisnil(&main)) {
        if (!sources_push_code(&reloader->sources, L, file)) return false;
        on_compiled(reloader, L, file);
        return true;
    }
    LClosure *closure = luaF_newLclosure(L, 1);
    closure->p = clLvalue(&main)->p;
    main = value_of(closure);
    value_push(L, &main);
    luaF_initupvals(L, closure);
    lua_pushglobaltable(L);
    lua_setupvalue(L, -2, 1);
    return true;
}

static void on_born(void *user, uint32_t birth) {
    Reload *reload = ((Reloader *)user)->reload;
    if (reload && script_of(reload->L)->cart == reload->new.cart) world_note_birth(reload, birth);
}

/* ---- Merging ---- */

static void pair_root(Reload *reload, Table *old, Table *new, Table *live) {
    Thing *before = heap_find(&reload->old.heap, old), *after = heap_find(&reload->new.heap, new);
    before->twin = after;
    after->twin = before;
    before->live = heap_find(&reload->live.heap, live);
}

static void pair_roots(Reload *reload) {
    World *old = &reload->old, *new = &reload->new, *live = &reload->live;
    pair_root(reload, world_globals(old), world_globals(new), world_globals(live));
    pair_root(reload, old->strings, new->strings, live->strings);
    static const char *const KEYS[] = {MODULES_LOADED, MODULES_BUILTINS, LUA_LOADED_TABLE,
                                       MENU_ITEMS};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        pair_root(reload, world_table(reload, old, KEYS[i]), world_table(reload, new, KEYS[i]),
                  world_table(reload, live, KEYS[i]));
    }
}

/* The game takes over the new world's lists of the globals that are assigned and of the order of
 * its modules, so that the next reload's old world is this one's new world again. */
static void take_over_lists(Reload *reload) {
    Table *assigned = world_table(reload, &reload->live, ASSIGNED_GLOBALS);
    for (Field name = {world_table(reload, &reload->new, ASSIGNED_GLOBALS)}; field_next(&name);)
        store_field(reload, assigned, &name.key, &name.value);
    TValue key = reload_string(reload, bytes_of(MODULES_ORDER));
    store_field(reload, reload->live.registry, &key, luaH_get(reload->new.registry, &key));
}

static void merge_worlds(Reload *reload) {
    reload->changes_assets = !files_differ_only_in_code(reload->old.cart, reload->new.cart);
    files_leave_out_failures(reload);
    world_walk(reload, &reload->old);
    world_walk(reload, &reload->new);
    places_by_birth(reload);
    pair_roots(reload);
    assets_pair(reload);
    locals_find(reload);
    twins_find(reload);
    places_find(reload);
    locals_retire(reload);
    merge_apply(reload);
    fields_rename(reload);
    assets_merge(reload);
    closures_rebuild(reload);
    merge_note_lost(reload);
    store_finish(reload);
    closures_finish(reload);
    take_over_lists(reload);
    if (reload->old.effects != reload->new.effects && !reload->changes_assets) {
        notices_add(&reload->notices, world_place_of(reload, NULL),
                    (Change){reload->old.effects, reload->new.effects},
                    "what the top level draws, plays or sets for drawing is not done again");
    }
    places_renumber(reload);
}

static void walk_live(Reload *reload, Heap *heap) {
    void *const roots[] = {reload->live.registry, reload->live.strings};
    heap_walk(heap, &reload->scratch, reload->L, roots, COUNT_OF(roots));
}

/* A closure needs a notice only if the game still holds it. The retired values are first taken out
 * of the registry, so that they do not count as held. */
static void store_notices(Reload *reload, Buffer *fresh) {
    Heap held = {0};
    lua_pushnil(reload->L);
    lua_rawseti(reload->L, LUA_REGISTRYINDEX, RELOAD_RETIRED);
    if (reload->notices.subjects.count > 0) walk_live(reload, &held);
    notices_store(&reload->notices, reload->L, &held, fresh);
    heap_end(&held);
}

static void run_and_merge(Reload *reload, Buffer *notices) {
    lua_State *L = reload->L;
    Script *script = script_of(L);
    size_t collect_above = script->collect_above;
    script->collect_above = SIZE_MAX;
    reload->live.registry = hvalue(&G(L)->l_registry);
    reload->live.strings = G(L)->mt[LUA_TSTRING];
    reload->live.births = script->births;
    retired_load(reload);
    walk_live(reload, &reload->live.heap);
    reload->notices = notices_load(&reload->scratch, L, &reload->live.heap);

    Aside aside = aside_begin(L, &reload->live.heap);
    lua_settop(L, 0);
    reload->kept = table_push_new(L);
    reload->code = table_push_new(L);
    files_read_edits(reload);
    world_run(reload, &reload->old);
    world_run(reload, &reload->new);
    G(L)->gcstopem = true; /* Things point at objects that nothing else may hold */
    merge_worlds(reload);
    G(L)->gcstopem = false;
    lua_settop(L, 1); /* only `kept` survives the collection */
    aside_end(L, aside);

    store_notices(reload, notices);
    retired_store(reload);
    script->births = reload->new.births;
    script->top_level_uses_art = reload->new.uses_art;
    script->collect_above = collect_above;
    script->memory_due = arena_used(script->arena) > collect_above;
}

static int take_up(lua_State *L) {
    Reloader *reloader = lua_touserdata(L, 1);
    Reload *reload = reloader->reload;
    reload->L = L;
    bool merges = files_may_change_top_level(script_of(L), reload->old.cart, reload->new.cart);
    if (merges) run_and_merge(reload, reloader->notices);
    script_of(L)->cart = reload->new.cart;
    api_reload(L, reload->old.cart);
    if (merges) hints_check_callbacks(L);
    if (merges) survey_all_code(L);
    return 0;
}

Reloader *reloader_create(Console *console) {
    Reloader *reloader = memory_alloc(1, sizeof *reloader);
    reloader->console = console;
    console_set_load_hooks(console, &(LoadHooks){reloader, recall, on_compiled, on_born});
    return reloader;
}

void reloader_destroy(Reloader *reloader) {
    if (!reloader) return;
    console_set_load_hooks(reloader->console, &(LoadHooks){0});
    sources_free(&reloader->sources);
    free(reloader);
}

ReloadResult reloader_apply(Reloader *reloader, const Snapshot *before, const Cart *cart,
                            const Start *start, int limit_ms, Buffer *notices) {
    Reload reload = {
        .sources = &reloader->sources, .start = start, .old.cart = before->cart, .new.cart = cart};
    sources_tidy(&reloader->sources, before->cart, cart);
    reloader->reload = &reload;
    reloader->notices = notices;
    bool done = console_call(reloader->console, take_up, reloader, limit_ms);
    reloader->reload = NULL;
    scratch_free(&reload.scratch);
    if (done) {
        console_set_cart(reloader->console, cart);
    } else {
        console_restore(reloader->console, before);
    }
    return done ? RELOAD_DONE : reload.clashed ? RELOAD_CLASHED : RELOAD_FAILED;
}

void reloader_list_stale(const Reloader *reloader, Buffer *notices) {
    notices_format(console_machine(reloader->console)->script.main, notices);
}
