/* Runs a console ahead of the input that has arrived, and mends it when a guess was wrong.
 *
 * A frame run on guessed input is predicted, and the state before it is kept. Once all its input
 * is known it is confirmed: as it stands if the guess held, else by going back and running it
 * again. A frame that prints or saves is always run again, so effects only ever come from the
 * console's own Output, once and in order. A predicted frame that fails or quits is undone at once,
 * and waits for its real input. Nothing here knows how input travels.
 *
 * While nobody does anything, input need seldom be sent, if the others may guess much further. Only
 * the newest states are kept then, and one old one from which to reach any between. */
#pragma once

#include "console/console.h"
#include "timeline/input_log.h"

enum { MAX_PREDICTED = 12, MAX_PREDICTED_AT_REST = 120 };

typedef enum {
    CONFIRMED_QUIETLY, /* it had no effects, and the console has moved on */
    CONFIRMED_RUN,     /* it has just run, and the console holds its Output */
    CONFIRMED_FAILED,  /* it has just failed, and the console holds its Fault */
} Confirmation;

typedef struct {
    void *user;
    /* Once for each frame, in order. It may call rollback_set_end. */
    void (*confirm)(void *user, int frame, const FrameInput *input, Confirmation how);
    /* A console gives each warning only once, so those of predicted frames cannot wait. */
    void (*warn)(void *user, Bytes lines);
} RollbackHooks;

typedef struct {
    FrameInput input;
    uint64_t hash;
    bool has_effects;
} Prediction;

typedef struct {
    int count, frames, longest; /* times gone back; frames run again in all, and at most */
} RollbackTally;

/* For others to read; only rollback.c writes it. */
typedef struct {
    Console *console;
    const InputLog *log;
    RollbackHooks hooks;
    int frame, confirmed, end;
    bool blocked;          /* the next frame failed or quit on the input that was guessed */
    bool rerun_all;        /* no frame is confirmed quietly */
    StepSound rerun_sound; /* for frames run with their real input */
    bool at_rest;          /* its driver may set this, to let it guess further */
    int last_effect;       /* the newest frame that has printed or saved, or was guessed to */
    Prediction predictions[MAX_PREDICTED_AT_REST];
    Snapshot states[MAX_PREDICTED]; /* from before the newest predicted frames */
    Snapshot anchor;                /* a certain state, older than those */
    Buffer hashes;
    RollbackTally tally;
} Rollback;

/* Takes up a console that has just booted. Borrows it and the log, which others add to. */
void rollback_init(Rollback *rollback, Console *console, const InputLog *log,
                   const RollbackHooks *hooks);
void rollback_free(Rollback *rollback);

/* From now on every frame is CONFIRMED_RUN, for a caller that records its picture or its sound. */
void rollback_rerun_all(Rollback *rollback, StepSound sound);

/* No frame after `end` will run, and predicted ones are undone. It is never before `confirmed`. */
void rollback_set_end(Rollback *rollback, int end);

/* Confirms and mends what the log now allows. Returns whether it had to go back. */
bool rollback_update(Rollback *rollback);

/* Runs one more frame. False if that must wait for input, or for good. */
bool rollback_advance(Rollback *rollback, StepSound sound);

/* Covers the screen, the random state and the output of every frame up to a confirmed one. */
uint64_t rollback_hash(const Rollback *rollback, int frame);
