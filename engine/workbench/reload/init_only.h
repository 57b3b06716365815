/* Which functions and variables only `init` uses, going by their names. An edit to one of those has
 * no effect on a game that has started, so it needs a notice. Wherever a name leaves room for
 * doubt, it is taken to be in use. */
#pragma once

#include "workbench/reload/outline.h"

typedef struct InitOnly InitOnly;

/* `outlines` are those of all the files that the game has loaded. */
InitOnly *init_only_find(Scratch *scratch, const Outline *const outlines[], size_t count);

/* These take NULL, for a cart with no init. */
bool init_only_uses(const InitOnly *found, Bytes name);
bool init_only_calls(const InitOnly *found, const Function *function);

/* Whether code that runs after init indexes the table of that name, or passes it on, and so may
 * reach any field of it. */
bool init_only_browsed(const InitOnly *found, Bytes name);
