/* Running a cart's code, and turning whatever ends that early into a Fault. */
#pragma once

#include "script/script.h"

/* Calls `function` with `data` as a light userdata. A `limit_ms` of 0 is no limit. On failure the
 * fault in `outside` says why; `activity` names what took too long, as in "a frame". */
bool script_run(Script *script, lua_CFunction function, void *data, int limit_ms,
                const char *activity);
