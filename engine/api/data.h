/* readFile, which the one in tests falls back on. */
#pragma once

#include "api/api.h"

int api_read_file(lua_State *L);
