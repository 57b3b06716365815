/* A debugger that runs both ways, for the editors and for `cairn debug`.
 *
 * No frame is ever stopped in the middle. To stand at a line, the game is paused just before that
 * line's frame, and each question runs the frame again as far as the line, looks, and throws the
 * run away. While there are breakpoints, each frame is first run once in that way to see whether it
 * meets one. So the frames that count are the same as with no debugger, and nothing here waits.
 *
 * A move does what it can at once. If it is long, it goes on in debugger_tick. */
#pragma once

#include "workbench/debugger/place.h"
#include "workbench/debugger/plot.h"
#include "workbench/debugger/variables.h"
#include "workbench/debugger/watch.h"

typedef enum {
    DEBUGGER_IDLE, /* the game plays, or something else has paused it */
    DEBUGGER_STOPPED,
    DEBUGGER_STEPPING, /* a step has gone past the recorded run, so the game plays until it ends */
    /* These take time, and tell of their progress. */
    DEBUGGER_SEARCHING,
    DEBUGGER_WATCHING,
    DEBUGGER_CATCHING_UP, /* with the end of the recorded run, to play on from there */
    DEBUGGER_REPLAYING,   /* a report */
} DebuggerState;

typedef enum {
    STOP_STEP,
    STOP_BREAKPOINT,
    STOP_ERROR,
    STOP_PAUSE,
    STOP_START,  /* there is nothing earlier */
    STOP_CHANGE, /* at the line that set or drew what was asked about */
    STOP_JUMP,
    STOP_EDIT, /* at the same line as before, under new code */
} StopReason;

/* For others to read; only debugger/ writes it. */
typedef struct Debugger {
    Workbench *workbench;
    Breakpoints *breakpoints;
    DebuggerState state;
    int stops; /* counts them */
    Place place;
    StopReason reason;
    int breakpoint; /* the id of the one that it stopped at */
    Error note;     /* a sentence about the stop, or empty */
    Plot plot;

    Trace trace;
    Sweep sweep;  /* of the move under way */
    Sweep glance; /* of one frame, for a question */
    Search search;
    Watch watch;
    Replay report;
    StopReason goal; /* the reason that the move under way will have, if it ends as planned */
    Error goal_note;
    bool has_place;               /* a move that comes to nothing goes back to it */
    int home;                     /* the game's frame while it is stopped or a move is under way */
    int ahead;                    /* the frame that `trace.input_ahead` is for, or -1 */
    Moment passed;                /* the game's next frame has been looked through up to here */
    FrameInput input_passed;      /* with this input */
    bool changed;                 /* an edit or the prompt has changed the game since the stop */
    bool at_fault;                /* it stands at the error that the game has failed with */
    bool fails_ahead;             /* the recorded input leads to an error */
    bool has_fix;                 /* an edit has come since; it runs on when that is saved */
    bool stops_at_boot;           /* once */
    int boots, failures, reloads; /* the workbench's and the game's counts, as last seen */
} Debugger;

/* Borrows both. The caller may change the breakpoints at any time. */
Debugger *debugger_create(Workbench *workbench, Breakpoints *breakpoints);
void debugger_destroy(Debugger *debugger);

/* Call it at every tick, after workbench_poll. Returns whether it has had work to do. */
bool debugger_tick(Debugger *debugger);

static inline bool debugger_is_busy(const Debugger *debugger) {
    return debugger->state >= DEBUGGER_SEARCHING;
}

/* From 0 to 1, while it is busy. */
double debugger_progress(const Debugger *debugger);

/* ---- Moves ---- */

/* Stops at the next line. In a long move, it gives that up instead. */
void debugger_pause(Debugger *debugger);

/* The next boot stops at its first line. */
void debugger_stop_at_boot(Debugger *debugger);

/* Forwards, the recorded input is used for as long as it lasts, and then the game plays. If it is
 * not stopped, it starts from the end of the frame on show. */
void debugger_move(Debugger *debugger, Motion motion, bool backwards);

/* To the last line of a frame. */
void debugger_go_to(Debugger *debugger, int frame);

/* Back to the line that last changed a variable or a field, as that call names it. */
bool debugger_who_set(Debugger *debugger, int call, const char *expression, Error *error);

/* Back to the line that drew a pixel of the picture on show. */
bool debugger_who_drew(Debugger *debugger, int x, int y, Error *error);

/* Starts the game afresh, runs a copy of this replay at full speed, and stops at its end. */
void debugger_open_report(Debugger *debugger, const Replay *report);

/* ---- Questions, which are about the end of the frame on show if it is not stopped ---- */

bool debugger_list(Debugger *debugger, const Query *query, Variables *out, Error *error);

/* `plot` then fills in, whenever the game stands still. NULL ends it. */
bool debugger_plot(Debugger *debugger, int call, const char *expression, Error *error);
