/* Does to the live world what the edit did to the old one: where a first value changed, the new one
 * is set, and everywhere else the running value stays. */
#pragma once

#include "workbench/reload/internal.h"

void merge_apply(Reload *reload);

/* Once all that is to be adopted has been: gives notice of changes to what the game no longer has,
 * and of deleted items that it may still hold somewhere else. */
void merge_note_lost(Reload *reload);
