/* Looking into compiled code, to learn about it without running it. A Proto is Lua's record of a
 * function as it is written, of which a run can make many closures. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

#include <lobject.h>
#include <lua.h>

/* Of the function at `index`, which must be written in Lua. */
static inline Proto *chunk_of(lua_State *L, int index) {
    return ((const LClosure *)lua_topointer(L, index))->p;
}

/* Gives a function and those inside it arena tags from `first` on, in the order that they are
 * written, so that a reload can tell which is which. Returns the next tag. */
uint32_t chunk_number(Arena *arena, const Proto *proto, uint32_t first);

/* The instruction that makes closures of a child, which is at `from` or later. */
int chunk_birthplace(const Proto *proto, int child, int from);

/* Calls `visit` for every assignment to a global, here and in the functions inside. */
typedef void (*ChunkVisitor)(lua_State *L, const char *name, int line, void *data);
void chunk_visit_assignments(lua_State *L, const Proto *proto, ChunkVisitor visit, void *data);

/* What chunk_visit_uses finds in one function. */
typedef struct {
    /* A string that is taken as a value, and not as a field's name. */
    void (*literal)(lua_State *L, Bytes text);
    /* A global that instruction `at` fetches, to call it with a known `count` of arguments. */
    void (*call)(lua_State *L, const Proto *proto, int at, const char *name, int count);
} ChunkUses;
void chunk_visit_uses(lua_State *L, const Proto *proto, const ChunkUses *visit);

/* For a metamethod: whether its caller only tests the value that it gives, as in `x or y`. */
bool chunk_caller_only_tests(lua_State *L);
