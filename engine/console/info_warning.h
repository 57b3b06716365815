/* Warnings about the fields of cart.lua. */
#pragma once

#include <lua.h>

#include "base/util.h"

/* The warning's place is the first line that sets `field`. */
void info_warn(lua_State *L, const char *field, const char *format, ...) PRINTF_LIKE(3, 4);
