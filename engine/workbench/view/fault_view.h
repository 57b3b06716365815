/* A cart's errors, as its author sees them. */
#pragma once

#include "shell/ui.h"
#include "workbench/workbench.h"

/* Fills `area` with the whole report of the game's error, moved up by `scroll` lines. Returns
 * the most that it can usefully be scrolled. */
int fault_view_draw(Ui *ui, Rect area, const Workbench *workbench, int scroll);
