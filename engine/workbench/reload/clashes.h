/* Changes that cannot be merged with what the game has done, as in the tables of a physics library
 * that has moved things since. Each of these ends the reload with an error, so that the edit is not
 * taken at all. */
#pragma once

#include "workbench/reload/internal.h"

/* `new` is the table whose change clashes, if that is known. */
_Noreturn void clash(Reload *reload, const Thing *new);

/* For an old object that an edit takes out of an index: the game may have filed others in it. */
void clash_if_in_use(Reload *reload, const Thing *index, const TValue *old);

/* For a list to which both have added, or from which both have taken: its items may be found by
 * their numbers. */
void clash_if_numbered(Reload *reload, const Thing *new, Table *live);

/* For a changed table that the game no longer has, or has taken out of a set: a library may have
 * dropped that part of an index, and would never see what the edit files there. */
void clash_if_dropped(Reload *reload, const Thing *old);

/* For what a library keeps about an object: its index follows from the whole of that record. */
void clash_if_record_changed(Reload *reload, Difference record);

/* After the merge: an item that it took out of one table may still be a key of another. */
void clash_if_half_removed(Reload *reload);
