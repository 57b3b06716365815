/* Finds which live object each old and new one is. What the top level made is known exactly, by its
 * birth. Anything else is known by its place, as when the game has put a fresh table of settings
 * where the top level's was. */
#pragma once

#include "workbench/reload/internal.h"

/* Before twins are found: sets each old Thing's `live`, where its birth tells. */
void places_by_birth(Reload *reload);

/* Once twins are found: sets each new Thing's `live`, and lists in `reload->differences` all that
 * must be merged. */
void places_find(Reload *reload);

/* Whether the edit left a value as it was. An object may still have changed inside. */
bool places_are_same(const Reload *reload, const TValue *old, const TValue *new);

/* The key in the live world of an old table's field; nil if the game has no such object. */
TValue places_live_key(const Reload *reload, const TValue *key);

/* Whether the edit changed a table's own fields, or a cell's value. */
bool places_differ(const Reload *reload, const Thing *old);

/* Gives the live objects the births of the new ones, for the next reload. */
void places_renumber(Reload *reload);
