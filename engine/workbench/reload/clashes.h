/* Changes that cannot be merged with what the game has done, as in the tables of a physics library
 * that has moved things since. Each of these ends the reload with an error, so that the edit is not
 * taken at all.
 *
 * An `index` here is a set of tables that must agree with each other, such as the cells in which
 * such a library files its bodies, and its record of where each body is. */
#pragma once

#include "workbench/reload/internal.h"

/* `new` is the table whose change clashes, if that is known. */
_Noreturn void clash(Reload *reload, const Thing *new);

/* For an old object that an edit takes out of an index: the game may have filed others in it. */
void clash_if_in_use(Reload *reload, const Thing *index, const TValue *old);

/* For a list that both the edit and the game have changed: if its items know their own positions,
 * or it is a grid's list of rows, they cannot be shifted. */
void clash_if_numbered(Reload *reload, const Thing *new, Table *live);

/* For a changed table that the game no longer has, or has taken out of a set: a library may have
 * dropped that part of an index, and would never see what the edit files there. */
void clash_if_dropped(Reload *reload, const Thing *old);

/* For a library's record of an object, which the edit changed: if the game changed it too, a
 * mixture of the two would not agree with the rest of the index. */
void clash_if_record_changed(Reload *reload, Difference record);

/* After the merge: an item that it took out of one table may still be a key of another. */
void clash_if_half_removed(Reload *reload);
