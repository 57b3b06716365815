/* The debugger's rows of values, for a game between frames. It takes no snapshot and runs no Lua,
 * so it costs what is listed, and not what the game holds. Every byte of the game stays as it was.
 */
#pragma once

#include "workbench/debugger/variables.h"
#include "workbench/inspector/path.h"

PathOutcome peek_list(const TopNames *names, const Query *query, Variables *out, Error *error);
