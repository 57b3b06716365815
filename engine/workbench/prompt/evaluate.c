#include "workbench/prompt/evaluate.h"

#include "script/built_in.h"
#include "script/values.h"
#include "workbench/prompt/top_locals.h"

#include <lualib.h>

enum { MAX_ANSWER = 1 << 15 };

extern const EmbeddedFile PROMPT_FILES[];

typedef struct {
    const char *code;
    Scratch scratch;
    Note answer;
    bool may_have_changed;
} Inquiry;

/* Pushes globals with the whole standard library, which the cart can neither see nor spoil. That
 * gives strings another metatable too. */
static void push_own_globals(lua_State *L) {
    static const luaL_Reg LIBRARIES[] = {{LUA_STRLIBNAME, luaopen_string},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_COLIBNAME, luaopen_coroutine},
                                         {LUA_DBLIBNAME, luaopen_debug}};
    lua_pushglobaltable(L);
    lua_newtable(L);
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    lua_pushcfunction(L, luaopen_base);
    lua_call(L, 0, 1);
    lua_insert(L, -2);
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++) {
        lua_pushcfunction(L, LIBRARIES[i].func);
        lua_call(L, 0, 1);
        lua_setfield(L, -2, LIBRARIES[i].name);
    }
}

void evaluate_push(lua_State *L, const char *code, Scratch *scratch) {
    enum { FILES = 1, A_STRING, CART_STRINGS, OWN_GLOBALS };
    int base = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    top_locals_push(L, scratch);
    lua_pushliteral(L, "");
    lua_getmetatable(L, base + A_STRING);
    push_own_globals(L);
    built_in_push(L, PROMPT_FILES, "prompt/prompt", base + OWN_GLOBALS);
    lua_pushstring(L, code);
    lua_pushglobaltable(L);
    lua_pushvalue(L, base + FILES);
    lua_pushvalue(L, base + CART_STRINGS);
    built_in_push(L, PROMPT_FILES, "prompt/show", base + OWN_GLOBALS);
    lua_call(L, 0, 1);
    lua_call(L, 5, 3);
    lua_pushvalue(L, base + CART_STRINGS);
    lua_setmetatable(L, base + A_STRING);
}

static int evaluate(lua_State *L) {
    Inquiry *inquiry = lua_touserdata(L, 1);
    evaluate_push(L, inquiry->code, &inquiry->scratch);
    Bytes text = to_bytes(L, -3);
    note_append(&inquiry->answer, text.data, text.size);
    inquiry->may_have_changed = lua_toboolean(L, -2);
    return 0;
}

Evaluation evaluate_line(Console *console, const char *code, Snapshot *before, Buffer *result) {
    console_snapshot(console, before);
    char text[MAX_ANSWER];
    Inquiry inquiry = {code, .answer = NOTE_IN(text)};
    bool finished = console_call(console, evaluate, &inquiry, EVALUATION_LIMIT_MS);
    scratch_free(&inquiry.scratch);

    Bytes printed = console_output(console)->printed;
    buffer_append(result, printed.data, size_min(printed.size, MAX_ANSWER));
    buffer_format(result, finished ? "%s" : "%s\n",
                  finished ? text : console_fault(console)->message);
    bool changed = finished && inquiry.may_have_changed;
    if (!changed) console_restore(console, before);
    return changed ? EVALUATION_CHANGED : finished ? EVALUATION_LOOKED : EVALUATION_FAILED;
}
