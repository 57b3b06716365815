/* Putting an edit into a running cart. The work is done in Lua, by
 * engine/workbench/reload, inside the cart's own state. Whatever goes wrong, the console is left
 * as it was. */
#pragma once

#include "console/console.h"

/* Takes up an edited cart, keeping the game's state. `start` is what the console was booted with.
 * Appends to `notices` a line for each thing that could not be changed. What the cart prints or
 * saves meanwhile is dropped, but the Output has its warnings. */
bool console_reload(Console *console, const Cart *cart, const Start *start, int limit_ms,
                    Buffer *notices);
