/* Tracing many frames, a slice of time at a go. Frames only run forwards, so a sweep backwards
 * takes stretches of them: first the latest, then the one before that, each from its start to its
 * end. After each slice the console is as it was. */
#pragma once

#include "workbench/debugger/trace.h"

/* Starts as {0}. */
typedef struct {
    int first, last;
    bool backwards;
    int from, to; /* the stretch that is under way */
    int frame;    /* the next to trace */
    int done;     /* frames */
    Snapshot home, cursor;
} Sweep;

typedef enum {
    SWEEP_PAUSED,  /* the slice is over */
    SWEEP_STRETCH, /* a stretch has ended, or the looker has abandoned it, and there may be more */
    SWEEP_FAILED,  /* `frame` fails: see console_fault */
    SWEEP_OVER,
} SweepNews;

/* The earliest frame that can be traced. */
int sweep_earliest(const Workbench *workbench);

void sweep_begin(Sweep *sweep, int first, int last, bool backwards);
void sweep_free(Sweep *sweep);

/* Traces at least one frame, if any is left, and goes on until the clock reads `until`. */
SweepNews sweep_carry_on(Sweep *sweep, Trace *trace, Looker looker, uint64_t until);

/* The whole of a sweep of one frame. False if that fails. */
bool sweep_one(Sweep *sweep, Trace *trace, Looker looker, int frame);

/* From 0 to 1. */
double sweep_progress(const Sweep *sweep);
