/* Running a cart's code, and turning whatever ends that early into a Fault. */
#pragma once

#include "script/script.h"

/* Calls `function` with `data` as a light userdata. On failure the fault in `outside` says why. */
bool script_run(Script *script, lua_CFunction function, void *data, TimeLimit limit);
