#include "workbench/prompt/evaluate.h"

#include "script/built_in.h"
#include "script/values.h"
#include "workbench/prompt/top_locals.h"

#include <lualib.h>

enum { EVALUATION_LIMIT_MS = 5000, MAX_ANSWER = 1 << 15 };

extern const EmbeddedFile PROMPT_FILES[];

typedef struct {
    const char *code;
    Scratch scratch;
    Note answer;
    bool may_have_changed;
} Question;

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

static int evaluate(lua_State *L) {
    enum { QUESTION = 1, FILES, A_STRING, CART_STRINGS, OWN_GLOBALS };
    Question *question = lua_touserdata(L, QUESTION);
    top_locals_push(L, &question->scratch);
    lua_pushliteral(L, "");
    lua_getmetatable(L, A_STRING);
    push_own_globals(L);
    built_in_push(L, PROMPT_FILES, "prompt/prompt", OWN_GLOBALS);
    lua_pushstring(L, question->code);
    lua_pushglobaltable(L);
    lua_pushvalue(L, FILES);
    lua_pushvalue(L, CART_STRINGS);
    built_in_push(L, PROMPT_FILES, "prompt/show", OWN_GLOBALS);
    lua_call(L, 0, 1);
    lua_call(L, 5, 2);
    Bytes text = to_bytes(L, -2);
    note_append(&question->answer, text.data, text.size);
    question->may_have_changed = lua_toboolean(L, -1);
    lua_settop(L, CART_STRINGS);
    lua_setmetatable(L, A_STRING);
    return 0;
}

Evaluation console_evaluate(Console *console, const char *code, Buffer *result) {
    Snapshot before = {0};
    console_snapshot(console, &before);
    char text[MAX_ANSWER];
    Question question = {code, .answer = NOTE_IN(text)};
    bool finished = console_call(console, evaluate, &question, EVALUATION_LIMIT_MS);
    scratch_free(&question.scratch);

    Bytes printed = console_output(console)->printed;
    buffer_append(result, printed.data, size_min(printed.size, MAX_ANSWER));
    buffer_format(result, finished ? "%s" : "%s\n",
                  finished ? text : console_fault(console)->message);
    bool changed = finished && question.may_have_changed;
    if (!changed) console_restore(console, &before);
    snapshot_free(&before);
    return changed ? EVALUATION_CHANGED : finished ? EVALUATION_LOOKED : EVALUATION_FAILED;
}
