#include "workbench/debugger/trace.h"

#include <ldebug.h>

static Trace *trace_of(lua_State *L) {
    return (Trace *)script_of(L)->outside->tracer;
}

void trace_free(Trace *trace) {
    snapshot_free(&trace->before_expression);
    buffer_free(&trace->text);
    scratch_free(&trace->scratch);
}

/* NULL for a library's function, and for code that the cart loaded from a string. */
static const CartFile *file_of(Trace *trace, const CallInfo *call) {
    if (!isLua(call)) return NULL;
    const TString *source = ci_func(call)->p->source;
    if (!source || getstr(source)[0] != '@') return NULL;
    size_t slot = (uintptr_t)source % TRACE_SOURCES;
    if (trace->sources[slot].source != source) {
        trace->sources[slot].source = source;
        trace->sources[slot].file =
            cart_file(trace_machine(trace)->script.cart, getstr(source) + 1);
    }
    return trace->sources[slot].file;
}

static void tell(Trace *trace, lua_State *thread, TraceEvent event) {
    if (trace->muted) return;
    trace->thread = thread;
    trace->looker.see(trace->looker.user, trace, event);
}

static void hook(lua_State *L, lua_Debug *event) {
    Trace *trace = trace_of(L);
    if (event->event != LUA_HOOKLINE) {
        tell(trace, L, event->event == LUA_HOOKRET ? TRACE_RETURN : TRACE_CALL);
        return;
    }
    const CartFile *file = trace->muted ? NULL : file_of(trace, L->ci);
    if (!file) return;
    trace->file = file;
    trace->line = event->currentline;
    tell(trace, L, TRACE_LINE);
    trace->at.step++;
}

static void on_left(lua_State *thread) {
    tell(trace_of(thread), thread, TRACE_LEAVE);
}

static void on_raised(lua_State *L) {
    tell(trace_of(L), L, TRACE_ERROR);
}

static void begin(Trace *trace, int frame, Looker looker) {
    int mask = (looker.skips_lines ? 0 : LUA_MASKLINE) |
               (looker.wants_calls ? LUA_MASKCALL | LUA_MASKRET : 0);
    trace->tracer = (Tracer){hook, mask, on_left, on_raised};
    trace->looker = looker;
    trace->at = (Moment){frame, 0};
    trace->abandoned = trace->in_draw_for = trace->muted = trace->skips_draw_for = false;
    trace->counted_call = NULL;
    memset(trace->sources, 0, sizeof trace->sources);
    console_trace(trace_console(trace), &trace->tracer);
}

static bool boot(Trace *trace) {
    const Game *game = trace->workbench->game;
    Start start = replay_start(&game->log);
    CartInfo as_logged = game->info;
    as_logged.keys.wanted.own = game->log.own;
    return console_boot(game->console, trace->workbench->boot_cart, &as_logged, &start);
}

FrameInput trace_input(const Trace *trace, int frame) {
    const Replay *log = &trace->workbench->game->log;
    return frame > log->end ? trace->input_ahead : replay_input(log, frame);
}

static bool step(Trace *trace, int frame) {
    FrameInput input = trace_input(trace, frame);
    return console_step(trace_console(trace), &input, STEP_UNHEARD);
}

TraceOutcome trace_frame(Trace *trace, int frame, Looker looker) {
    Console *console = trace_console(trace);
    begin(trace, frame, looker);
    tell(trace, frame > 0 ? trace_machine(trace)->script.main : NULL, TRACE_BEGIN);
    bool whole = !trace->abandoned && (frame > 0 ? step(trace, frame) : boot(trace));
    if (whole) tell(trace, trace_machine(trace)->script.main, TRACE_END);
    trace->in_draw_for = true;
    if (whole && frame > 0 && !trace->abandoned && !trace->skips_draw_for)
        whole = console_picture(console, trace->workbench->game->seat) ||
                !console_fault(console)->at_limit;
    console_trace(console, NULL);
    return trace->abandoned ? TRACE_ABANDONED : whole ? TRACE_FINISHED : TRACE_FAILED;
}

void trace_standing(Trace *trace, Looker looker) {
    begin(trace, trace_machine(trace)->frame, looker);
    tell(trace, trace_machine(trace)->script.main, TRACE_END);
    console_trace(trace_console(trace), NULL);
}

void trace_abandon(Trace *trace) {
    trace->abandoned = true;
    const ScriptOutside *outside = trace_machine(trace)->script.outside;
    if (outside->run) longjmp(outside->run->escape, 1);
}

/* ---- The calls under way ---- */

bool trace_next_call(Trace *trace, Call *call) {
    const Script *script = &trace_machine(trace)->script;
    int index = script->thread_count - 1;
    while (call->thread && index > 0 && script->threads[index] != call->thread) index--;
    CallInfo *info = call->thread ? call->info->previous : NULL;
    for (; index >= 0; index--, info = NULL) {
        lua_State *thread = script->threads[index];
        for (info = info ? info : thread->ci; info != &thread->base_ci; info = info->previous) {
            const CartFile *file = file_of(trace, info);
            if (!file) continue;
            *call = (Call){thread, info, file};
            return true;
        }
    }
    return false;
}

bool trace_call(Trace *trace, int index, Call *call) {
    *call = (Call){0};
    for (; index >= 0; index--) {
        if (!trace_next_call(trace, call)) return false;
    }
    return call->info != NULL;
}

/* One line's call is nearly always next to the last one's, which saves counting a deep stack. */
int trace_depth(Trace *trace, const Call *call) {
    const CallInfo *info = call->info;
    const CallInfo *known = trace->counted_thread == call->thread ? trace->counted_call : NULL;
    int depth = 0;
    if (info == &call->thread->base_ci) return 0;
    if (known && info->next == known) {
        depth = trace->counted_depth - 1;
    } else {
        for (; info != known && info != &call->thread->base_ci; info = info->previous) depth++;
        if (info == known) depth += trace->counted_depth;
    }
    trace->counted_thread = call->thread;
    trace->counted_call = call->info;
    return trace->counted_depth = depth;
}

bool trace_is_outermost(Trace *trace, const Call *call) {
    Call outer = *call;
    return !trace_next_call(trace, &outer) || outer.thread != call->thread;
}

int call_line(const Call *call) {
    const Proto *code = call_code(call);
    return luaG_getfuncline(code, int_max(pcRel(call->info->u.l.savedpc, code), 0));
}
