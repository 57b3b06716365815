/* The workbench's keys and pictures, as a part of the shell: time, errors, the prompt and the
 * graphs. Exports leave this folder out. */
#pragma once

#include "shell/shell.h"
#include "workbench/workbench.h"

typedef struct WorkbenchView WorkbenchView;

/* Borrows both, and joins the shell until its next shell_play. */
WorkbenchView *workbench_view_create(Shell *shell, Workbench *workbench);
void workbench_view_destroy(WorkbenchView *view);

/* Keeps the time bar in view even while the game plays. */
void workbench_view_pin_time_bar(WorkbenchView *view, bool pinned);

/* For when something else shows the error. */
void workbench_view_hide_fault(WorkbenchView *view, bool hidden);
