#include "workbench/inspector/top_names.h"

#include "base/limits.h"
#include "base/memory.h"
#include "workbench/inspector/raw.h"
#include "workbench/prompt/top_locals.h"

#include <stdlib.h>

void top_names_free(TopNames *names) {
    EACH_NAME(each, names) free(each->name);
    buffer_free(&names->all);
    buffer_free(&names->links);
    cart_release(names->cart);
    *names = (TopNames){0};
}

static GCObject *const *chain_of(const TopNames *names, const TopName *local) {
    return ITEMS_OF(names->links, GCObject *) + local->chain;
}

/* ---- Finding ---- */

typedef struct {
    TopNames *names;
    Scratch scratch;
    const Heap *heap;
    const Thing **holders; /* of each thing, the first, which is the nearest to the roots */
    const Thing *scanned;  /* all before it have been noted as holders */
} Finder;

static GCObject *note_holder(void *user, GCObject *held) {
    Finder *finder = user;
    const Thing *thing = heap_find(finder->heap, held);
    const Thing **holder = thing ? &finder->holders[thing - finder->heap->things.items] : NULL;
    if (holder && !*holder && thing > finder->scanned) *holder = finder->scanned;
    return held;
}

/* NULL for a root. */
static const Thing *holder_of(Finder *finder, const Thing *thing) {
    const Thing **holder = &finder->holders[thing - finder->heap->things.items];
    for (; !*holder && finder->scanned < thing; finder->scanned++)
        heap_rewrite(finder->heap->main, finder->scanned->object, note_holder, finder);
    return *holder;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const TopName *)a)->name, ((const TopName *)b)->name);
}

static bool is_hidden(const Version *version, const Local *local) {
    EACH(const Local, other, version->locals) {
        if (other > local && strings_equal(other->name, local->name)) return true;
    }
    return false;
}

static void add_file(lua_State *L, const Heap *heap, const Version *version, void *user) {
    Finder *finder = user;
    TopNames *names = finder->names;
    if (!finder->heap) {
        finder->heap = heap;
        finder->holders = scratch_alloc(&finder->scratch, heap->things.count, sizeof(Thing *));
        finder->scanned = heap->things.items;
    }
    int before = ITEM_COUNT(names->all, TopName);
    EACH(const Local, local, version->locals) {
        if (!local->live || is_hidden(version, local)) continue;
        TopName name = {memory_copy_text(getstr(local->name)),
                        cart_file(script_of(L)->cart, version->file),
                        ITEM_COUNT(names->links, GCObject *)};
        buffer_append(&names->all, &name, sizeof name);
        for (const Thing *link = local->live; link; link = holder_of(finder, link))
            buffer_append(&names->links, &link->object, sizeof(GCObject *));
        buffer_append(&names->links, &(GCObject *){NULL}, sizeof(GCObject *));
    }
    size_t count = (size_t)(ITEM_COUNT(names->all, TopName) - before);
    if (count) qsort(ITEMS_OF(names->all, TopName) + before, count, sizeof(TopName), compare_names);
}

static int find(lua_State *L) {
    Finder *finder = lua_touserdata(L, 1);
    top_locals_find(L, &finder->scratch, add_file, finder);
    return 0;
}

/* ---- Checking ---- */

static GCObject *cross_off(void *sought, GCObject *held) {
    if (*(GCObject **)sought == held) *(GCObject **)sought = NULL;
    return held;
}

/* No link is read until the one before it is seen to hold it. Those that the chain `checked` shares
 * with it need no second look. */
static bool is_whole(lua_State *L, GCObject *const *chain, GCObject *const *checked) {
    int at = 0, other = 0;
    while (chain[at + 1]) at++;
    while (checked && checked[other + 1]) other++;
    if (chain[at] != gcvalue(&G(L)->l_registry) && chain[at] != (GCObject *)G(L)->mt[LUA_TSTRING])
        return false;
    for (; checked && at > 0 && other > 0; at--, other--) {
        if (chain[at] != checked[other] || chain[at - 1] != checked[other - 1]) break;
    }
    for (; at > 0; at--) {
        GCObject *sought = chain[at - 1];
        heap_rewrite(L, chain[at], cross_off, &sought);
        if (sought) return false;
    }
    return true;
}

static bool are_good(const TopNames *names, const Script *script) {
    if (names->cart != script->cart || names->births != script->births) return false;
    GCObject *const *checked = NULL;
    EACH_NAME(each, names) {
        GCObject *const *chain = chain_of(names, each);
        int upvalue;
        if (!is_whole(script->main, chain, checked) || chain[0]->tt != LUA_VLCL ||
            !proto_is_from(top_names_closure(names, each, &upvalue)->p, each->file->name) ||
            upvalue == NONE) {
            return false;
        }
        checked = chain;
    }
    return true;
}

void top_names_follow(TopNames *names, Console *console) {
    const Script *script = &console_machine(console)->script;
    if (are_good(names, script)) return;
    top_names_free(names);
    *names = (TopNames){console, .births = script->births};
    cart_hold(&names->cart, script->cart);
    Finder finder = {names};
    Snapshot before = {0};
    console_snapshot(console, &before);
    console_call(console, find, &finder, 0);
    console_restore(console, &before);
    snapshot_free(&before);
    scratch_free(&finder.scratch);
}

/* ---- Using ---- */

const TopName *top_names_find(const TopNames *names, Bytes name, const char *file) {
    EACH_NAME(each, names) {
        if (!bytes_is(name, each->name) || (file && strcmp(file, each->file->name) != 0)) continue;
        Field global;
        bool wins = file || strcmp(each->file->name, names->cart->main) == 0;
        return wins || !raw_named(raw_globals(top_names_state(names)), name, &global) ? each : NULL;
    }
    return NULL;
}

LClosure *top_names_closure(const TopNames *names, const TopName *local, int *upvalue) {
    LClosure *closure = gco2lcl(chain_of(names, local)[0]);
    for (*upvalue = closure->nupvalues - 1; *upvalue != NONE; --*upvalue) {
        const TString *name = closure->p->upvalues[*upvalue].name;
        if (name && strcmp(getstr(name), local->name) == 0) break;
    }
    return closure;
}

TValue top_names_value(const TopNames *names, const TopName *local) {
    int upvalue;
    const LClosure *closure = top_names_closure(names, local, &upvalue);
    return *closure->upvals[upvalue]->v.p;
}
