#include "workbench/prompt/evaluate.h"

#include "script/built_in.h"
#include "script/chunk.h"
#include "script/modules.h"
#include "script/values.h"
#include "workbench/reload/version.h"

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

/* Notes it in the table on top of the stack, under its address. */
static void found_local(void *L, Local *local, Thing *closure, int upvalue) {
    TValue value = value_of(closure->object);
    lua_newtable(L);
    value_push(L, &value);
    lua_setfield(L, -2, "closure");
    set_integer(L, "index", upvalue + 1);
    lua_rawsetp(L, -2, local);
}

/* Pushes a table from the name of each of the file's top-level locals to where it is. */
static void push_locals(lua_State *L, Scratch *scratch, const Heap *heap, const CartFile *file) {
    modules_compile(L, file);
    Outline outline = outline_read(scratch, cart_file_text(file));
    Version version = version_read(scratch, file->name, &outline, chunk_of(L, -1));
    lua_newtable(L);
    version_find_locals(&version, heap, found_local, L);
    lua_newtable(L);
    EACH(const Local, local, version.locals) {
        if (lua_rawgetp(L, -2, local) == LUA_TNIL) {
            lua_pop(L, 1);
            lua_pushboolean(L, false);
        }
        lua_setfield(L, -2, getstr(local->name));
    }
    lua_replace(L, -3);
    lua_pop(L, 1);
}

/* Pushes a list of those, with one for each file in the order that they were loaded. */
static void push_files(lua_State *L, Scratch *scratch) {
    Script *script = script_of(L);
    size_t collect_above = script->collect_above;
    script->collect_above = SIZE_MAX; /* a collection would free objects that the Heap lists */
    Heap heap;
    void *const roots[] = {hvalue(&G(L)->l_registry), G(L)->mt[LUA_TSTRING]};
    heap_walk(&heap, scratch, L, roots, COUNT_OF(roots));
    lua_newtable(L);
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_LOADED);
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_ORDER);
    for (int i = 1, count = 0; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) {
        const CartFile *file = modules_find(L, script->cart, lua_tostring(L, -1));
        bool loaded = lua_rawget(L, -3) != LUA_TNIL;
        lua_pop(L, 1);
        if (!file || !loaded) continue;
        push_locals(L, scratch, &heap, file);
        lua_rawseti(L, -4, ++count);
    }
    lua_pop(L, 3);
    heap_end(&heap);
    script->collect_above = collect_above;
}

static int evaluate(lua_State *L) {
    enum { QUESTION = 1, FILES, A_STRING, CART_STRINGS, OWN_GLOBALS };
    Question *question = lua_touserdata(L, QUESTION);
    push_files(L, &question->scratch);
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
