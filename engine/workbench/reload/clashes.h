/* Changes that cannot be merged with what the game has done, as in the tables of a physics library
 * that has moved things since. Each of these ends the reload with an error, so that the edit is not
 * taken at all. */
#pragma once

#include "workbench/reload/internal.h"

/* `new` is the table whose change clashes. */
_Noreturn void clash(Reload *reload, const Thing *new);

/* For an old object that an edit takes out of an index: the game may have filed others in it. */
void clash_if_in_use(Reload *reload, const Thing *index, const TValue *old);

/* For a list to which both have added, or from which both have taken: its items may be found by
 * their numbers. */
void clash_if_numbered(Reload *reload, const Thing *new, Table *live);
