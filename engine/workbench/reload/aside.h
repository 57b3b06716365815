/* Sets the running game aside, out of the collector's sight, so that other code can run and be
 * collected in the same Lua state. A collection that saw the game would clear its weak tables early
 * and change the order of `pairs`, and so change later frames. */
#pragma once

#include "workbench/reload/heap.h"

typedef struct {
    GCObject *objects;
} Aside;

/* `live` has all that the game can reach. Until the end, an object that is made afterwards and
 * stored in one of those must also be held from the stack. */
Aside aside_begin(lua_State *L, const Heap *live);

/* Frees all that was made since and is not held from the stack, and brings the game back. */
void aside_end(lua_State *L, Aside aside);
