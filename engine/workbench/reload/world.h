/* Making the old and the new world, by running a top level again on a machine that is put back
 * afterwards. */
#pragma once

#include "workbench/reload/internal.h"

/* Runs it as it ran at boot, and then the modules that the game has required since. It leaves the
 * world on the stack. The live one must have been set aside. */
void world_run(Reload *reload, World *world);

/* Once both have run. */
void world_walk(Reload *reload, World *world);

/* For LoadHooks, while the new one runs. */
void world_note_birth(Reload *reload, uint32_t birth);

/* Where a new Thing was made: NULL if that was not in a top level. */
const Birthplace *world_birthplace(const Reload *reload, const Thing *thing);

static inline bool birthplaces_equal(const Birthplace *a, const Birthplace *b) {
    return a && b && a->file == b->file && a->instruction == b->instruction;
}

/* A birthplace as a file and line; failing that, or for no Thing, where the edit begins. */
CodePlace world_place_of(const Reload *reload, const Thing *thing);
