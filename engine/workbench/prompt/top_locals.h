/* Finding the locals of each file's top level. Once that has run, they live on only as upvalues. */
#pragma once

#include "workbench/reload/version.h"

/* Each of the version's locals has as its `live` a closure that has it, unless no function does. */
typedef void (*FileFound)(lua_State *L, const Heap *heap, const Version *version, void *user);

/* Calls `found` for each file, in the order that they were loaded. This walks the whole heap. */
void top_locals_find(lua_State *L, Scratch *scratch, FileFound found, void *user);

/* Pushes a list with a table for each file. Each is also there under its file's name. It leads from
 * a local's name to `{closure = f, index = n}`, which is that upvalue, or to false. */
void top_locals_push(lua_State *L, Scratch *scratch);
