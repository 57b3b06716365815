#include "api/draw_args.h"

#include "script/values.h"

static bool to_coord(lua_State *L, int index, Coord limit, Coord *out) {
    return floor_within(lua_tonumber(L, index), limit, out);
}

bool arg_any_coords(lua_State *L, int first, int count, int sizes, Coord out[]) {
    bool finite = true;
    for (int i = 0; i < count; i++) {
        if (lua_type(L, first + i) != LUA_TNUMBER) arg_type_error(L, first + i, "a number");
        finite &= to_coord(L, first + i, i < count - sizes ? COORD_LIMIT : SIZE_LIMIT, &out[i]);
    }
    return finite;
}

lua_Integer arg_list(lua_State *L, int index, int group, const char *meaning) {
    if (!lua_istable(L, index)) arg_type_error(L, index, "a table");
    lua_Integer length = (lua_Integer)lua_rawlen(L, index);
    if (length % group != 0) {
        arg_error(L, index, "must repeat %s, but has %lld items", meaning, (long long)length);
    }
    return length;
}

bool item_any_coord(lua_State *L, int index, lua_Integer item, Coord *out) {
    if (lua_rawgeti(L, index, item) != LUA_TNUMBER) {
        arg_error(L, index, "must hold numbers, but item %lld is %s", (long long)item,
                  luaL_typename(L, -1));
    }
    bool finite = to_coord(L, -1, COORD_LIMIT, out);
    lua_pop(L, 1);
    return finite;
}

/* An item of the option's list, which is on top of the stack. */
static double item_number(lua_State *L, const char *option, int item) {
    if (lua_rawgeti(L, -1, item) != LUA_TNUMBER) {
        api_error(L, "option '%s' must hold numbers, but item %d is %s", option, item,
                  luaL_typename(L, -1));
    }
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

int option_numbers(lua_State *L, int index, const char *name, int least, int most, double out[]) {
    if (lua_isnoneornil(L, index)) return 0;
    int type = push_raw_field(L, index, name), count = 0;
    if (type == LUA_TNUMBER) {
        out[count++] = lua_tonumber(L, -1);
    } else if (type == LUA_TTABLE && lua_rawlen(L, -1) <= (lua_Unsigned)most) {
        Slots items = stack_items(L, lua_gettop(L));
        for (int length = (int)lua_rawlen(L, -1); count < length; count++) {
            bool whole = count < items.end - items.begin && ttisinteger(&items.begin[count]);
            out[count] =
                whole ? (double)ivalue(&items.begin[count]) : item_number(L, name, count + 1);
        }
    }
    if (type != LUA_TNIL && count < least) {
        if (least == most) api_error(L, "option '%s' must be a list of %d numbers", name, most);
        api_error(L, "option '%s' must be a number or a list of up to %d", name, most);
    }
    lua_pop(L, 1);
    return count;
}

int option_choice(lua_State *L, int index, const char *name, const char *const choices[]) {
    const char *chosen = option_string(L, index, name, choices[0]);
    for (int i = 0; choices[i]; i++) {
        if (strcmp(chosen, choices[i]) == 0) return i;
    }
    luaL_Buffer list;
    luaL_buffinit(L, &list);
    for (int i = 0; choices[i]; i++) {
        luaL_addstring(&list, i == 0 ? "\"" : choices[i + 1] ? "\", \"" : "\" or \"");
        luaL_addstring(&list, choices[i]);
    }
    luaL_pushresult(&list);
    api_error(L, "option '%s' must be %s\", not \"%s\"", name, lua_tostring(L, -1), chosen);
}
