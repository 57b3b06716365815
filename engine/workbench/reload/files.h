/* How the two carts' files differ. */
#pragma once

#include "workbench/reload/internal.h"

bool files_differ_only_in_code(const Cart *old, const Cart *new);

/* Whether the top level may make something different now. If not, running it again is skipped,
 * which keeps painting in the editors smooth. */
bool files_may_change_top_level(const Script *script, const Cart *old, const Cart *new);

/* Makes an Edit for each module that the game has loaded and whose file has changed. A syntax error
 * is raised here. */
void files_read_edits(Reload *reload);

/* Once both worlds have run: a late module that cannot run outside the game is left out of them,
 * unless the edit broke it. */
void files_leave_out_failures(Reload *reload);
