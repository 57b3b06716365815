/* State whose variable, field or item an edit removed is kept, up to a few hundred of them, so that
 * putting the line back puts the state back however much later that is. */
#pragma once

#include "workbench/reload/internal.h"

/* Reads them from the game, before that is walked. */
void retired_load(Reload *reload);

/* Keeps `live`, unless it is only the `old` first value or a function. `owner` is a live table, or
 * the name of a file. */
void retired_add(Reload *reload, TValue owner, TValue key, const TValue *old, const TValue *live);

/* Gives back what was kept, if it began as `new` does; otherwise nil. */
TValue retired_take(Reload *reload, TValue owner, TValue key, const TValue *new);

/* The same two for a table that was an item of a live list. */
void retired_add_item(Reload *reload, Table *list, const TValue *old, const TValue *live);
TValue retired_take_item(Reload *reload, Table *list, const TValue *new);

/* Once the game is back from being set aside. */
void retired_store(Reload *reload);
