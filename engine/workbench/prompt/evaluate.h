/* The prompt: running a line of Lua in the game. The work is done by
 * prompt.lua. After an error, or a line that only looks, the console is as
 * it was. */
#pragma once

#include "console/console.h"

typedef enum { EVALUATION_FAILED, EVALUATION_LOOKED, EVALUATION_CHANGED } Evaluation;

/* Runs an expression or statements, and appends what they printed and returned to `result`. */
Evaluation console_evaluate(Console *console, const char *code, Buffer *result);
