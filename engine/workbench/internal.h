/* What the files of this folder share. workbench.c follows the game's boots, edits.c changes the
 * running code, and time.c runs frames and moves among them. */
#pragma once

#include "workbench/workbench.h"

typedef struct SavedState {
    Snapshot snapshot;
    Replay log;
    int shared_until; /* the history is this state's own past up to here; -1 if none of it is */
} SavedState;

/* Begins a new history whenever the game has booted, whoever told it to. */
void workbench_follow_boot(Workbench *workbench);
/* Everything after `frame` is about to become different. */
void workbench_branch(Workbench *workbench, int frame);
/* Moves to a frame of the history, or fails the game on the way. */
void workbench_go_to(Workbench *workbench, int frame);
/* Changes the code at the frame on show. False if it was rejected. */
bool workbench_apply(Workbench *workbench, const Cart *cart);
