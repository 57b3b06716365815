/* Moving through the run: steps, breakpoints, the last change to something, and reports. */
#include "workbench/debugger/internal.h"

#include "os/os.h"

/* A move may take this long at once, so that a step is never seen to be under way. */
#define FIRST_SLICE (50 * NS_PER_MS)

enum { CATCH_UP_FRAMES = 60 }; /* at a go */

/* Returns where the move starts from. */
static Moment begin(Debugger *debugger, DebuggerState state) {
    Workbench *workbench = debugger->workbench;
    workbench_pause(workbench, true);
    debugger->state = state;
    debugger->home = workbench->game->frame;
    debugger->changed = false;
    debugger->goal_note.message[0] = '\0';
    bool placed = debugger->has_place && debugger->place.at.step >= 0;
    return placed ? debugger->place.at : AFTER_FRAME(debugger->home);
}

void moves_drop(Debugger *debugger) {
    if (debugger->state == DEBUGGER_REPLAYING) game_use_replay(debugger->workbench->game, NULL);
    replay_free(&debugger->report);
    if (debugger->state != DEBUGGER_STOPPED) debugger->state = DEBUGGER_IDLE;
}

static void search_for(Debugger *debugger, Search search, StopReason goal) {
    const Workbench *workbench = debugger->workbench;
    Moment origin = search.origin;
    debugger->state = DEBUGGER_SEARCHING;
    debugger->search = search;
    debugger->goal = goal;
    int earliest = sweep_earliest(workbench), end = workbench_end(workbench);
    if (search.backwards) {
        sweep_begin(&debugger->sweep, earliest,
                    int_min(origin.frame - (origin.step <= 0), debugger_last_frame(debugger)),
                    true);
    } else {
        bool needless = search.motion == MOTION_RUN && debugger->breakpoints->count == 0;
        int first = int_max(origin.frame + (origin.step == INT64_MAX), earliest);
        sweep_begin(&debugger->sweep, needless ? end + 1 : first, end, false);
    }
}

/* To the nearest line either way, past any breakpoints. */
static void go_next_to(Debugger *debugger, Moment moment, bool backwards, StopReason goal) {
    search_for(debugger, search_from(moment, backwards, MOTION_INTO, (CallLevel){0}), goal);
}

/* Stands where it stood before the move. */
static void give_up(Debugger *debugger, const char *why) {
    moves_drop(debugger);
    if (debugger->has_place && debugger->at_fault) {
        debugger_arrive_at_fault(debugger);
        error_set(&debugger->note, "%s", why);
    } else if (debugger->has_place) {
        debugger_arrive(debugger, debugger->place.at, STOP_PAUSE, why);
    } else {
        error_set(&debugger->goal_note, "%s", why);
        go_next_to(debugger, AFTER_FRAME(debugger->home), true, STOP_PAUSE);
    }
}

/* ---- Who set it ---- */

typedef struct {
    Debugger *debugger;
    int call;
    const char *expression;
    Error *error;
    bool begun;
} Asking;

static void begin_watch(Trace *trace, void *user) {
    Asking *asking = user;
    Call call;
    bool has_call = trace_call(trace, asking->call, &call);
    asking->begun = watch_begin(&asking->debugger->watch, trace, has_call ? &call : NULL,
                                bytes_of(asking->expression), asking->error);
}

static void watch_from(Debugger *debugger, Moment origin) {
    debugger->state = DEBUGGER_WATCHING;
    debugger->watch.origin = origin;
    sweep_begin(&debugger->sweep, sweep_earliest(debugger->workbench), origin.frame, true);
}

/* An upvalue is older than the function through which it was watched. Where that function is made,
 * the same name leads to it. Returns whether the watch goes on from there. */
static bool watch_older_upvalue(Debugger *debugger, Moment made_at) {
    Watch *watch = &debugger->watch;
    if (debugger->goal != STOP_CHANGE || watch->kind != WATCH_UPVALUE || !watch->was_absent)
        return false;
    Buffer name = buffer_copy(&watch->name);
    Asking asking = {debugger, 0, buffer_text(&name), &(Error){""}};
    place_glance(&debugger->glance, &debugger->trace, made_at, begin_watch, &asking);
    buffer_free(&name);
    if (!asking.begun || watch->kind == WATCH_FIELD) return false;
    watch_from(debugger, made_at);
    return true;
}

static void go_to_culprit(Debugger *debugger) {
    Watch *watch = &debugger->watch;
    sweep_one(&debugger->glance, &debugger->trace, watch_looker(watch, true), watch->at.frame);
    watch_tell(watch, &debugger->goal_note);
    Motion motion = watch->has_culprit ? MOTION_OVER : MOTION_INTO;
    search_for(debugger, search_from(watch->at, true, motion, watch->culprit), STOP_CHANGE);
}

static void carry_on_watching(Debugger *debugger, uint64_t until) {
    Watch *watch = &debugger->watch;
    Sweep *sweep = &debugger->sweep;
    const char *title = buffer_text(&watch->title);
    Error why;
    SweepNews news = sweep_carry_on(sweep, &debugger->trace, watch_looker(watch, false), until);
    if (news == SWEEP_FAILED) {
        error_set(&why, "Frame %d takes too long to look through", sweep->frame);
        give_up(debugger, why.message);
    } else if (news == SWEEP_OVER) {
        error_set(&why, "Nothing in the recorded run %s %s",
                  watch->kind == WATCH_PIXEL ? "draws" : "changes", title);
        give_up(debugger, why.message);
    } else if (news == SWEEP_STRETCH && watch_end_stretch(watch)) {
        error_set(&debugger->goal_note, "An edit or the prompt changed %s, before this frame",
                  title);
        go_next_to(debugger, AFTER_FRAME(sweep->to), false, STOP_CHANGE);
    } else if (news == SWEEP_STRETCH && watch->found) {
        go_to_culprit(debugger);
    }
}

/* ---- Searching ---- */

static void arrive_at_found(Debugger *debugger) {
    const Search *search = &debugger->search;
    debugger->breakpoint = search->breakpoint;
    if (search->found == FOUND_BREAKPOINT) {
        debugger_arrive(debugger, search->at, STOP_BREAKPOINT, search->trouble.message);
    } else {
        debugger_arrive(debugger, search->at, debugger->goal, debugger->goal_note.message);
    }
}

/* Returns whether the frame's failure under the search was of the search's own making. */
static bool stop_for_slow_tests(Debugger *debugger, int frame) {
    const Search *search = &debugger->search;
    if (search->tested.frame != frame || !console_fault(trace_console(&debugger->trace))->at_limit)
        return false;
    debugger_arrive(debugger, search->tested, STOP_BREAKPOINT,
                    "The frame ran out of time while this breakpoint was being tested");
    return true;
}

/* The game itself runs into the error, so that all is as it would be with no debugger. */
static void meet_error(Debugger *debugger, int frame) {
    Workbench *workbench = debugger->workbench;
    debugger_leave(debugger);
    workbench_seek(workbench, frame);
    game_picture(workbench->game);
    if (workbench->game->state == GAME_FAILED) {
        debugger_arrive_at_fault(debugger);
    } else {
        debugger->home = frame;
        give_up(debugger, "This frame takes too long to look through");
    }
}

static void carry_on_searching(Debugger *debugger, uint64_t until) {
    const Search *search = &debugger->search;
    Sweep *sweep = &debugger->sweep;
    SweepNews news =
        sweep_carry_on(sweep, &debugger->trace, search_looker(&debugger->search), until);
    if (news == SWEEP_PAUSED || (news == SWEEP_STRETCH && !search->found)) return;
    if (search->found == FOUND_ERROR) {
        meet_error(debugger, search->at.frame);
    } else if (news == SWEEP_FAILED) {
        if (stop_for_slow_tests(debugger, sweep->frame)) return;
        if (search->backwards) give_up(debugger, "A frame takes too long to look through");
        if (!search->backwards) meet_error(debugger, sweep->frame);
    } else if (search->found && search->at.step < 0) {
        go_next_to(debugger, search->at, true, debugger->goal);
    } else if (search->found) {
        if (!watch_older_upvalue(debugger, search->at)) arrive_at_found(debugger);
    } else if (search->backwards) {
        error_set(&debugger->goal_note, "This is the start of the recorded run");
        go_next_to(debugger, BEFORE_FRAME(sweep->first), false, STOP_START);
    } else {
        debugger->state = DEBUGGER_CATCHING_UP;
    }
}

bool moves_look_ahead(Debugger *debugger, Moment from) {
    Search *search = &debugger->search;
    if (debugger->state == DEBUGGER_IDLE)
        *search = search_from(from, false, MOTION_RUN, (CallLevel){0});
    search->origin = from;
    search->breakpoints = debugger->breakpoints;
    search->found = FOUND_NOTHING;
    search->first_run = from.frame > workbench_end(debugger->workbench) && !debugger->fails_ahead;
    bool whole = sweep_one(&debugger->glance, &debugger->trace, search_looker(search), from.frame);
    if (search->found && search->found != FOUND_ERROR) {
        arrive_at_found(debugger);
        return true;
    }
    /* A cart with no update or draw has no next line to wait for. */
    if (whole && search->motion == MOTION_INTO && debugger->trace.at.step == 0 && !search->found) {
        debugger_arrive(debugger, AFTER_FRAME(from.frame), STOP_PAUSE,
                        "No line runs in this frame");
        return true;
    }
    return !whole && stop_for_slow_tests(debugger, from.frame);
}

/* The search has found nothing in the recorded run, so it goes on as the game plays. */
static void play_on(Debugger *debugger) {
    Workbench *workbench = debugger->workbench;
    int frame = workbench->game->frame + 1;
    Moment origin = debugger->search.origin;
    if (debugger->ahead == frame) {
        if (moves_look_ahead(debugger, origin.frame == frame ? origin : BEFORE_FRAME(frame)))
            return;
        debugger->passed = AFTER_FRAME(frame);
        debugger->input_passed = debugger->trace.input_ahead;
    }
    debugger_leave(debugger);
    if (debugger->search.motion != MOTION_RUN) debugger->state = DEBUGGER_STEPPING;
    workbench_pause(workbench, false);
}

/* After an edit in the past there are no keyframes ahead, so this may be a long way. */
static void catch_up(Debugger *debugger) {
    Workbench *workbench = debugger->workbench;
    const Game *game = workbench->game;
    int end = workbench_end(workbench);
    if (game->booted) {
        int known = int_max(history_keyframe_before(workbench->history, end), game->frame);
        workbench_seek(workbench, int_min(known + CATCH_UP_FRAMES, end));
    }
    if (game->frame == end) game_picture(workbench->game); /* which may be where it failed */
    debugger->home = game->frame;
    debugger->at_fault = false;
    if (game->state == GAME_FAILED) {
        debugger_arrive_at_fault(debugger);
    } else if (game->frame == end) {
        play_on(debugger);
    }
}

/* ---- Reports ---- */

static void carry_on_replaying(Debugger *debugger) {
    Workbench *workbench = debugger->workbench;
    Game *game = workbench->game;
    const Replay *report = &debugger->report;
    if (game->state == GAME_RUNNING && game->frame < report->end) {
        workbench_step(workbench, &(FrameInput){0});
        debugger->home = game->frame;
        debugger->changed = false;
        if (game->state == GAME_RUNNING && game->frame < report->end) return;
    }
    bool same =
        !report->has_cart_hash || (game->cart && cart_has_hash(game->cart, report->cart_hash));
    const char *doubt = same ? "" : " (the report is of another version of the cart)";
    moves_drop(debugger);
    game_picture(game); /* which may be where it failed */
    if (game->state == GAME_FAILED) {
        debugger_arrive_at_fault(debugger);
        error_set(&debugger->note, "%s%s", debugger->note.message, doubt);
    } else {
        error_set(&debugger->goal_note, "The player saved the report here%s", doubt);
        go_next_to(debugger, AFTER_FRAME(game->frame), true, STOP_PAUSE);
    }
}

void debugger_open_report(Debugger *debugger, const Replay *report) {
    Workbench *workbench = debugger->workbench;
    Game *game = workbench->game;
    bool begun = game->options.replay == report && game->frame == 0;
    moves_drop(debugger);
    debugger_leave(debugger);
    debugger->report = replay_copy(report);
    game_use_replay(game, &debugger->report);
    if (!begun) workbench_restart(workbench);
    workbench_poll(workbench);
    debugger->boots = workbench->boots;
    debugger->failures = game->failures;
    debugger->ahead = debugger->passed.frame = -1;
    debugger->fails_ahead = false;
    begin(debugger, DEBUGGER_REPLAYING);
}

/* ---- Beginning and carrying on ---- */

void moves_carry_on(Debugger *debugger, uint64_t until) {
    do {
        switch (debugger->state) {
        case DEBUGGER_SEARCHING: carry_on_searching(debugger, until); break;
        case DEBUGGER_WATCHING: carry_on_watching(debugger, until); break;
        case DEBUGGER_CATCHING_UP: catch_up(debugger); break;
        case DEBUGGER_REPLAYING: carry_on_replaying(debugger); break;
        default: return;
        }
    } while (os_now() < until);
}

double debugger_progress(const Debugger *debugger) {
    const Game *game = debugger->workbench->game;
    if (debugger->state < DEBUGGER_CATCHING_UP) return sweep_progress(&debugger->sweep);
    int end = debugger->state == DEBUGGER_REPLAYING ? debugger->report.end : game->log.end;
    return (double)game->frame / int_max(end, 1);
}

void moves_search(Debugger *debugger, Search search, StopReason goal) {
    begin(debugger, DEBUGGER_SEARCHING);
    search_for(debugger, search, goal);
    moves_carry_on(debugger, os_now() + FIRST_SLICE);
}

static bool get_ready(Debugger *debugger) {
    workbench_cancel_rerun(debugger->workbench);
    if (!debugger_follow(debugger)) return false;
    moves_drop(debugger);
    return true;
}

static void move(Debugger *debugger, Motion motion, bool backwards, StopReason goal) {
    const Place *place = &debugger->place;
    bool in_call = debugger_is_in_call(debugger);
    Search search =
        search_from(begin(debugger, DEBUGGER_SEARCHING), backwards,
                    in_call || motion == MOTION_RUN ? motion : MOTION_INTO, place->level);
    search.breakpoints = debugger->breakpoints;
    moves_search(debugger, search, goal);
}

void debugger_move(Debugger *debugger, Motion motion, bool backwards) {
    if (!get_ready(debugger)) return;
    if (debugger->at_fault && motion == MOTION_RUN && !backwards && debugger->place.at.frame > 0 &&
        debugger->place.at.frame == debugger->ahead) {
        debugger_leave(debugger);
        workbench_pause(debugger->workbench, false); /* which tries again, with the keys of now */
        return;
    }
    move(debugger, motion, backwards, STOP_STEP);
}

void debugger_pause(Debugger *debugger) {
    if (debugger_is_busy(debugger)) {
        if (debugger->state >= DEBUGGER_CATCHING_UP) debugger_leave(debugger);
        give_up(debugger, "");
        moves_carry_on(debugger, os_now() + FIRST_SLICE);
    } else if (get_ready(debugger) && debugger->state != DEBUGGER_STOPPED) {
        move(debugger, MOTION_INTO, debugger->workbench->game->state == GAME_DONE, STOP_PAUSE);
    }
}

void debugger_go_to(Debugger *debugger, int frame) {
    if (!get_ready(debugger)) return;
    frame = int_clamp(frame, 0, debugger_last_frame(debugger));
    moves_search(debugger, search_from(AFTER_FRAME(frame), true, MOTION_INTO, (CallLevel){0}),
                 STOP_JUMP);
}

static void go_watching(Debugger *debugger) {
    watch_from(debugger, begin(debugger, DEBUGGER_WATCHING));
    moves_carry_on(debugger, os_now() + FIRST_SLICE);
}

bool debugger_who_set(Debugger *debugger, int call, const char *expression, Error *error) {
    if (debugger_is_busy(debugger)) debugger_pause(debugger);
    Asking asking = {debugger, call, expression, error};
    if (!debugger_glance(debugger, begin_watch, &asking, error) || !asking.begun) return false;
    go_watching(debugger);
    return true;
}

bool debugger_who_drew(Debugger *debugger, int x, int y, Error *error) {
    const Image *screen = &debugger->workbench->game->picture.image;
    if (x < 0 || y < 0 || x >= screen->width || y >= screen->height)
        return error_set(error, "the screen is %d by %d pixels", screen->width, screen->height);
    if (!get_ready(debugger)) return error_set(error, "the game is not ready");
    watch_begin_pixel(&debugger->watch, x, y);
    go_watching(debugger);
    return true;
}
