#include "script/coroutines.h"

#include "script/script.h"
#include "script/values.h"

/* The last coroutine to die of an error, and that error, for the traceback. */
#define FAILED_THREAD "failed thread"
#define FAILED_WITH "failed with"

static lua_State *check_thread(lua_State *L) {
    luaL_argexpected(L, lua_isthread(L, 1), 1, "coroutine");
    return lua_tothread(L, 1);
}

/* With its error on top of L. */
static void remember_failure(lua_State *L, int thread_index) {
    lua_pushvalue(L, thread_index);
    lua_setfield(L, LUA_REGISTRYINDEX, FAILED_THREAD);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, FAILED_WITH);
}

/* `assert` and `error` pass a message on with their own place in front. */
static bool passes_on(lua_State *L, int error, int cause) {
    if (lua_type(L, error) != LUA_TSTRING || lua_type(L, cause) != LUA_TSTRING) {
        return lua_rawequal(L, error, cause);
    }
    Bytes whole = to_bytes(L, error), end = to_bytes(L, cause);
    return end.size <= whole.size && bytes_equal(bytes_after(whole, whole.size - end.size), end);
}

lua_State *coroutines_failed(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, FAILED_WITH);
    lua_getfield(L, LUA_REGISTRYINDEX, FAILED_THREAD);
    lua_State *thread = passes_on(L, -3, -2) ? lua_tothread(L, -1) : NULL;
    lua_pop(L, 2);
    return thread;
}

/* Moves `count` arguments over and the results back. Returns their number, or -1 with an error. */
static int transfer(lua_State *L, int thread_index, int count) {
    lua_State *thread = lua_tothread(L, thread_index);
    if (!lua_checkstack(thread, count)) return luaL_error(L, "too many arguments to resume");
    bool was_alive = lua_status(thread) <= LUA_YIELD;
    script_enter(L, thread);
    lua_xmove(L, thread, count);
    int results, status = lua_resume(thread, L, count, &results);
    script_leave(L);
    if (status > LUA_YIELD) {
        lua_xmove(thread, L, 1);
        if (was_alive && lua_status(thread) > LUA_YIELD) remember_failure(L, thread_index);
        return -1;
    }
    if (!lua_checkstack(L, results + 1)) {
        lua_pop(thread, results);
        return luaL_error(L, "too many results to resume");
    }
    lua_xmove(thread, L, results);
    return results;
}

/* Runs the thread's pending __close handlers. On an error, that is moved to L. */
static bool unwind(lua_State *L, lua_State *thread) {
    script_enter(L, thread);
    int status = lua_closethread(thread, L);
    script_leave(L);
    if (status != LUA_OK) lua_xmove(thread, L, 1);
    return status == LUA_OK;
}

static int coroutine_resume(lua_State *L) {
    check_thread(L);
    int results = transfer(L, 1, lua_gettop(L) - 1), count = results < 0 ? 1 : results;
    lua_pushboolean(L, results >= 0);
    lua_insert(L, -count - 1);
    return count + 1;
}

static bool has_value_to_close(lua_State *thread) {
    lua_Debug call;
    for (int level = 0; lua_getstack(thread, level, &call); level++) {
        if (level == SCRIPT_MAX_THREADS || !lua_checkstack(thread, 3)) return true;
        for (int i = 1; lua_getlocal(thread, &call, i); i++) {
            bool closable = luaL_getmetafield(thread, -1, "__close") != LUA_TNIL;
            lua_pop(thread, 1 + closable);
            if (closable) return true;
        }
    }
    return false;
}

static int call_wrapped(lua_State *L) {
    lua_State *thread = lua_tothread(L, lua_upvalueindex(1));
    int results = transfer(L, lua_upvalueindex(1), lua_gettop(L));
    if (results >= 0) return results;
    /* Unwinding loses the traceback, so it is done only when it would run something. */
    if (lua_status(thread) > LUA_YIELD && has_value_to_close(thread)) unwind(L, thread);
    return lua_error(L);
}

static int coroutine_wrap(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    lua_pushcclosure(L, call_wrapped, 1);
    return 1;
}

static int coroutine_close(lua_State *L) {
    lua_State *thread = check_thread(L);
    const Script *script = script_of(L);
    for (int i = 0; i < script->thread_count; i++) {
        if (script->threads[i] != thread) continue;
        return luaL_error(L, "cannot close a %s coroutine", thread == L ? "running" : "normal");
    }
    bool clean = unwind(L, thread);
    lua_pushboolean(L, clean);
    if (!clean) lua_insert(L, -2);
    return clean ? 1 : 2;
}

void coroutines_patch(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"resume", coroutine_resume}, {"wrap", coroutine_wrap}, {"close", coroutine_close}, {0}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
