/* The parts of `math` that would differ between runs or between machines. */
#include "base/maths.h"
#include "script/sandbox.h"
#include "script/script.h"

#include <math.h>
#include <string.h>

#define OF_ONE_NUMBER(name)                                      \
    static int math_##name(lua_State *L) {                       \
        lua_pushnumber(L, maths_##name(luaL_checknumber(L, 1))); \
        return 1;                                                \
    }

OF_ONE_NUMBER(sin)
OF_ONE_NUMBER(cos)
OF_ONE_NUMBER(tan)
OF_ONE_NUMBER(asin)
OF_ONE_NUMBER(acos)
OF_ONE_NUMBER(exp)

static int math_atan(lua_State *L) {
    lua_pushnumber(L, maths_atan2(luaL_checknumber(L, 1), luaL_optnumber(L, 2, 1)));
    return 1;
}

static double logarithm(double x, double base) {
    if (base == 2) return maths_log2(x);
    if (base == 10) return maths_log10(x);
    return maths_log(x) / maths_log(base);
}

static int math_log(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    lua_pushnumber(L, lua_isnoneornil(L, 2) ? maths_log(x) : logarithm(x, luaL_checknumber(L, 2)));
    return 1;
}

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
        {"sin", math_sin},
        {"cos", math_cos},
        {"tan", math_tan},
        {"asin", math_asin},
        {"acos", math_acos},
        {"atan", math_atan},
        {"exp", math_exp},
        {"log", math_log},
        {"random", math_random},
        {"randomseed", math_randomseed},
        {0},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
}
