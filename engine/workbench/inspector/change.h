/* Setting one variable or field of the game, in a way that can be taken back while it plays on.
 *
 * The game's own state keeps what each change replaced, under the change's number, so even a table
 * comes back as itself, and a past in which the change was not made knows nothing of it. On failure
 * the console is as it was. */
#pragma once

#include "workbench/inspector/top_names.h"

/* `code` is an expression for the new value, as at the prompt. */
bool change_make(const TopNames *names, int number, const char *path, const char *code,
                 Error *error);

/* Takes it back, or makes it again. `path` is the one that it was made with. */
bool change_undo(const TopNames *names, int number, const char *path, bool undone, Error *error);
