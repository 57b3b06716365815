/* Loading a cart's code: `require`, and the cart's main file. */
#pragma once

#include "cart/cart.h"
#include "script/registry.h"

#include <lua.h>

/* Adds `require`. Call it once all the other globals are in place. */
void modules_open(lua_State *L);

/* Pushes a cart's file as a function. A syntax error is raised, with advice if there is any. */
void modules_compile(lua_State *L, const CartFile *file);

/* Adds the file's compiled code to the memo, from which modules_compile will take it, unless the
 * file has an error or is very large. It is not for use in a frame. */
void modules_precompile(Memo *memo, const CartFile *file);

/* The cart's file for a module's name, or NULL. */
const CartFile *modules_find(lua_State *L, const Cart *cart, const char *name);

void modules_run_main(lua_State *L);
