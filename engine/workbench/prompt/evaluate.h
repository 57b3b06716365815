/* The prompt: running a line of Lua in the game. The work is done by prompt.lua. After an error, or
 * a line that only looks, the console is as it was. */
#pragma once

#include "console/console.h"
#include "workbench/reload/scratch.h"

typedef enum { EVALUATION_FAILED, EVALUATION_LOOKED, EVALUATION_CHANGED } Evaluation;

/* Runs an expression or statements, and appends what they printed and returned to `result`. It
 * leaves the state from before in `before`. */
Evaluation evaluate_line(Console *console, const char *code, Snapshot *before, Buffer *result);

/* The same inside a console_call. Pushes the results as text, whether anything can have changed,
 * and the first result itself. */
void evaluate_push(lua_State *L, const char *code, Scratch *scratch);

enum { EVALUATION_LIMIT_MS = 5000 };
