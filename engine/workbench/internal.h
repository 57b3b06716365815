/* What the files of this folder share. workbench.c follows the game's boots, edits.c changes the
 * running code, asking.c changes values, time.c runs frames and moves among them, and rerun.c runs
 * recorded input again. */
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
/* The console's state has changed in a way that input cannot reproduce. */
void workbench_note_edit(Workbench *workbench);
/* Lines that were run at later frames can no longer be taken back. */
void workbench_forget_lines(Workbench *workbench, int after);
/* Moves to a frame of the history, or fails the game on the way. */
void workbench_go_to(Workbench *workbench, int frame);
/* Changes the code at the frame on show. False if it was rejected. */
bool workbench_apply(Workbench *workbench, const Cart *cart);
/* Shows and prints why an edit was not taken. */
void workbench_reject(Workbench *workbench, const Fault *fault, Rejected why);
/* The console has just failed in the frame after `game->frame`. If that ran on `live` input, the
 * input is forgotten. */
void workbench_recover(Workbench *workbench, bool live);
/* Forgets what belonged to the last run. This one began with the game's cart. */
void workbench_begin_run(Workbench *workbench);

/* Remembers what the console has just printed. Returns whether that frame printed otherwise before.
 */
bool rerun_note_print(Workbench *workbench);
/* Begins a rerun from where the console is, or does nothing if that is `last` already. */
void rerun_since_edit(Workbench *workbench, int last);
/* Begins one from the start, or begins it again with another cart. False if that does not boot. */
bool rerun_from_start(Workbench *workbench, const Cart *cart);
void rerun_carry_on(Workbench *workbench);
