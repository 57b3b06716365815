/* Finds which object of the new world is which of the old one: its twin.
 *
 * It also notes how each new Thing was come to: `weakly_held`, through a weak table; `record`, as
 * what a table keeps about an object that is its key; `for_init`, by a name that only init uses;
 * `browsed`, through a table of which play may reach any field. */
#pragma once

#include "workbench/reload/internal.h"

/* It starts from the twins that are known already, and from the moves. */
void twins_find(Reload *reload);
