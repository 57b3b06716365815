/* What Cairn adds to Lua's `math`. */
#include "base/maths.h"
#include "api/api.h"
#include "api/args.h"

#include <math.h>

static int api_math_between(lua_State *L) {
    double low = arg_number(L, 1), high = arg_number(L, 2);
    lua_pushnumber(L, low + (high - low) * random_float(&script_of(L)->random));
    return 1;
}

static int api_math_pick(lua_State *L) {
    if (!lua_istable(L, 1)) arg_type_error(L, 1, "a table");
    lua_Integer count = luaL_len(L, 1);
    if (count <= 0) {
        lua_pushnil(L);
    } else {
        lua_geti(L, 1, random_between(&script_of(L)->random, 1, count));
    }
    return 1;
}

/* Returns one of its arguments, so an integer stays an integer. */
static int api_math_clamp(lua_State *L) {
    for (int i = 1; i <= 3; i++) arg_number(L, i);
    int low = lua_compare(L, 3, 2, LUA_OPLT) ? 3 : 2, high = 5 - low;
    lua_pushvalue(L, lua_compare(L, 1, low, LUA_OPLT)    ? low
                     : lua_compare(L, high, 1, LUA_OPLT) ? high
                                                         : 1);
    return 1;
}

static int api_math_lerp(lua_State *L) {
    double from = arg_number(L, 1), to = arg_number(L, 2), t = arg_number(L, 3);
    lua_pushnumber(L, t == 1 ? to : from + (to - from) * t);
    return 1;
}

static int api_math_sign(lua_State *L) {
    double x = arg_number(L, 1);
    lua_pushinteger(L, (x > 0) - (x < 0));
    return 1;
}

static int api_math_round(lua_State *L) {
    double rounded = round(arg_number(L, 1));
    lua_Integer whole;
    if (lua_isinteger(L, 1)) {
        lua_pushvalue(L, 1);
    } else if (lua_numbertointeger(rounded, &whole)) {
        lua_pushinteger(L, whole);
    } else {
        lua_pushnumber(L, rounded);
    }
    return 1;
}

/* Older Luas had these, and many libraries still use them. */

#define OLD_FUNCTION(name, ...)                       \
    static int api_math_##name(lua_State *L) {        \
        double x = arg_number(L, 1);                  \
        lua_pushnumber(L, maths_##name(__VA_ARGS__)); \
        return 1;                                     \
    }

OLD_FUNCTION(pow, x, arg_number(L, 2))
OLD_FUNCTION(atan2, x, arg_number(L, 2))
OLD_FUNCTION(log10, x)
OLD_FUNCTION(sinh, x)
OLD_FUNCTION(cosh, x)
OLD_FUNCTION(tanh, x)

static int api_math_frexp(lua_State *L) {
    double x = arg_number(L, 1);
    int exponent = 0;
    lua_pushnumber(L, isfinite(x) ? frexp(x, &exponent) : x);
    lua_pushinteger(L, exponent);
    return 2;
}

static int api_math_ldexp(lua_State *L) {
    double fraction = arg_number(L, 1);
    lua_pushnumber(L, ldexp(fraction, arg_int(L, 2, INT32_MIN, INT32_MAX)));
    return 1;
}

static const ApiEntry ENTRIES[] = {
    {"math.between", api_math_between, "low: number, high: number", "number",
     "A random float from low up to high."},
    {"math.pick", api_math_pick, "list: any[]", "any",
     "A random item of the list; nil if it is empty."},
    {"math.clamp", api_math_clamp, "x: number, low: number, high: number", "number",
     "x, or the nearer bound if it lies outside them."},
    {"math.lerp", api_math_lerp, "from: number, to: number, t: number", "number",
     "`from` when t is 0, `to` when it is 1, and in proportion otherwise."},
    {"math.sign", api_math_sign, "x: number", "integer", "-1, 0 or 1."},
    {"math.round", api_math_round, "x: number", "integer",
     "The nearest integer; a half goes away from zero."},
    {"math.pow", api_math_pow, "x: number, y: number", "number", "`x ^ y`."},
    {"math.atan2", api_math_atan2, "y: number, x: number", "number", "`math.atan(y, x)`."},
    {"math.log10", api_math_log10, "x: number", "number", "`math.log(x, 10)`."},
    {"math.frexp", api_math_frexp, "x: number", "number, integer",
     "m and e such that x is `m * 2 ^ e`, and m's size is 0 or from 0.5 up to 1."},
    {"math.ldexp", api_math_ldexp, "m: number, e: integer", "number", "`m * 2 ^ e`."},
    {"math.sinh", api_math_sinh, "x: number", "number", "The hyperbolic sine."},
    {"math.cosh", api_math_cosh, "x: number", "number", "The hyperbolic cosine."},
    {"math.tanh", api_math_tanh, "x: number", "number", "The hyperbolic tangent."},
    {0},
};

const ApiArea API_MATHS = {
    .title = "Maths",
    .introduction = "Additions to Lua's `math`. All random numbers follow the run's seed.",
    .entries = ENTRIES,
};
