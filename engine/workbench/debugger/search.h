/* Looking for the line to stop at: the end of a step, or a breakpoint on the way. Forwards that is
 * the first that will do. Backwards it is the last, in the latest stretch that has any. */
#pragma once

#include "workbench/debugger/breakpoints.h"
#include "workbench/debugger/trace.h"

typedef enum {
    MOTION_RUN, /* only a breakpoint ends it */
    MOTION_INTO,
    MOTION_OVER, /* in a coroutine this passes over the frames in which that waits */
    MOTION_OUT,
} Motion;

/* Where a call is among the others, in terms that hold in every run of its frame. */
typedef struct {
    int64_t thread; /* MAIN_THREAD, or a coroutine's serial number */
    int depth;
    bool outermost;
} CallLevel;

enum { MAIN_THREAD = -1 };

CallLevel level_of(Trace *trace, const Call *call);

typedef enum { FOUND_NOTHING, FOUND_LINE, FOUND_BREAKPOINT, FOUND_ERROR } Found;

typedef struct {
    Moment origin;
    bool backwards;
    Motion motion;
    CallLevel level;          /* of the origin's call */
    Breakpoints *breakpoints; /* NULL to pass them all */
    bool first_run;           /* the frame has not been played yet, so what it prints is news */

    Found found;
    Moment at;      /* backwards, a step of -1 stands for the last line before that frame */
    int breakpoint; /* its id */
    Error trouble;  /* why its condition failed; else empty */
    Moment tested;  /* the last place where an expression was evaluated; frame -1 if none */

    bool left; /* the origin's call or coroutine is over */
} Search;

Search search_from(Moment origin, bool backwards, Motion motion, CallLevel level);
Looker search_looker(Search *search);

/* Passes on what the traced frame has printed so far. */
void search_print_so_far(Trace *trace);
