/* One edited file: which function and which top-level local of its old version has become which of
 * the new one. They are matched by their names and their code, never by their lines. */
#pragma once

#include "workbench/reload/renames.h"
#include "workbench/reload/version.h"

typedef struct {
    Version old, new;
    int same_before, same_after; /* tokens at its start and its end that did not change */
} Edit;

/* Sets each `partner`, and adds to `renames`. */
Edit edit_match(Scratch *scratch, Renames *renames, Version old, Version new);

/* Whether more than comments and spacing changed. */
bool edit_changes_tokens(const Edit *edit);

/* Lines of the new version: the first that changed; the first with a name, if possible among those
 * that changed, or else 0; and where a line of the old version has gone. */
int edit_first_line(const Edit *edit);
int edit_line_with(const Edit *edit, Bytes name);
int edit_move_line(const Edit *edit, int line);
