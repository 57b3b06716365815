#include "api/terrain_options.h"

#include "api/args.h"
#include "api/machine.h"
#include "script/values.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_TOP = 70 };

static const char *const OPTIONS[] = {
    "top",         "colors", "stoneColors", "stoneTries", "stoneChance",
    "stoneRadius", "strata", "roughness",   "seed",       NULL,
};

/* Pushes table[name] without metamethods; nil if there is no table. Returns its type. */
static int push_field(lua_State *L, int table, const char *name) {
    if (!lua_istable(L, table)) {
        lua_pushnil(L);
        return LUA_TNIL;
    }
    return push_raw_field(L, table, name);
}

/* Pops a number, which must lie in the range. */
static double pop_number(lua_State *L, const char *what, double low, double high) {
    double value = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    if (!(value >= low && value <= high)) {
        api_error(L, "%s must be a number from %g to %g", what, low, high);
    }
    lua_pop(L, 1);
    return value;
}

static double field_number(lua_State *L, int table, const char *name, double low, double high,
                           double fallback) {
    if (push_field(L, table, name) != LUA_TNIL) return pop_number(L, name, low, high);
    lua_pop(L, 1);
    return fallback;
}

/* Returns how many there were: 0 if the field is missing. */
static int field_colors(lua_State *L, int table, const char *name, int least, int most,
                        uint8_t *colors) {
    int type = push_field(L, table, name);
    lua_Unsigned count = type == LUA_TTABLE ? lua_rawlen(L, -1) : 0;
    if (type != LUA_TNIL && (count < (lua_Unsigned)least || count > (lua_Unsigned)most)) {
        api_error(L, "%s must be a list of %d to %d colours", name, least, most);
    }
    for (int i = 0; i < (int)count; i++) {
        lua_rawgeti(L, -1, i + 1);
        colors[i] = (uint8_t)pop_number(L, "a colour", 0, TRANSPARENT);
    }
    lua_pop(L, 1);
    return (int)count;
}

static void read_colors(lua_State *L, int table, Stratum *stratum) {
    uint8_t *shades = stratum->shades;
    if (field_colors(L, table, "colors", SHADE_SPECK, SHADE_COUNT, shades) == SHADE_SPECK) {
        shades[SHADE_SPECK] = shades[SHADE_BODY];
    }
    int count = field_colors(L, table, "stoneColors", 1, MAX_STONE_COLORS, stratum->stone_colors);
    if (count) stratum->stone_color_count = count;
}

static void check_stratum_keys(lua_State *L, int table, int number) {
    if (!lua_istable(L, table)) api_error(L, "stratum %d must be a table", number);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        if (strcmp(key, "from") != 0 && strcmp(key, "colors") != 0 &&
            strcmp(key, "stoneColors") != 0) {
            api_error(L, "stratum %d may have only from, colors and stoneColors", number);
        }
    }
}

/* Pops one entry of `strata`. */
static void pop_stratum(lua_State *L, Look *look) {
    int table = lua_gettop(L), number = look->stratum_count++;
    check_stratum_keys(L, table, number);
    Stratum *stratum = &look->strata[number];
    *stratum = stratum[-1];
    push_field(L, table, "from");
    double from = pop_number(L, "a stratum's from", -TERRAIN_ROW_MAX, TERRAIN_ROW_MAX);
    stratum->from = (int64_t)floor(from);
    if (number > 1 && stratum->from <= stratum[-1].from) {
        api_error(L, "stratum %d must begin below stratum %d", number, number - 1);
    }
    read_colors(L, table, stratum);
    lua_pop(L, 1);
}

static void read_strata(lua_State *L, int table, Look *look) {
    int type = push_field(L, table, "strata");
    if (type != LUA_TNIL && (type != LUA_TTABLE || lua_rawlen(L, -1) >= MAX_STRATA)) {
        api_error(L, "strata must be a list of at most %d tables", MAX_STRATA - 1);
    }
    for (int i = 1, count = (int)lua_rawlen(L, -1); i <= count; i++) {
        lua_rawgeti(L, -1, i);
        pop_stratum(L, look);
    }
    lua_pop(L, 1);
}

static uint64_t read_seed(lua_State *L, int table) {
    int type = push_field(L, table, "seed"), whole = 0;
    lua_Integer seed = type == LUA_TNUMBER ? lua_tointegerx(L, -1, &whole) : 0;
    lua_pop(L, 1);
    if (type == LUA_TNIL) return random_next(&script_of(L)->random);
    if (!whole) api_error(L, "seed must be a whole number");
    return (uint64_t)seed;
}

void arg_terrain_options(lua_State *L, int index, Terrain *terrain) {
    arg_options(L, index, OPTIONS);
    double top = field_number(L, index, "top", -TERRAIN_ROW_MAX, TERRAIN_ROW_MAX, DEFAULT_TOP);
    terrain->top = (int64_t)floor(top);

    Look *look = &terrain->look;
    look_init(look, read_seed(L, index));
    look->stone_tries = option_int(L, index, "stoneTries", 0, MAX_STONES, look->stone_tries);
    look->stone_chance = field_number(L, index, "stoneChance", 0, 1, look->stone_chance);
    look->stone_radius =
        field_number(L, index, "stoneRadius", 0, MAX_STONE_RADIUS, look->stone_radius);
    look_set_roughness(look, option_int(L, index, "roughness", 0, MAX_ROUGHNESS, 0));
    read_colors(L, index, &look->strata[0]);
    read_strata(L, index, look);
}
