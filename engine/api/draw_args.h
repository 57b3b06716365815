/* Reading the arguments of drawing functions, quickly. Any number is a coordinate: it is floored
 * and held within COORD_LIMIT. The readers give false if one is NaN or infinite, for which nothing
 * is drawn, and raise an error for any other type. */
#pragma once

#include "api/api.h"
#include "api/args.h"
#include "api/stack.h"
#include "base/util.h"

static inline Gfx *gfx_of(lua_State *L) {
    return &machine_of(L)->gfx;
}

/* False unless it is a number of a usual size. */
ALWAYS_INLINE bool slot_to_coord(const TValue *slot, Coord *out) {
    if (LIKELY(ttisinteger(slot))) {
        *out = ivalue(slot);
        return ivalue(slot) == (int32_t)ivalue(slot);
    }
    if (!ttisfloat(slot) || !(__builtin_fabs(fltvalue(slot)) < INT32_MAX)) return false;
    *out = maths_floor(fltvalue(slot));
    return true;
}

/* The last `sizes` of them are held within SIZE_LIMIT instead. */
bool arg_any_coords(lua_State *L, int first, int count, int sizes, Coord out[]);

enum { MAX_COORD_ARGUMENTS = 6 };

ALWAYS_INLINE bool nth_to_coord(const TValue *slots, int n, int count, Coord out[]) {
    return n >= count || slot_to_coord(&slots[n], &out[n]);
}

/* It is written out, since Clang would leave a loop as one. */
ALWAYS_INLINE bool arg_coords_and_sizes(lua_State *L, int first, int count, int sizes,
                                        Coord out[]) {
    Slots slots = stack_arguments(L);
    const TValue *from = slots.begin + first - 1;
    if (LIKELY(from + count <= slots.end && nth_to_coord(from, 0, count, out) &&
               nth_to_coord(from, 1, count, out) && nth_to_coord(from, 2, count, out) &&
               nth_to_coord(from, 3, count, out) && nth_to_coord(from, 4, count, out) &&
               nth_to_coord(from, 5, count, out))) {
        return true;
    }
    Coord any[MAX_COORD_ARGUMENTS]; /* apart from `out`, so that `out` can live in registers */
    bool finite = arg_any_coords(L, first, count, sizes, any);
#pragma GCC unroll MAX_COORD_ARGUMENTS
    for (int i = 0; i < count; i++) out[i] = any[i];
    return finite;
}

ALWAYS_INLINE bool arg_coords(lua_State *L, int first, int count, Coord out[]) {
    return arg_coords_and_sizes(L, first, count, 0, out);
}

/* x, y, width and height. */
ALWAYS_INLINE bool arg_rect(lua_State *L, int first, Coord out[4]) {
    return arg_coords_and_sizes(L, first, 4, 2, out);
}

ALWAYS_INLINE bool arg_is_passed(lua_State *L, int index) {
    Slots slots = stack_arguments(L);
    return slots.begin + index <= slots.end;
}

/* Passed, and not nil. */
ALWAYS_INLINE bool arg_is_given(lua_State *L, int index) {
    return arg_is_passed(L, index) && !ttisnil(stack_arguments(L).begin + index - 1);
}

/* arg_number, without the call. */
ALWAYS_INLINE double arg_real(lua_State *L, int index) {
    const TValue *slot = stack_arguments(L).begin + index - 1;
    if (LIKELY(arg_is_passed(L, index))) {
        if (ttisfloat(slot)) return fltvalue(slot);
        if (ttisinteger(slot)) return (double)ivalue(slot);
    }
    return arg_number(L, index);
}

ALWAYS_INLINE uint8_t arg_color(lua_State *L, int index) {
    const TValue *slot = stack_arguments(L).begin + index - 1;
    if (LIKELY(arg_is_passed(L, index) && ttisinteger(slot) &&
               (lua_Unsigned)ivalue(slot) <= TRANSPARENT)) {
        return (uint8_t)ivalue(slot);
    }
    return (uint8_t)arg_int(L, index, 0, TRANSPARENT);
}

/* The length of a list that must hold whole groups of `group` items, named by `meaning`. */
lua_Integer arg_list(lua_State *L, int index, int group, const char *meaning);

/* An item, from 1, of the list at a positive index. */
bool item_any_coord(lua_State *L, int index, lua_Integer item, Coord *out);

/* `items` is stack_items of the list, which reading another item does not disturb. */
ALWAYS_INLINE bool item_coord(lua_State *L, int index, Slots items, lua_Integer item, Coord *out) {
    if (LIKELY(item <= items.end - items.begin && slot_to_coord(&items.begin[item - 1], out))) {
        return true;
    }
    Coord any;
    bool finite = item_any_coord(L, index, item, &any);
    *out = any;
    return finite;
}

/* Reads an option that is a list of `least` to `most` numbers, and returns how many it has.
 * With `least` 1, a bare number counts as a list of one. Gives 0 if the option is missing. */
int option_numbers(lua_State *L, int index, const char *name, int least, int most, double out[]);

/* The position of the option among `choices`, which NULL ends, or 0 if it is missing. */
int option_choice(lua_State *L, int index, const char *name, const char *const choices[]);
