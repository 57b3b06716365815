/* Running a frame again only to look at it. A hook tells a Looker of each line of the cart's code
 * as it comes up. Whoever runs a trace puts the console back afterwards, so that the frames which
 * count never run under the hook. */
#pragma once

#include "workbench/reload/scratch.h"
#include "workbench/reload/value.h"
#include "workbench/workbench.h"

/* A place in time: just before a line runs. Frame 0 is the top level and init. An error has the
 * moment after its frame's last line. */
typedef struct {
    int frame;
    int64_t step; /* the lines that have begun in that frame so far */
} Moment;

#define BEFORE_FRAME(frame) ((Moment){frame, -1})
#define AFTER_FRAME(frame) ((Moment){frame, INT64_MAX})

static inline bool moment_before(Moment a, Moment b) {
    return a.frame != b.frame ? a.frame < b.frame : a.step < b.step;
}

typedef enum {
    TRACE_BEGIN, /* of a frame */
    TRACE_LINE,
    TRACE_CALL, /* this and the next come only to a Looker that `wants_calls` */
    TRACE_RETURN,
    TRACE_LEAVE, /* `thread` has yielded or ended */
    TRACE_ERROR,
    TRACE_END, /* of a frame; drawFor may follow */
} TraceEvent;

typedef struct Trace Trace;

typedef struct {
    void (*see)(void *user, Trace *trace, TraceEvent event);
    void *user;
    bool wants_calls, skips_lines;
} Looker;

enum { TRACE_SOURCES = 61 };

/* Starts as {0}, but for `workbench`. */
struct Trace {
    Tracer tracer; /* first, so that a hook finds its way here */
    Workbench *workbench;
    FrameInput input_ahead; /* for the frame after the last that is recorded */

    /* For the looker to read. */
    Moment at;
    lua_State *thread;
    const CartFile *file; /* at a TRACE_LINE */
    int line;
    bool in_draw_for; /* whose effects, such as printing, are thrown away */
    bool jumped; /* at a TRACE_BEGIN: this frame does not follow on from the last that it saw */

    bool skips_draw_for; /* the looker may set it for this frame */
    bool muted;          /* while an expression is evaluated */

    Looker looker;
    bool abandoned;
    struct {
        const TString *source;
        const CartFile *file;
    } sources[TRACE_SOURCES];
    const lua_State *counted_thread;
    const CallInfo *counted_call;
    int counted_depth;

    /* Memory to work in, which outlasts an abandoned frame. */
    Buffer text;
    Snapshot before_expression;
    Scratch scratch;
};

/* A call of one of the cart's own functions. */
typedef struct {
    lua_State *thread;
    CallInfo *info;
    const CartFile *file;
} Call;

typedef enum { TRACE_FINISHED, TRACE_ABANDONED, TRACE_FAILED } TraceOutcome;

void trace_free(Trace *trace);

/* What a frame runs on: the recorded input, or past its end, `input_ahead`. */
FrameInput trace_input(const Trace *trace, int frame);

/* Runs a frame and its drawFor, from the state before it. Frame 0 needs none. An error in drawFor
 * leaves the state good, so only the looker hears of it. */
TraceOutcome trace_frame(Trace *trace, int frame, Looker looker);

/* Gives the looker one TRACE_END in the console's present state, and runs nothing. */
void trace_standing(Trace *trace, Looker looker);

/* For a looker. It does not return from inside a frame. */
void trace_abandon(Trace *trace);

static inline Console *trace_console(const Trace *trace) {
    return trace->workbench->game->console;
}

static inline Machine *trace_machine(const Trace *trace) {
    return machine_of(console_machine(trace_console(trace))->script.main);
}

/* The call that the event is in. Its `file` is good only at a TRACE_LINE. */
static inline Call trace_running_call(const Trace *trace) {
    return (Call){trace->thread, trace->thread->ci, trace->file};
}

/* Goes through the cart's calls that are under way, innermost first and across coroutines:
 * `for (Call call = {0}; trace_next_call(trace, &call);)`. */
bool trace_next_call(Trace *trace, Call *call);

/* The one that many out from the innermost. */
bool trace_call(Trace *trace, int index, Call *call);

/* The number of calls in its thread, up to and with this one. Its `file` is not needed. */
int trace_depth(Trace *trace, const Call *call);

/* Whether none of the cart's functions in its own thread led to it. */
bool trace_is_outermost(Trace *trace, const Call *call);

static inline const Proto *call_code(const Call *call) {
    return clLvalue(s2v(call->info->func.p))->p;
}

int call_line(const Call *call);
