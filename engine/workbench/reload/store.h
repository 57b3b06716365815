/* Changing the live world, and bringing the new world's objects into it. */
#pragma once

#include "workbench/reload/internal.h"

/* What a value of the new world is in the live one. An object that the game does not have yet is
 * adopted. Any other value is itself. */
TValue store_live_value(Reload *reload, const TValue *value);

/* These take live values, and keep them from being freed with the new world. */
void store_keep(Reload *reload, const TValue *value);
void store_field(Reload *reload, Table *table, const TValue *key, const TValue *value);
void store_cell(Reload *reload, const Thing *cell, const TValue *value);

/* Has `replacement` take a live object's place wherever that is held. */
void store_replace(Reload *reload, Thing *live, GCObject *replacement);

/* Has the adopted objects hold live ones, and carries out the replacements. */
void store_finish(Reload *reload);
