/* Moving values between C and Lua's stack, where Lua's own API takes several calls. */
#pragma once

#include "base/buffer.h"

#include <lua.h>

/* A string, or a number which this turns into one; empty for any other value. */
static inline Bytes to_bytes(lua_State *L, int index) {
    Bytes bytes;
    bytes.data = (const uint8_t *)lua_tolstring(L, index, &bytes.size);
    return bytes;
}

/* Returns Lua's copy, which a NUL ends. */
static inline const char *push_bytes(lua_State *L, Bytes bytes) {
    return lua_pushlstring(L, (const char *)bytes.data, bytes.size);
}

/* A whole number is pushed as an integer, which Lua writes with no ".0". */
static inline void push_plain_number(lua_State *L, double number) {
    bool whole = __builtin_fabs(number) < 0x1p53 && number == (double)(lua_Integer)number;
    whole ? lua_pushinteger(L, (lua_Integer)number) : lua_pushnumber(L, number);
}

/* Returns 2, so that a binding can end with it. */
static inline int push_pair(lua_State *L, lua_Integer first, lua_Integer second) {
    lua_pushinteger(L, first);
    lua_pushinteger(L, second);
    return 2;
}

/* As lua_getfield, for a table on the stack, but it runs no metamethod. */
static inline int push_raw_field(lua_State *L, int table, const char *name) {
    lua_pushstring(L, name);
    return lua_rawget(L, table < 0 ? table - 1 : table);
}

/* Moves the value on top of the stack to the end of the list under it. */
static inline void append_item(lua_State *L) {
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

/* Passes over the hook that warns of unknown globals. Returns the value's type. */
static inline int push_raw_global(lua_State *L, const char *name) {
    lua_pushglobaltable(L);
    int type = push_raw_field(L, -1, name);
    lua_remove(L, -2);
    return type;
}

/* Each sets a field of the table on top of the stack. */

static inline void set_boolean(lua_State *L, const char *field, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, field);
}

static inline void set_integer(lua_State *L, const char *field, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, field);
}

static inline void set_number(lua_State *L, const char *field, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, field);
}

static inline void set_string(lua_State *L, const char *field, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, field);
}
