/* A moment at which the debugger stands, and looking at the game as it is then. */
#pragma once

#include "workbench/debugger/search.h"
#include "workbench/debugger/sweep.h"

enum { MAX_PLACE_CALLS = 200 };

typedef struct {
    char name[80];
    const CartFile *file; /* of the place's `cart` */
    int line;
    bool resumed; /* it is the outermost of a coroutine */
} PlaceCall;

/* Starts as {0}. */
typedef struct {
    Moment at;
    Cart *cart;                       /* the version that runs then */
    PlaceCall calls[MAX_PLACE_CALLS]; /* innermost first */
    int call_count;                   /* 0 for an error that is in no line, as in the syntax */
    CallLevel level;
    int visit;    /* how often its line has come up in this frame, from 1 */
    Shot picture; /* as far as it has been drawn */
} Place;

/* Is called in the middle of a traced frame, which is then abandoned. */
typedef void (*Glance)(Trace *trace, void *user);

/* False if there is no such moment. */
bool place_glance(Sweep *sweep, Trace *trace, Moment at, Glance glance, void *user);

/* Fills it in. What the frame has printed by then is passed on, if that is its `first_run`. */
bool place_take(Place *place, Sweep *sweep, Trace *trace, Moment at, bool first_run);
void place_free(Place *place);

/* The moment of a frame's fault. A limit has none that is the same in every run, so it gets one at
 * the fault's line, which is well into an endless loop. Its step is -1 if the frame does not fail.
 */
Moment place_of_fault(Sweep *sweep, Trace *trace, int frame, const Fault *fault);

/* After an edit: the same visit to the same line, or else the last visit, or the frame's first
 * line. */
Moment place_after_edit(const Place *place, Sweep *sweep, Trace *trace);

/* A call's line, in another version of its file. */
int place_line_in(const PlaceCall *call, Bytes text);
