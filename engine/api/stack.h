/* Reads numbers straight from Lua's stack and arrays. A call to lua_tointegerx costs more than
 * drawing a pixel, so the drawing functions look here first and ask Lua only about the rest. */
#pragma once

#include <assert.h>
#include <lstate.h>
#include <lua.h>

static_assert(sizeof(StackValue) == sizeof(TValue), "the stack is read as an array of values");

/* Good until the next call into Lua. */
typedef struct {
    const TValue *begin, *end;
} Slots;

/* The running function's arguments. */
static inline Slots stack_arguments(lua_State *L) {
    return (Slots){s2v(L->ci->func.p + 1), s2v(L->top.p)};
}

/* NULL if it was not passed, or the index is not positive. */
static inline const TValue *stack_argument(lua_State *L, int index) {
    Slots slots = stack_arguments(L);
    return index > 0 && slots.begin + index <= slots.end ? &slots.begin[index - 1] : NULL;
}

/* Some of the first items of the table at a positive index: usually all of a list, maybe none. */
static inline Slots stack_items(lua_State *L, int index) {
    const Table *table = hvalue(&stack_arguments(L).begin[index - 1]);
    return (Slots){table->array, table->array ? table->array + table->alimit : NULL};
}
