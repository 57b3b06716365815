/* How much an object of one world looks like one of another. */
#pragma once

#include "workbench/reload/internal.h"

/* A hash of a value that is the same in any world where it was made alike. At depth 0, the objects
 * that it holds count only by their types; at depth n, by their own looks at depth n - 1. */
uint32_t look_of(Reload *reload, const World *world, const TValue *value, int depth);
uint32_t look_of_thing(Reload *reload, const World *world, Thing *thing, int depth);

/* Whether an old or a live Thing can be a new one, once edited. */
bool look_could_be(const Reload *reload, const World *world, const Thing *thing, const Thing *new);

/* How the fields of an old and a new table compare. */
typedef struct {
    int keys;        /* that either has */
    int shared;      /* that both have */
    int same;        /* with values that look the same */
    int other_words; /* with strings that are quite different */
} Overlap;

/* `items` takes in those with indices as keys. */
Overlap look_compare(Reload *reload, Table *old, Table *new, bool items);

/* The key that a field of the old table has in the new one: the same, unless it was renamed. For an
 * object, nil if that has no twin. */
TValue look_new_key(const Reload *reload, Table *old, Table *new, const TValue *key);

/* Whether it is a table that holds only objects, with no names for them, as a row of a grid of
 * cells does. */
bool look_is_container(const TValue *value);
