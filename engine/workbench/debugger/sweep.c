#include "workbench/debugger/sweep.h"

#include "os/os.h"

/* What is looked for backwards is usually near, so the first stretches are short. */
enum { SINGLE_FRAMES = 2, NEAR_FRAMES = 30 };

int sweep_earliest(const Workbench *workbench) {
    int first = history_first(workbench->history);
    return first > 0 ? first + 1 : 0;
}

void sweep_begin(Sweep *sweep, int first, int last, bool backwards) {
    *sweep = (Sweep){first, last, backwards, .home = sweep->home, .cursor = sweep->cursor};
    sweep->from = sweep->frame = backwards ? last + 1 : first;
    sweep->to = sweep->frame - 1;
}

void sweep_free(Sweep *sweep) {
    snapshot_free(&sweep->home);
    snapshot_free(&sweep->cursor);
}

static bool follows_keyframe(const History *history, int frame) {
    return history_keyframe_before(history, frame - 1) == frame - 1;
}

/* No stretch runs through a keyframe, where an edit may have changed the state. */
static bool next_stretch(Sweep *sweep, const History *history) {
    if (sweep->backwards ? sweep->from <= sweep->first : sweep->to >= sweep->last) return false;
    if (sweep->backwards) {
        int near = sweep->done < SINGLE_FRAMES ? 1 : sweep->done < NEAR_FRAMES ? NEAR_FRAMES : 0;
        sweep->to = sweep->from - 1;
        sweep->from = sweep->to > 0 ? history_keyframe_before(history, sweep->to - 1) + 1 : 0;
        sweep->from = int_max(sweep->from, sweep->first);
        if (near) sweep->from = int_max(sweep->from, sweep->to - near + 1);
    } else {
        sweep->from = ++sweep->to;
        while (sweep->to < sweep->last && !follows_keyframe(history, sweep->to + 1)) sweep->to++;
    }
    sweep->frame = sweep->from;
    return true;
}

SweepNews sweep_carry_on(Sweep *sweep, Trace *trace, Looker looker, uint64_t until) {
    Console *console = trace_console(trace);
    History *history = trace->workbench->history;
    if (sweep->frame > sweep->to && !next_stretch(sweep, history)) return SWEEP_OVER;

    console_snapshot(console, &sweep->home);
    Fault ignored; /* the console's own says the same */
    TraceOutcome outcome = TRACE_FINISHED;
    if (sweep->frame > sweep->from) {
        console_restore(console, &sweep->cursor);
    } else if (sweep->frame > 0 && !history_seek(history, sweep->frame - 1, true, &ignored)) {
        outcome = TRACE_FAILED;
    }
    while (outcome == TRACE_FINISHED && sweep->frame <= sweep->to) {
        trace->jumped = sweep->frame == sweep->from;
        outcome = trace_frame(trace, sweep->frame, looker);
        if (outcome == TRACE_FAILED) break;
        sweep->frame = outcome == TRACE_ABANDONED ? sweep->to + 1 : sweep->frame + 1;
        sweep->done++;
        if (os_now() > until) break;
    }
    bool paused = outcome == TRACE_FINISHED && sweep->frame <= sweep->to;
    if (paused) console_snapshot(console, &sweep->cursor);
    console_restore(console, &sweep->home);
    return paused ? SWEEP_PAUSED : outcome == TRACE_FAILED ? SWEEP_FAILED : SWEEP_STRETCH;
}

bool sweep_one(Sweep *sweep, Trace *trace, Looker looker, int frame) {
    sweep_begin(sweep, frame, frame, false);
    return sweep_carry_on(sweep, trace, looker, 0) != SWEEP_FAILED;
}

double sweep_progress(const Sweep *sweep) {
    return (double)sweep->done / int_max(sweep->last - sweep->first + 1, 1);
}
