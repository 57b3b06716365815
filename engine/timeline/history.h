/* Every past state of a run, within a fixed amount of memory: compressed keyframes, between which
 * frames are run again from the recorded input. */
#pragma once

#include "console/console.h"
#include "timeline/replay.h"

#define HISTORY_BUDGET (52 * MIB)

typedef struct History History;

/* Borrows both. Frames are timed by the console's clock, if it has one. */
History *history_create(Console *console, const Replay *log);
void history_destroy(History *history);

/* Forgets everything, and begins at the console's present state. */
void history_reset(History *history);

/* Call after each frame that the console has run on the log's input. */
void history_note_frame(History *history);

/* Call after changing the state in a way that input cannot reproduce. Later frames change too. */
void history_note_edit(History *history);

/* Call when the log's input after `frame` has changed. */
void history_forget_after(History *history, int frame);

/* Puts the console at `frame`, which is clamped to the history. `intact` says that its present
 * state is usable. If a frame fails on the way, this stops before it and fills in `fault`. */
bool history_seek(History *history, int frame, bool intact, Fault *fault);

/* Does a little towards making a seek to just before `frame` quick, however far back its keyframe
 * is. Returns whether there was anything to do. The console ends as it was, by way of `spare`. */
bool history_prepare(History *history, int frame, Snapshot *spare);

/* The earliest frame that can be reached. */
int history_first(const History *history);

/* The latest frame up to `frame` that has a keyframe. Only at those can an edit have changed the
 * state, so the frames from one to the next can be run straight through. */
int history_keyframe_before(const History *history, int frame);

/* The memory that it holds, for tests and benchmarks. */
size_t history_bytes(const History *history);
