/* The standard library as a cart sees it: nothing that reaches outside the machine, and nothing
 * that gives different answers in different processes. */
#pragma once

#include <lua.h>

/* Fills the registry's table of globals. */
void sandbox_open(lua_State *L);

/* Each patches the standard library table on top of the stack. */
void sandbox_patch_math(lua_State *L);
void sandbox_patch_table(lua_State *L);

/* As luaL_tolstring, but an object shows a serial number in place of its address. */
const char *sandbox_to_text(lua_State *L, int index, size_t *size);
