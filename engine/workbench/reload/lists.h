/* Merging the items of lists. What the edit inserted, deleted, changed or reordered is done to the
 * live list, beside whatever the game has added, removed or moved. */
#pragma once

#include "workbench/reload/internal.h"

/* Whether the indices of an old and a new table are places in a list, not keys. */
bool lists_are_both(const Reload *reload, Table *old, Table *new);

/* For two such tables. False if the indices must be merged as keys after all. */
bool lists_merge(Reload *reload, const Thing *old, Table *live);
