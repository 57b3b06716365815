/* Finds which object of the new world is which of the old one: its twin.
 *
 * It also notes on each new Thing how the search reached it:
 *
 *   weakly_held   through a weak table
 *   record        as the value under a key that is an object, such as rects[body]
 *   for_init      by a name that only init uses
 *   browsed       through a table that the game indexes or passes on after init, so that any of
 *                 its fields may be in use */
#pragma once

#include "workbench/reload/internal.h"

/* It starts from the twins that are known already, and from the moves. */
void twins_find(Reload *reload);
