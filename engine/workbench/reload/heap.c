#include "workbench/reload/heap.h"

#include "base/util.h"
#include "script/script.h"

ALWAYS_INLINE void rewrite_value(TValue *value, Swap swap, void *user) {
    if (value_is_object(value)) value->value_.gc = swap(user, gcvalue(value));
}

/* A key is changed where it lies. If it keeps its serial number, so does the order of `pairs`. */
ALWAYS_INLINE void rewrite_table(lua_State *L, Table *table, Swap swap, void *user) {
    if (table->metatable) table->metatable = gco2t(swap(user, obj2gco(table->metatable)));
    unsigned array_size = luaH_realasize(table);
    for (unsigned i = 0; i < array_size; i++) rewrite_value(&table->array[i], swap, user);
    bool misplaced = false;
    for (Node *node = table->node; node < gnode(table, sizenode(table)); node++) {
        if (isempty(gval(node))) continue;
        rewrite_value(gval(node), swap, user);
        if (!keyiscollectable(node) || novariant(keytt(node)) == LUA_TSTRING) continue;
        GCObject *key = swap(user, gckey(node));
        misplaced |= key != gckey(node) && *luai_serial(key) != *luai_serial(gckey(node));
        gckey(node) = key;
    }
    if (misplaced) luaH_resize(L, table, array_size, sizenode(table));
}

/* A slot that holds a running function is shown to `swap`, but keeps that function. */
static void rewrite_thread(lua_State *thread, Swap swap, void *user) {
    const CallInfo *call = thread->ci;
    for (StkId slot = thread->top.p - 1; slot > thread->stack.p; slot--) {
        while (call->func.p > slot) call = call->previous;
        TValue running = *s2v(slot);
        rewrite_value(slot == call->func.p ? &running : s2v(slot), swap, user);
    }
}

ALWAYS_INLINE void rewrite(lua_State *L, GCObject *object, Swap swap, void *user) {
    switch (object->tt) {
    case LUA_VTABLE: rewrite_table(L, gco2t(object), swap, user); break;
    case LUA_VUPVAL: rewrite_value(gco2upv(object)->v.p, swap, user); break;
    case LUA_VTHREAD:
        if (gco2th(object) != L) rewrite_thread(gco2th(object), swap, user);
        break;
    case LUA_VLCL:
        for (int i = 0; i < gco2lcl(object)->nupvalues; i++) {
            UpVal **cell = &gco2lcl(object)->upvals[i];
            *cell = gco2upv(swap(user, obj2gco(*cell)));
        }
        break;
    case LUA_VCCL:
        for (int i = 0; i < gco2ccl(object)->nupvalues; i++) {
            rewrite_value(&gco2ccl(object)->upvalue[i], swap, user);
        }
        break;
    default: break;
    }
}

void heap_rewrite(lua_State *L, GCObject *object, Swap swap, void *user) {
    rewrite(L, object, swap, user);
}

typedef struct {
    Heap *heap;
    Scratch *scratch;
    size_t references;
} Walk;

static inline GCObject *discover(void *user, GCObject *object) {
    Walk *walk = user;
    Heap *heap = walk->heap;
    walk->references++;
    if (object == obj2gco(heap->main)) return object;
    Thing *known = heap_find(heap, object);
    if (known) {
        known->holders = 2;
        return object;
    }
    uint32_t birth = arena_tag(heap->arena, block_of(object));
    *LIST_ADD(walk->scratch, heap->things) = (Thing){object, .birth = birth, .holders = 1};
    arena_set_tag(heap->arena, block_of(object), (uint32_t)heap->things.count);
    return object;
}

void heap_walk(Heap *heap, Scratch *scratch, lua_State *L, void *const roots[], size_t count) {
    *heap = (Heap){.main = L, .arena = script_of(L)->arena};
    Walk walk = {heap, scratch};
    for (size_t i = 0; i < count; i++) {
        if (roots[i]) discover(&walk, roots[i]);
    }
    for (size_t i = 0; i < heap->things.count; i++) {
        walk.references = 0;
        rewrite(L, heap->things.items[i].object, discover, &walk);
        heap->things.items[i].flat = walk.references == 0;
    }
}

void heap_end(Heap *heap) {
    EACH(Thing, thing, heap->things) {
        arena_set_tag(heap->arena, block_of(thing->object), thing->birth);
    }
}
