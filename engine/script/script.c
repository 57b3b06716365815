/* Running a cart under the watchdog, and turning whatever ends that early into a Fault. */
#include "script/script.h"

#include "base/limits.h"
#include "script/coroutines.h"
#include "script/describe.h"
#include "script/hints.h"
#include "script/internal.h"

#include <assert.h>

static void capture(Script *script, const char *message) {
    lua_State *innermost_first[SCRIPT_MAX_THREADS];
    int count = script->thread_count;
    for (int i = 0; i < count; i++) innermost_first[i] = script->threads[count - 1 - i];
    fault_capture(&script->outside->fault, script->cart, message, innermost_first, count);
}

void script_abort(lua_State *L, const char *format, ...) {
    Script *script = script_of(L);
    char message[sizeof script->outside->fault.message];
    Note note = NOTE_IN(message);
    va_list arguments;
    va_start(arguments, format);
    note_vformat(&note, format, arguments);
    va_end(arguments);
    capture(script, message);
    watch_escape(&script->outside->run->watch, ESCAPE_ABORTED);
}

static void describe_overrun(const ScriptRun *run, Note *note) {
    note_format(note, "%s ran past its time limit of %g s: is this an endless loop?", run->activity,
                run->watch.limit_ms / 1000.0);
}

static void set_usual_hook(const Script *script, lua_State *thread) {
    lua_sethook(thread, script->outside->observer, LUA_MASKCALL | LUA_MASKRET, 0);
}

static void check_limits(lua_State *L, lua_Debug *event) {
    (void)event;
    Script *script = script_of(L);
    set_usual_hook(script, L);
    if (script->outside->run->watch.overdue) {
        char message[256];
        Note note = NOTE_IN(message);
        describe_overrun(script->outside->run, &note);
        script_abort(L, "%s", message);
    }
    if (script->memory_due) script_collect(L);
}

void script_interrupt(void *data) {
    Script *script = data;
    int count = script->thread_count;
    if (count > 0) lua_sethook(script->threads[count - 1], check_limits, LUA_MASKCOUNT, 1);
}

void script_enter(lua_State *L, lua_State *thread) {
    Script *script = script_of(L);
    if (script->thread_count == SCRIPT_MAX_THREADS) luaL_error(L, "C stack overflow");
    script->threads[script->thread_count] = thread;
    script->thread_count++;
    if (script->memory_due) script_interrupt(script);
}

void script_leave(lua_State *L) {
    Script *script = script_of(L);
    script->thread_count--;
    if (script->memory_due) script_interrupt(script);
}

/* The plain call in between keeps the cart from yielding out of the main thread. */
static int call_unyielding(lua_State *L) {
    Script *script = script_of(L);
    lua_pushcfunction(L, script->outside->run->function);
    lua_pushlightuserdata(L, script->outside->run->data);
    lua_call(L, 1, 0);
    if (script->memory_due) script_collect(L);
    return 0;
}

static int error_to_text(lua_State *L) {
    if (lua_isstring(L, 1) || luaL_callmeta(L, 1, "__tostring")) return 1;
    lua_pushliteral(L, "");
    return 1;
}

/* Reports the error on top of the main thread, whose calls are still there to look at. */
_Noreturn static void abort_with_error(Script *script) {
    lua_State *L = script->main;
    if (script->refused || !lua_checkstack(L, 2)) script_abort_for_memory(L);
    lua_State *helper = lua_newthread(L);
    lua_pushcfunction(helper, error_to_text);
    lua_pushvalue(L, -2);
    lua_xmove(L, helper, 1);
    script_enter(L, helper);
    bool converted = lua_pcall(helper, 1, 1, 0) == LUA_OK && lua_isstring(helper, -1);
    script_leave(L);
    if (script->refused) script_abort_for_memory(L);

    char message[sizeof script->outside->fault.message];
    Note note = NOTE_IN(message);
    if (converted) note_format(&note, "%s", lua_tostring(helper, -1));
    if (note.size == 0) {
        note_format(&note, "error raised with the value ");
        describe_value(L, -2, &note);
    }
    hints_explain_error(helper, &note);
    lua_pushvalue(L, -2);
    lua_xmove(L, helper, 1);
    lua_State *origin = coroutines_failed(helper);
    if (origin) script_enter(L, origin);
    script_abort(L, "%s", message);
}

/* The main thread is resumed, not called, because then an error does not unwind it. */
static void resume_main(Script *script) {
    lua_State *L = script->main;
    script->threads[0] = L;
    script->thread_count = 1;
    set_usual_hook(script, L);
    lua_pushcfunction(L, call_unyielding);
    int results;
    if (lua_resume(L, NULL, 0, &results) != LUA_OK) abort_with_error(script);
    script->thread_count = 0;
}

/* After a jump from a signal handler or the allocator, Lua may have been anywhere, so its stacks
 * may not be fit to read. The plain message is set first, and stands if reading them goes wrong. */
static void report_jump(ScriptRun *run, EscapeReason reason) {
    char message[256];
    Note note = NOTE_IN(message);
    if (reason == ESCAPE_STUCK) describe_overrun(run, &note);
    if (reason == ESCAPE_FULL) note_format(&note, OUT_OF_MEMORY, run->script->memory_limit / MIB);
    if (reason == ESCAPE_CRASHED)
        note_format(&note, "the cart overran the engine's stack or memory");
    fault_set(&run->script->outside->fault, run->script->cart, message);
    if (WATCH_SET(&run->watch) == 0) {
        watch_begin(&run->watch, FRAME_LIMIT_MS, NULL, NULL);
        capture(run->script, message);
    }
    watch_end(&run->watch);
}

static bool run_watched(ScriptRun *run, int limit_ms) {
    if (WATCH_SET(&run->watch) == 0) {
        watch_begin(&run->watch, limit_ms, script_interrupt, run->script);
        resume_main(run->script);
        watch_end(&run->watch);
        return true;
    }
    watch_end(&run->watch);
    EscapeReason reason = (EscapeReason)run->watch.reason;
    if (reason != ESCAPE_ABORTED) report_jump(run, reason);
    return false;
}

bool script_run(Script *script, lua_CFunction function, void *data, int limit_ms,
                const char *activity) {
    ScriptOutside *outside = script->outside;
    assert(!outside->run);
    ScriptRun run = {.script = script, .function = function, .data = data, .activity = activity};
    outside->run = &run;
    bool finished = run_watched(&run, limit_ms);
    outside->run = NULL;
    return finished;
}
