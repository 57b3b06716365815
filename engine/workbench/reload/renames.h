/* The names that an edit replaced by others, so that a variable, a field or a function can keep its
 * state under its new name. */
#pragma once

#include "workbench/reload/outline.h"

typedef struct {
    Bytes from, to; /* in the outlines' text */
} Rename;

/* Starts as {0}. */
typedef LIST(Rename) Renames;

/* The tokens from `first` up to `end`, which hold all that changed. */
typedef struct {
    const Outline *outline;
    int first, end;
} Stretch;

/* Adds each name whose lost uses have exactly the neighbours of another name's new uses. */
void renames_find(Renames *renames, Scratch *scratch, Stretch old, Stretch new);

/* The same name, if it was not replaced. */
Bytes renames_apply(const Renames *renames, Bytes name);
