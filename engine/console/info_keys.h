/* Reading `keys` in cart.lua. A cart may be older than this field and use its name for something
 * else, so nothing in it is an error: what cannot be used gets a warning. */
#pragma once

#include "input/bindings.h"

#include <lobject.h>
#include <lua.h>

/* Reads the value on top of the stack. `file` is the compiled cart.lua. */
void info_read_keys(lua_State *L, const Proto *file, CartKeys *keys);
