/* A script's memory. An allocator cannot collect garbage, nor say where the cart is. So going past
 * the limit only sets a hook, which does both before the cart's next instruction. */
#include "script/internal.h"

#include "base/limits.h"
#include "script/hash_seed.h"

enum {
    RUNAWAY_DEPTH = 100000, /* calls */
    GARBAGE_SHARE = 16,     /* 1/this of the limit is room for garbage, however full the cart is */
    LOAN_SHARE = 4,         /* 1/this of the limit may be lent before it is collected */
};

size_t script_arena_capacity(size_t memory_limit) {
    return memory_limit * 2 + memory_limit / 2 + MIB;
}

void script_abort_for_memory(lua_State *L) {
    /* Endless recursion fills the memory before it reaches Lua's own limit. */
    lua_Debug call;
    if (lua_getstack(L, RUNAWAY_DEPTH, &call)) {
        script_abort(L, "stack overflow: does a function call itself without end?");
    }
    script_abort(L, OUT_OF_MEMORY, script_of(L)->memory_limit / MIB);
}

void script_collect(lua_State *L) {
    Script *script = script_of(L);
    if (script->refused) script_abort_for_memory(L);
    lua_gc(L, LUA_GCCOLLECT);
    size_t used = arena_used(script->arena), limit = script->memory_limit;
    if (used > limit) script_abort_for_memory(L);
    /* With some room for garbage, a cart just under the limit does not collect without end. */
    script->collect_above =
        used + limit / GARBAGE_SHARE > limit ? used + limit / GARBAGE_SHARE : limit;
    script->memory_due = false;
    script->refused = script->lent = 0;
}

ScriptLoan script_begin_loan(Script *script) {
    ScriptLoan loan = {arena_used(script->arena), script->collect_above};
    script->collect_above = SIZE_MAX;
    return loan;
}

void script_end_loan(lua_State *L, ScriptLoan loan) {
    Script *script = script_of(L);
    size_t used = arena_used(script->arena);
    if (used > loan.used) script->lent += used - loan.used;
    script->collect_above = loan.collect_above;
    if (script->lent > script->memory_limit / LOAN_SHARE) script_collect(L);
}

static void *allocate(void *data, void *block, size_t old_size, size_t size) {
    Script *script = data;
    if (size == 0) {
        arena_free(script->arena, block);
        return NULL;
    }
    void *moved =
        block ? arena_resize(script->arena, block, size) : arena_alloc(script->arena, size);
    if (UNLIKELY(script->birth_number) && moved && !block && script->birth_number < ARENA_MAX_TAG &&
        (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION)) {
        arena_set_tag(script->arena, moved, script->birth_number++);
    }
    if (UNLIKELY(!moved || script->refused || arena_used(script->arena) > script->collect_above)) {
        /* Lua answers a refusal by collecting and asking again. That is safe only for a new object:
         * while it grows a table that is held weakly, it can collect that very table. */
        bool new_object = !block && old_size != 0;
        ScriptRun *run = script->outside->run;
        if (!moved && !new_object && run) watch_escape(&run->watch, ESCAPE_FULL);
        if (!moved || size == script->refused) script->refused = moved ? 0 : size;
        script->memory_due = true;
        script_interrupt(script);
    }
    return moved;
}

static int panic(lua_State *L) {
    script_abort_for_memory(L);
}

void script_init(Script *script, Arena *arena, ScriptOutside *outside, const Cart *cart,
                 size_t memory_limit) {
    script->arena = arena;
    script->outside = outside;
    script->cart = cart;
    script->memory_limit = script->collect_above = memory_limit;
    script->main = new_state_with_fixed_seed(allocate, script);
    *(Script **)lua_getextraspace(script->main) = script;
    lua_atpanic(script->main, panic);
    lua_gc(script->main, LUA_GCSTOP);
}
