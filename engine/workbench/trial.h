/* An edit is on trial until the game has run cleanly under it for a while. Meanwhile the state from
 * before it is kept to go back to, and what the game saves is held back from the disk. */
#pragma once

#include "timeline/game.h"

enum { TRIAL_FRAMES = 2 * FRAME_RATE, MAX_CHECKPOINTS = 4 };

typedef enum {
    EDIT_SAVED,
    EDIT_DRAFT,  /* a line that is still being typed: the next edit takes its place */
    EDIT_STROKE, /* a step of a drag, which builds on the last one even if it undoes that */
} EditKind;

/* The game before an edit, or before a few that came close together. */
typedef struct {
    Snapshot state;
    Buffer save; /* the newest at that time */
    int clean;   /* frames run since the last of those edits, with no error */
} Checkpoint;

/* Starts as {0}, and stays in one place. */
typedef struct {
    Checkpoint checkpoints[MAX_CHECKPOINTS]; /* oldest first; the newest stays once it has passed */
    int count;
    bool open;    /* the checkpoints are of edits that have not passed yet */
    bool failed;  /* the game has had an error meanwhile */
    bool draft;   /* the newest is of a draft, which cannot pass */
    bool touched; /* the prompt has changed the game since the newest */
    Buffer save;  /* the save data that is being held back */
    int held_for; /* frames until it is stored */
    Buffer spare; /* the memory of a checkpoint that has gone, which is quicker to fill than new */
} Trial;

/* Holds saves back for the length of a trial. */
void trial_hold_saves(Trial *trial, Game *game);

/* The checkpoint that an edit to `cart` at `frame` should start from; NULL for that frame itself.
 */
const Checkpoint *trial_start_for(const Trial *trial, const Cart *cart, EditKind kind, int frame);

/* For an edit to the present state. It may take over `before`, and leave memory for another. */
void trial_begin(Trial *trial, Game *game, Snapshot *before, EditKind kind);

/* For when the game has gone back to a checkpoint. */
void trial_begin_again(Trial *trial, Game *game, const Checkpoint *from, EditKind kind);

void trial_note_frame(Trial *trial, Game *game);
void trial_note_failure(Trial *trial);

/* Forgets the checkpoints after a frame, and what a failed trial has saved since them. */
void trial_forget_after(Trial *trial, int frame);

/* Stores the save that is held back, unless it is of a failed trial or a draft, and frees
 * everything. */
void trial_end(Trial *trial, Game *game);
