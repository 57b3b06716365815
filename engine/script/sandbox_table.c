/* table.sort as a merge sort. Lua's own picks pivots by the clock, so equal items land in a
 * different order from run to run; this one keeps them in the order that they had. */
#include "script/sandbox.h"

#include <lauxlib.h>
#include <limits.h>
#include <stdbool.h>

/* Stack slots. */
enum { LIST = 1, ORDER, FROM, TO, LEFT, RIGHT };

static bool right_comes_first(lua_State *L) {
    if (lua_isnil(L, ORDER)) return lua_compare(L, RIGHT, LEFT, LUA_OPLT);
    lua_pushvalue(L, ORDER);
    lua_pushvalue(L, RIGHT);
    lua_pushvalue(L, LEFT);
    lua_call(L, 2, 1);
    bool first = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return first;
}

/* Merges the sorted runs [left, middle) and [middle, end) of FROM into TO. */
static void merge(lua_State *L, lua_Integer left, lua_Integer middle, lua_Integer end) {
    lua_Integer right = middle;
    for (lua_Integer at = left; at < end; at++) {
        luai_tick(L);
        lua_rawgeti(L, FROM, left);
        lua_rawgeti(L, FROM, right);
        bool take_right = left == middle || (right < end && right_comes_first(L));
        lua_pushvalue(L, take_right ? RIGHT : LEFT);
        lua_rawseti(L, TO, at);
        lua_settop(L, TO);
        right += take_right;
        left += !take_right;
    }
}

static int table_sort(lua_State *L) {
    luaL_checktype(L, LIST, LUA_TTABLE);
    if (!lua_isnoneornil(L, ORDER)) luaL_checktype(L, ORDER, LUA_TFUNCTION);
    lua_Integer count = luaL_len(L, LIST);
    luaL_argcheck(L, count < INT_MAX, LIST, "array too big");
    if (count < 2) return 0;

    lua_settop(L, ORDER);
    lua_createtable(L, (int)count, 0);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        luai_tick(L);
        lua_geti(L, LIST, i);
        lua_rawseti(L, FROM, i);
    }
    for (lua_Integer run = 1, past = count + 1; run < count; run *= 2) {
        for (lua_Integer left = 1; left < past; left += 2 * run) {
            lua_Integer middle = left + run, end = middle + run;
            merge(L, left, middle < past ? middle : past, end < past ? end : past);
        }
        lua_insert(L, FROM);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        luai_tick(L);
        lua_rawgeti(L, FROM, i);
        lua_seti(L, LIST, i);
    }
    return 0;
}

void sandbox_patch_table(lua_State *L) {
    lua_pushcfunction(L, table_sort);
    lua_setfield(L, -2, "sort");
}
