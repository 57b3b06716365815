#include "workbench/debugger/search.h"

#include "script/values.h"
#include "workbench/debugger/expression.h"
#include "workbench/debugger/variables.h"

static int64_t thread_id(const lua_State *thread) {
    return thread == G(thread)->mainthread ? MAIN_THREAD : (int64_t)thread->serial;
}

CallLevel level_of(Trace *trace, const Call *call) {
    return (CallLevel){thread_id(call->thread), trace_depth(trace, call),
                       trace_is_outermost(trace, call)};
}

Search search_from(Moment origin, bool backwards, Motion motion, CallLevel level) {
    return (Search){origin, backwards, motion, level, .tested.frame = -1};
}

/* ---- Breakpoints ---- */

void search_print_so_far(Trace *trace) {
    if (trace->in_draw_for) return;
    game_print_ahead(trace->workbench->game,
                     note_bytes(&trace_machine(trace)->script.outside->printed));
}

static void take_truth(lua_State *L, Trace *trace, void *holds) {
    (void)trace;
    *(bool *)holds = lua_toboolean(L, -1);
}

static void take_text(lua_State *L, Trace *trace, void *text) {
    (void)trace;
    if (lua_type(L, -1) == LUA_TSTRING) {
        Bytes string = to_bytes(L, -1);
        buffer_append(text, string.data, string.size);
    } else {
        variable_describe(L, text);
    }
}

/* The size of the {expression} that `text` starts with, or 0. */
static size_t braced_size(const char *text) {
    int open = 0;
    for (size_t i = 0; text[0] == '{' && text[i]; i++) {
        open += (text[i] == '{') - (text[i] == '}');
        if (open == 0) return i + 1;
    }
    return 0;
}

static void print_message(const Search *search, Trace *trace, const char *message) {
    Call call = trace_running_call(trace);
    Buffer *line = &trace->text;
    buffer_truncate(line, 0);
    for (size_t size; *message; message += size ? size : 1) {
        Error error;
        size = braced_size(message);
        if (size == 0) {
            buffer_append(line, message, 1);
        } else if (!expression_evaluate(trace, &call,
                                        (Bytes){(const uint8_t *)message + 1, size - 2}, take_text,
                                        line, &error)) {
            buffer_format(line, "<%s>", error.message);
        }
    }
    buffer_format(line, "\n");
    if (search->first_run) search_print_so_far(trace);
    const GameHooks *hooks = &trace->workbench->game->hooks;
    if (hooks->print) hooks->print(hooks->user, buffer_bytes(line));
}

/* One whose condition fails stops too, so that the user hears of it. */
static bool stops_at(Search *search, Trace *trace, const Breakpoint *breakpoint) {
    if (breakpoint->message && search->backwards) return false;
    if (breakpoint->condition || breakpoint->message) search->tested = trace->at;
    Call call = trace_running_call(trace);
    bool holds = true;
    Error error;
    bool failed =
        breakpoint->condition && !expression_evaluate(trace, &call, bytes_of(breakpoint->condition),
                                                      take_truth, &holds, &error);
    if (!failed && holds && breakpoint->message) print_message(search, trace, breakpoint->message);
    if (!failed && (!holds || breakpoint->message)) return false;
    search->trouble.message[0] = '\0';
    if (failed) error_set(&search->trouble, "The condition failed: %s", error.message);
    search->breakpoint = breakpoint->id;
    return true;
}

/* ---- Steps ---- */

static bool thread_is_running(const Trace *trace, int64_t id) {
    const Script *script = &trace_machine(trace)->script;
    for (int i = 0; i < script->thread_count; i++) {
        if (thread_id(script->threads[i]) == id) return true;
    }
    return false;
}

static bool ends_step(const Search *search, Trace *trace) {
    const CallLevel *level = &search->level;
    if (search->motion == MOTION_RUN) return false;
    if (search->motion == MOTION_INTO || search->left) return true;
    if (search->motion == MOTION_OUT && level->outermost)
        return !thread_is_running(trace, level->thread);
    if (thread_id(trace->thread) != level->thread) return false;
    Call call = trace_running_call(trace);
    return trace_depth(trace, &call) < level->depth + (search->motion == MOTION_OVER) ||
           trace_is_outermost(trace, &call);
}

/* A callback such as update has no line that calls it, so its beginning and end are watched for. */
static bool leaves_callback(const Search *search) {
    return search->motion == MOTION_OUT && search->level.outermost &&
           search->level.thread == MAIN_THREAD;
}

static bool steps_in_coroutine(const Search *search) {
    return search->motion >= MOTION_OVER && search->level.thread != MAIN_THREAD;
}

/* Whether the call or return is that of the callback or the coroutine as a whole. */
static bool is_boundary(const Search *search, Trace *trace) {
    if (thread_id(trace->thread) != search->level.thread) return false;
    Call call = trace_running_call(trace);
    return trace_depth(trace, &call) == (leaves_callback(search) ? search->level.depth : 1);
}

static void find(Search *search, Trace *trace, Found found, Moment at) {
    search->found = found;
    search->at = at;
    if (!search->backwards) trace_abandon(trace);
}

static void see_line(Search *search, Trace *trace) {
    const Breakpoint *breakpoint = NULL;
    if (search->breakpoints && search->breakpoints->count > 0) {
        breakpoints_place(search->breakpoints, trace_machine(trace)->script.cart);
        breakpoint = breakpoints_at(search->breakpoints, trace->file, trace->line);
    }
    if (breakpoint && stops_at(search, trace, breakpoint)) {
        find(search, trace, FOUND_BREAKPOINT, trace->at);
    } else if (ends_step(search, trace)) {
        find(search, trace, FOUND_LINE, trace->at);
    }
}

static void see_forwards(void *user, Trace *trace, TraceEvent event) {
    Search *search = user;
    if (event == TRACE_ERROR) find(search, trace, FOUND_ERROR, trace->at);
    if (event == TRACE_END && search->first_run) search_print_so_far(trace);
    if (!moment_before(search->origin, trace->at)) return;
    if (event == TRACE_LINE) see_line(search, trace);
    if (event == TRACE_RETURN && is_boundary(search, trace)) search->left = true;
    if (event == TRACE_LEAVE && steps_in_coroutine(search) &&
        thread_id(trace->thread) == search->level.thread)
        search->left = lua_status(trace->thread) != LUA_YIELD;
}

static void see_backwards(void *user, Trace *trace, TraceEvent event) {
    Search *search = user;
    if ((event == TRACE_LINE || event == TRACE_ERROR) &&
        !moment_before(trace->at, search->origin)) {
        trace_abandon(trace);
    } else if (event == TRACE_LINE) {
        see_line(search, trace);
    } else if (event == TRACE_CALL && is_boundary(search, trace) &&
               !(trace->thread->ci->callstatus & CIST_TAIL)) {
        find(search, trace, FOUND_LINE, (Moment){trace->at.frame, trace->at.step - 1});
    }
}

Looker search_looker(Search *search) {
    return (Looker){search->backwards ? see_backwards : see_forwards, search,
                    leaves_callback(search) || (search->backwards && steps_in_coroutine(search))};
}
