#include "script/sandbox.h"

#include "script/coroutines.h"
#include "script/script.h"
#include "vm/shortcuts.h"

#include <lualib.h>
#include <stdio.h>
#include <string.h>

#define SERIALS "serials" /* object -> number, with the last number at 0 */

/* The replacements below keep the function that they replace as their upvalue. */
static int call_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static bool has_address(lua_State *L, int index) {
    int type = lua_type(L, index);
    return type >= LUA_TTABLE || type == LUA_TLIGHTUSERDATA;
}

static void push_serial(lua_State *L, int index) {
    lua_getfield(L, LUA_REGISTRYINDEX, SERIALS);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    lua_Integer serial = lua_tointeger(L, -1);
    if (serial == 0) {
        lua_rawgeti(L, -2, 0);
        serial = lua_tointeger(L, -1) + 1;
        lua_pop(L, 1);
        lua_pushinteger(L, serial);
        lua_rawseti(L, -3, 0);
        lua_pushvalue(L, index);
        lua_pushinteger(L, serial);
        lua_rawset(L, -4);
    }
    lua_pop(L, 2);
    char text[24];
    lua_pushlstring(L, text, (size_t)snprintf(text, sizeof text, "0x%08llx", (long long)serial));
}

const char *sandbox_to_text(lua_State *L, int index, size_t *size) {
    index = lua_absindex(L, index);
    int top = lua_gettop(L);
    if (has_address(L, index) && luaL_getmetafield(L, index, "__tostring") == LUA_TNIL) {
        bool named = luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
        const char *kind = named ? lua_tostring(L, -1) : luaL_typename(L, index);
        push_serial(L, index);
        lua_pushfstring(L, "%s: %s", kind, lua_tostring(L, -1));
    } else {
        luaL_tolstring(L, index, NULL);
    }
    lua_copy(L, -1, top + 1);
    lua_settop(L, top + 1);
    return lua_tolstring(L, -1, size);
}

static int base_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    sandbox_to_text(L, 1, NULL);
    return 1;
}

/* Turns the %p at `offset` of the format into a %s, and its argument into text. */
static void rewrite_pointer(lua_State *L, size_t offset, int argument) {
    if (has_address(L, argument) || lua_type(L, argument) == LUA_TSTRING) {
        push_serial(L, argument);
    } else {
        lua_pushliteral(L, "(null)");
    }
    lua_replace(L, argument);
    size_t size;
    const char *format = lua_tolstring(L, 1, &size);
    lua_pushlstring(L, format, offset);
    lua_pushliteral(L, "s");
    lua_pushlstring(L, format + offset + 1, size - offset - 1);
    lua_concat(L, 3);
    lua_replace(L, 1);
}

static int string_format(lua_State *L) {
    size_t size;
    const char *format = luaL_checklstring(L, 1, &size);
    int argument = 2, count = lua_gettop(L);
    for (size_t at = 0; at < size && argument <= count; at++) {
        if (format[at] != '%' || format[++at] == '%') continue;
        at += strspn(format + at, "-+ #0123456789.");
        if (format[at] == 'p') {
            rewrite_pointer(L, at, argument);
            format = lua_tostring(L, 1);
        } else if (format[at] == 's' && has_address(L, argument)) {
            sandbox_to_text(L, argument, NULL);
            lua_replace(L, argument);
        } else if (lua_type(L, argument) == LUA_TNUMBER && !lua_isinteger(L, argument)) {
            lua_pushnumber(L, luai_onenan(lua_tonumber(L, argument)));
            lua_replace(L, argument);
        }
        argument++;
    }
    return call_original(L);
}

/* Binary chunks can break out of Lua, so only text loads. */
static int base_load(lua_State *L) {
    if (lua_gettop(L) < 3) lua_settop(L, 3);
    bool text_allowed = strchr(luaL_optstring(L, 3, "t"), 't');
    lua_pushstring(L, text_allowed ? "t" : "");
    lua_replace(L, 3);
    return call_original(L);
}

/* The stack holds only a table and its new metatable. Lua looks for __gc only while a metatable is
 * being set, so hiding it for that moment keeps it from ever being called. */
static void set_metatable_without_gc(lua_State *L) {
    lua_pushliteral(L, "__gc");
    lua_pushvalue(L, 3);
    bool hidden = lua_rawget(L, 2) != LUA_TNIL;
    if (hidden) {
        lua_pushvalue(L, 3);
        lua_pushnil(L);
        lua_rawset(L, 2);
    }
    lua_pushvalue(L, 2);
    lua_setmetatable(L, 1);
    if (hidden) lua_rawset(L, 2);
    lua_settop(L, 1);
}

static int base_setmetatable(lua_State *L) {
    if (luai_setmetatable(L)) return 1;
    if (!lua_istable(L, 1) || !lua_istable(L, 2)) return call_original(L);
    lua_settop(L, 2);
    if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL) return call_original(L);
    set_metatable_without_gc(L);
    return 1;
}

static int base_collectgarbage(lua_State *L) {
    const char *option = luaL_optstring(L, 1, "collect");
    if (strcmp(option, "count") == 0) {
        lua_pushnumber(L, (double)arena_used(script_of(L)->arena) / 1024);
    } else if (strcmp(option, "isrunning") == 0 || strcmp(option, "step") == 0) {
        lua_pushboolean(L, true);
    } else {
        lua_pushinteger(L, 0);
    }
    return 1;
}

/* In the table on top of the stack. NULL removes the function. */
static void replace(lua_State *L, const char *name, lua_CFunction function) {
    if (function) {
        lua_getfield(L, -1, name);
        lua_pushcclosure(L, function, 1);
    } else {
        lua_pushnil(L);
    }
    lua_setfield(L, -2, name);
}

static void patch_base(lua_State *L) {
    replace(L, "dofile", NULL);
    replace(L, "loadfile", NULL);
    replace(L, "warn", NULL);
    replace(L, "print", NULL); /* the API has its own */
    replace(L, "load", base_load);
    replace(L, "setmetatable", base_setmetatable);
    replace(L, "collectgarbage", base_collectgarbage);
    replace(L, "tostring", base_tostring);
}

static void patch_string(lua_State *L) {
    replace(L, "dump", NULL);
    replace(L, "format", string_format);
}

void sandbox_open(lua_State *L) {
    static const struct {
        const char *name;
        lua_CFunction open;
        void (*patch)(lua_State *L);
    } LIBRARIES[] = {
        {LUA_GNAME, luaopen_base, patch_base},
        {LUA_STRLIBNAME, luaopen_string, patch_string},
        {LUA_TABLIBNAME, luaopen_table, sandbox_patch_table},
        {LUA_MATHLIBNAME, luaopen_math, sandbox_patch_math},
        {LUA_COLIBNAME, luaopen_coroutine, coroutines_patch},
        {LUA_UTF8LIBNAME, luaopen_utf8, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++) {
        luaL_requiref(L, LIBRARIES[i].name, LIBRARIES[i].open, true);
        if (LIBRARIES[i].patch) LIBRARIES[i].patch(L);
        lua_pop(L, 1);
    }
    /* Lua makes a table for its first long buffer. That must not take one of the cart's serial
     * numbers, since a test or the prompt might have been first. */
    luaL_Buffer buffer;
    luaL_buffinitsize(L, &buffer, sizeof buffer);
    lua_pop(L, 1);

    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_setfield(L, LUA_REGISTRYINDEX, SERIALS);
}
