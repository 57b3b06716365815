/* Finding the locals of each file's top level. Once that has run, they live on only as upvalues. */
#pragma once

#include "workbench/reload/scratch.h"

#include <lua.h>

/* Pushes a list with a table for each file, in the order that they were loaded. Each is also there
 * under its file's name. It leads from a local's name to `{closure = f, index = n}`, which is that
 * upvalue, or to false if no function uses it. This walks the whole heap. */
void top_locals_push(lua_State *L, Scratch *scratch);
