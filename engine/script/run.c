#include "script/run.h"

#include "os/os.h"
#include "script/coroutines.h"
#include "script/describe.h"
#include "script/hints.h"

#include <assert.h>

/* Its arguments are the function and its data. The plain call in between keeps the cart from
 * yielding out of the main thread. */
static int call_unyielding(lua_State *L) {
    lua_call(L, 1, 0);
    if (script_of(L)->memory_due) script_collect(L);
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
    script->outside->run->raised = true;
    script_abort(L, "%s", message);
}

/* The main thread is resumed, not called, because then an error does not unwind it. */
static void resume_main(Script *script, lua_CFunction function, void *data) {
    lua_State *L = script->main;
    script->thread_count = 0;
    script_enter(L, L);
    lua_pushcfunction(L, call_unyielding);
    lua_pushcfunction(L, function);
    lua_pushlightuserdata(L, data);
    int results;
    if (lua_resume(L, NULL, 2, &results) != LUA_OK) abort_with_error(script);
    script_leave(L);
}

bool script_run(Script *script, lua_CFunction function, void *data, TimeLimit limit) {
    ScriptRun run = {.limit = limit, .began = os_now(), .cpu_began = os_cpu_time()};
    ScriptOutside *outside = script->outside;
    assert(!outside->run);
    outside->run = &run;
    if (setjmp(run.escape) != 0) {
        outside->run = NULL;
        return false;
    }
    resume_main(script, function, data);
    outside->run = NULL;
    return true;
}
