/* All the objects that can be reached from some roots, each with a Thing to keep notes in.
 *
 * While a Heap is in use, an object's arena tag is the number of its Thing, and its birth is kept
 * there. heap_end puts the births back. */
#pragma once

#include "base/arena.h"
#include "workbench/reload/scratch.h"
#include "workbench/reload/value.h"

enum { LOOK_DEPTHS = 3 };

/* A table, a closure, a coroutine, userdata, or a cell: a local variable that closures share. */
typedef struct Thing {
    GCObject *object;
    union {
        struct Thing *twin;    /* an old one's in the new world, or a new one's in the old */
        GCObject *replacement; /* for a live one */
    };
    struct Thing *live; /* of an old or a new one: what it is in the running game */
    uint32_t birth;
    uint32_t looks[LOOK_DEPTHS]; /* 0 until it is worked out */
    uint8_t holders;             /* references to it, counted up to 2 */
    bool flat : 1;               /* it holds no objects */
    bool named : 1;              /* known by its name alone: a top-level local, or a file's image */
    bool placed : 1;             /* something holds it as a value, so it is not only ever a key */
    bool member : 1;             /* an old one that is an item or a key of a table with a twin */
    /* An old one that the game has taken out of a set, or a live one that the edit has removed. */
    bool dropped : 1;
    bool merged : 1;  /* a live one that has been compared with an old one */
    bool adopted : 1; /* a new one that has joined the running game */
    bool weakly_held : 1, record : 1, for_init : 1, browsed : 1; /* see twins.h */
} Thing;

typedef struct {
    lua_State *main;
    Arena *arena;
    LIST(Thing) things;
} Heap;

/* A NULL root is passed over. What userdata holds is the engine's own, and is left out. */
void heap_walk(Heap *heap, Scratch *scratch, lua_State *L, void *const roots[], size_t count);
void heap_end(Heap *heap);

static inline const void *block_of(const GCObject *object) {
    return (const char *)object - (object->tt == LUA_VTHREAD ? LUA_EXTRASPACE : 0);
}

/* NULL if it is not in this heap. */
static inline Thing *heap_find(const Heap *heap, const void *object) {
    uint32_t index = arena_tag(heap->arena, block_of(object)) - 1;
    if (index >= heap->things.count) return NULL;
    return heap->things.items[index].object == object ? &heap->things.items[index] : NULL;
}

static inline Thing *heap_thing(const Heap *heap, const TValue *value) {
    bool may_be = value_is_object(value) && gcvalue(value) != obj2gco(heap->main);
    return may_be ? heap_find(heap, gcvalue(value)) : NULL;
}

static inline bool thing_is(const Thing *thing, int type) {
    return thing && thing->object->tt == type;
}

static inline Table *thing_table(const Thing *thing) {
    return gco2t(thing->object);
}

static inline LClosure *thing_closure(const Thing *thing) {
    return gco2lcl(thing->object);
}

/* Where a cell's value is. */
static inline TValue *thing_cell(const Thing *thing) {
    return gco2upv(thing->object)->v.p;
}

/* Gives the object to hold in place of another, which is usually the same one. */
typedef GCObject *(*Swap)(void *user, GCObject *held);

/* Passes all that `object` holds through `swap`. A coroutine stays in the functions that it is in,
 * whatever `swap` says of them. */
void heap_rewrite(lua_State *L, GCObject *object, Swap swap, void *user);

/* The calls that a suspended coroutine is in the middle of, innermost first. */
#define EACH_CALL(call, thread)               \
    for (const CallInfo *call = (thread)->ci; \
         (thread)->status == LUA_YIELD && call != &(thread)->base_ci; call = call->previous)
