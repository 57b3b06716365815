/* Lua of our own that runs inside a cart's state: the reloader, the prompt and the test harness. */
#pragma once

#include "base/embedded.h"

#include <lua.h>

/* Pushes NAME.lua of `files` as a function, whose globals are the table at `globals`. */
void built_in_push(lua_State *L, const EmbeddedFile *files, const char *name, int globals);
