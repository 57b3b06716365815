/* The cairn.* libraries, which are written in Lua on the public API. Each is named like
 * "cairn/menu.lua". */
#pragma once

#include "base/embedded.h"

/* For lua_load: compiled, unless this is a cross build. */
extern const EmbeddedFile LIBRARY_CODE[];

/* Exports leave the source out. */
extern const EmbeddedFile LIBRARY_SOURCES[];
