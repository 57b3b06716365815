#include "workbench/reload/call.h"

#include "script/built_in.h"

#include <lauxlib.h>
#include <lualib.h>

extern const EmbeddedFile RELOADER_FILES[];

/* `require`, for the reloader's own modules. Its upvalues are their globals and what has loaded. */
static int require_own(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    if (lua_getfield(L, lua_upvalueindex(2), name) != LUA_TNIL) return 1;
    built_in_push(L, RELOADER_FILES, luaL_gsub(L, name, ".", "/"), lua_upvalueindex(1));
    lua_call(L, 0, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, lua_upvalueindex(2), name);
    return 1;
}

/* Pushes globals with the whole standard library, which the cart can neither see nor spoil. */
static void push_own_globals(lua_State *L) {
    static const luaL_Reg LIBRARIES[] = {{LUA_STRLIBNAME, luaopen_string},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_COLIBNAME, luaopen_coroutine},
                                         {LUA_DBLIBNAME, luaopen_debug}};
    lua_pushglobaltable(L);
    lua_newtable(L);
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    lua_pushcfunction(L, luaopen_base);
    lua_call(L, 0, 1);
    lua_insert(L, -2);
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++) {
        lua_pushcfunction(L, LIBRARIES[i].func);
        lua_call(L, 0, 1);
        lua_setfield(L, -2, LIBRARIES[i].name);
    }
    lua_pushvalue(L, -1);
    lua_newtable(L);
    lua_pushcclosure(L, require_own, 2);
    lua_setfield(L, -2, "require");
}

void reloader_call(lua_State *L, ReloaderCall *call) {
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    int cart_strings = lua_gettop(L);
    push_own_globals(L);
    reloader_push_natives(L, &call->context);
    lua_pushvalue(L, cart_strings);
    lua_setfield(L, -2, "cartStrings");
    lua_setfield(L, -2, "native");

    built_in_push(L, RELOADER_FILES, call->program, -1);
    lua_pushstring(L, call->argument);
    lua_call(L, 1, 2);
    size_t size;
    const char *text = lua_tolstring(L, -2, &size);
    note_append(&call->text, text, size);
    call->flag = lua_toboolean(L, -1);
    lua_settop(L, cart_strings);
    lua_setmetatable(L, -2);
}
