/* Random numbers that follow the run's seed. */
#include "script/sandbox.h"
#include "script/script.h"

#include <math.h>
#include <string.h>

static int math_random(lua_State *L) {
    Random *random = &script_of(L)->random;
    int count = lua_gettop(L);
    if (count > 2) return luaL_error(L, "wrong number of arguments");
    if (count == 0) {
        lua_pushnumber(L, random_float(random));
        return 1;
    }
    lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
    if (count == 1 && high == 0) {
        lua_pushinteger(L, (lua_Integer)random_next(random));
        return 1;
    }
    luaL_argcheck(L, low <= high, count, "interval is empty");
    lua_pushinteger(L, random_between(random, low, high));
    return 1;
}

/* With no argument the next seed comes from the sequence itself, so the run still repeats. */
static int math_randomseed(lua_State *L) {
    Random *random = &script_of(L)->random;
    uint64_t seed;
    int whole = false;
    if (lua_isnone(L, 1)) {
        seed = random_next(random);
    } else if (seed = (uint64_t)lua_tointegerx(L, 1, &whole), !whole) {
        double number = luaL_checknumber(L, 1);
        if (!isnan(number)) memcpy(&seed, &number, sizeof seed);
    }
    lua_Integer second = luaL_optinteger(L, 2, 0);
    *random = random_seeded(seed);
    if (second != 0) *random = random_seeded(random_next(random) ^ (uint64_t)second);
    lua_pushinteger(L, (lua_Integer)seed);
    lua_pushinteger(L, second);
    return 2;
}

void sandbox_patch_math(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"random", math_random},
        {"randomseed", math_randomseed},
        {0},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
}
