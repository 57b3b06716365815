/* Following the game: its frames, edits and errors. */
#include "workbench/debugger/internal.h"

#include "base/memory.h"
#include "os/os.h"
#include "workbench/inspector/peek.h"

#include <stdlib.h>

#define SLICE (12 * NS_PER_MS)

static Game *game_of(const Debugger *debugger) {
    return debugger->workbench->game;
}

int debugger_last_frame(const Debugger *debugger) {
    int end = workbench_end(debugger->workbench);
    return end + (debugger->ahead == end + 1);
}

/* ---- Standing ---- */

static void stand(Debugger *debugger, bool seen, StopReason reason, const char *note) {
    Game *game = game_of(debugger);
    if (seen) game_show(game, &debugger->place.picture);
    error_set(&debugger->note, "%s", note ? note : "");
    debugger->state = DEBUGGER_STOPPED;
    debugger->stops++;
    debugger->reason = reason;
    debugger->home = game->frame;
    debugger->has_place = true;
    debugger->passed.frame = -1;
    debugger->input_passed = trace_input(&debugger->trace, debugger->place.at.frame);
    debugger->changed = false;
    debugger->reloads = debugger->workbench->reloads;
}

static bool take_place(Debugger *debugger, Moment at, bool prints) {
    return place_take(&debugger->place, &debugger->glance, &debugger->trace, at, prints);
}

/* Does a little towards making the next steps back quick. False if they are. */
static bool prepare_way_back(Debugger *debugger) {
    const Game *game = game_of(debugger);
    return game->booted &&
           history_prepare(debugger->workbench->history, game->frame, &debugger->glance.home);
}

void debugger_arrive(Debugger *debugger, Moment at, StopReason reason, const char *note) {
    Workbench *workbench = debugger->workbench;
    Game *game = workbench->game;
    workbench_seek(workbench, at.frame - 1);
    if (game->booted && game->state == GAME_FAILED) {
        debugger_arrive_at_fault(debugger);
        return;
    }
    /* A step leaves this to the ticks before the next one. */
    while (reason != STOP_STEP && reason != STOP_EDIT && prepare_way_back(debugger)) continue;
    bool is_unplayed = at.frame > workbench_end(workbench) && !debugger->fails_ahead;
    debugger->at_fault = false;
    stand(debugger, take_place(debugger, at, is_unplayed), reason, note);
}

void debugger_arrive_at_fault(Debugger *debugger) {
    const Workbench *workbench = debugger->workbench;
    const Game *game = workbench->game;
    Moment at = BEFORE_FRAME(game->booted ? game->frame + !game->failed_to_draw : 0);
    if (at.frame > workbench_end(workbench)) {
        debugger->ahead = at.frame;
        debugger->trace.input_ahead = workbench->failed_input;
    }
    bool has_run = game->booted ? at.frame >= sweep_earliest(workbench)
                                : game->cart && workbench->boot_cart == game->cart;
    if (has_run) at = place_of_fault(&debugger->glance, &debugger->trace, at.frame, &game->fault);
    debugger->failures = game->failures;
    debugger->at_fault = debugger->fails_ahead = true;
    debugger->has_fix = false;
    stand(debugger, take_place(debugger, at, false), STOP_ERROR, game->fault.message);
}

void debugger_leave(Debugger *debugger) {
    if (debugger->has_place) game_show(game_of(debugger), NULL);
    debugger->state = DEBUGGER_IDLE;
    debugger->has_place = debugger->at_fault = debugger->has_fix = false;
}

/* ---- Following ---- */

static void follow_boot(Debugger *debugger) {
    debugger->boots = debugger->workbench->boots;
    moves_drop(debugger);
    debugger_leave(debugger);
    debugger->ahead = debugger->passed.frame = -1;
    debugger->fails_ahead = false;
    bool stops = debugger->stops_at_boot;
    debugger->stops_at_boot = false;
    if (!stops && debugger->breakpoints->count == 0) return;
    debugger->failures = game_of(debugger)->failures; /* the search meets it in its turn */
    Search search =
        search_from(BEFORE_FRAME(0), false, stops ? MOTION_INTO : MOTION_RUN, (CallLevel){0});
    search.breakpoints = debugger->breakpoints;
    moves_search(debugger, search, STOP_START);
}

/* Someone else has let the game play on, so its next frame is the one that was stopped in. */
static void resume(Debugger *debugger) {
    const Game *game = game_of(debugger);
    Moment at = debugger->place.at;
    if (debugger->has_place && !debugger->at_fault && at.frame == game->frame + 1)
        debugger->passed = at;
    moves_drop(debugger);
    debugger_leave(debugger);
}

/* An edit in the past starts a loop. Here it keeps the place, which is what is being looked at. */
static void follow_edit(Debugger *debugger) {
    Workbench *workbench = debugger->workbench;
    bool reloaded = debugger->reloads != workbench->reloads;
    if (debugger->place.call_count == 0 || !(workbench->paused || (reloaded && workbench->looping)))
        return;
    debugger->has_fix |= reloaded && debugger->fails_ahead;
    workbench_seek(workbench, debugger->home);
    Moment at = place_after_edit(&debugger->place, &debugger->glance, &debugger->trace);
    debugger_arrive(debugger, at, STOP_EDIT, NULL);
}

static void follow_stop(Debugger *debugger) {
    const Workbench *workbench = debugger->workbench;
    const Game *game = workbench->game;
    bool failed = game->state == GAME_FAILED;
    if (game->frame != debugger->home || (debugger->at_fault && !failed)) {
        moves_drop(debugger);
        debugger_leave(debugger);
        return;
    }
    if (debugger->changed && debugger->at_fault) {
        debugger_arrive_at_fault(debugger);
    } else if (debugger->changed && debugger->has_place) {
        follow_edit(debugger);
    } else if (debugger->changed) {
        moves_drop(debugger);
    }
    if (!workbench->paused && !failed) resume(debugger);
    if (debugger->has_fix && !workbench->trial.draft && debugger->state == DEBUGGER_STOPPED) {
        debugger->has_fix = debugger->fails_ahead = false;
        debugger_move(debugger, MOTION_RUN, false);
    }
}

bool debugger_follow(Debugger *debugger) {
    const Workbench *workbench = debugger->workbench;
    const Game *game = workbench->game;
    if (workbench->rerun.kind || workbench->boots != game->boots) return false;
    if (debugger->boots != workbench->boots) follow_boot(debugger);
    if (debugger->failures != game->failures && game->state == GAME_FAILED) {
        moves_drop(debugger);
        debugger_arrive_at_fault(debugger);
    }
    debugger->failures = game->failures;
    if (debugger->state == DEBUGGER_STEPPING) {
        if (workbench->paused || game->state != GAME_RUNNING) debugger->state = DEBUGGER_IDLE;
    } else if (debugger->state != DEBUGGER_IDLE) {
        follow_stop(debugger);
    }
    return game->boots > 0;
}

static bool may_run(void *user, FrameInput *input, bool live) {
    Debugger *debugger = user;
    const Workbench *workbench = debugger->workbench;
    int frame = workbench->game->frame + 1, stops = debugger->stops;
    if (debugger->state == DEBUGGER_REPLAYING) return true;
    /* A frame on live input means that the user has let the game play on, so the stop is over. */
    if (live && debugger->state != DEBUGGER_STEPPING) resume(debugger);
    debugger_follow(debugger);
    if (debugger->stops != stops || debugger_is_busy(debugger)) return false;

    Moment from = debugger->passed.frame == frame ? debugger->passed : BEFORE_FRAME(frame);
    debugger->passed.frame = -1;
    if (live) {
        if (from.step >= 0) *input = debugger->input_passed;
        debugger->trace.input_ahead = *input;
        debugger->ahead = frame;
        debugger->fails_ahead = false;
    }
    bool looks = debugger->state == DEBUGGER_STEPPING || debugger->breakpoints->count > 0;
    return !looks || from.step == INT64_MAX || !moves_look_ahead(debugger, from);
}

static void on_branch(void *user, int frame) {
    Debugger *debugger = user;
    debugger->changed = true;
    plot_forget_after(&debugger->plot, frame);
}

bool debugger_tick(Debugger *debugger) {
    if (!debugger_follow(debugger)) return false;
    uint64_t until = os_now() + SLICE;
    if (debugger_is_busy(debugger)) {
        moves_carry_on(debugger, until);
        return true;
    }
    const Game *game = game_of(debugger);
    bool still = debugger->workbench->paused || game->state != GAME_RUNNING;
    if (!still || !game->booted) return false;
    while (debugger->state == DEBUGGER_STOPPED && prepare_way_back(debugger)) {
        if (os_now() > until) return true;
    }
    return plot_carry_on(&debugger->plot, &debugger->trace, until);
}

void debugger_stop_at_boot(Debugger *debugger) {
    debugger->stops_at_boot = true;
}

Debugger *debugger_create(Workbench *workbench, Breakpoints *breakpoints) {
    Debugger *debugger = memory_alloc(1, sizeof *debugger);
    debugger->workbench = debugger->trace.workbench = workbench;
    debugger->breakpoints = breakpoints;
    debugger->ahead = debugger->passed.frame = -1;
    workbench_set_hooks(workbench, (WorkbenchHooks){debugger, may_run, on_branch});
    return debugger;
}

void debugger_destroy(Debugger *debugger) {
    if (!debugger) return;
    moves_drop(debugger);
    debugger_leave(debugger);
    workbench_set_hooks(debugger->workbench, (WorkbenchHooks){0});
    place_free(&debugger->place);
    plot_free(&debugger->plot);
    trace_free(&debugger->trace);
    sweep_free(&debugger->sweep);
    sweep_free(&debugger->glance);
    watch_free(&debugger->watch);
    free(debugger);
}

/* ---- Questions ---- */

typedef struct {
    Glance glance;
    void *user;
} Standing;

static void see_standing(void *user, Trace *trace, TraceEvent event) {
    const Standing *standing = user;
    if (event == TRACE_END) standing->glance(trace, standing->user);
}

static void glance_between_frames(Debugger *debugger, Glance glance, void *user) {
    Console *console = game_of(debugger)->console;
    console_snapshot(console, &debugger->glance.home);
    trace_standing(&debugger->trace, (Looker){see_standing, &(Standing){glance, user}});
    console_restore(console, &debugger->glance.home);
}

bool debugger_glance(Debugger *debugger, Glance glance, void *user, Error *error) {
    if (!debugger_follow(debugger)) return error_set(error, "the game is not ready");
    if (debugger_is_in_call(debugger)) {
        return place_glance(&debugger->glance, &debugger->trace, debugger->place.at, glance,
                            user) ||
               error_set(error, "the frame no longer reaches this line");
    }
    if (!game_of(debugger)->booted) return error_set(error, "the cart has not started");
    glance_between_frames(debugger, glance, user);
    return true;
}

typedef struct {
    Debugger *debugger;
    const Query *query;
    Variables *out;
    Error *error;
    bool answered;
} Inquiry;

static void list(Trace *trace, void *user) {
    Inquiry *inquiry = user;
    inquiry->answered = variables_list(trace, inquiry->query, inquiry->out, inquiry->error);
}

bool debugger_list(Debugger *debugger, const Query *query, Variables *out, Error *error) {
    Inquiry inquiry = {debugger, query, out, error};
    if (query->call != BETWEEN_FRAMES &&
        (!debugger_follow(debugger) || debugger_is_in_call(debugger)))
        return debugger_glance(debugger, list, &inquiry, error) && inquiry.answered;
    const TopNames *names = workbench_names(debugger->workbench, error);
    PathOutcome outcome = names ? peek_list(names, query, out, error) : PATH_BROKEN;
    if (outcome == PATH_UNPLAIN) glance_between_frames(debugger, list, &inquiry);
    return outcome == PATH_FOLLOWED || inquiry.answered;
}

static void begin_plot(Trace *trace, void *user) {
    Inquiry *inquiry = user;
    Call call;
    bool has_call = trace_call(trace, inquiry->query->call, &call);
    inquiry->answered = plot_begin(&inquiry->debugger->plot, trace, has_call ? &call : NULL,
                                   bytes_of(inquiry->query->expression), inquiry->error);
}

bool debugger_plot(Debugger *debugger, int call, const char *expression, Error *error) {
    plot_free(&debugger->plot);
    Inquiry inquiry = {debugger, &(Query){.call = call, .expression = expression}, NULL, error};
    return !expression ||
           (debugger_glance(debugger, begin_plot, &inquiry, error) && inquiry.answered);
}
