#include "workbench/inspector/change.h"

#include "base/memory.h"
#include "script/registry.h"
#include "script/values.h"
#include "workbench/inspector/path.h"
#include "workbench/prompt/evaluate.h"

#include <stdlib.h>

enum { MOST_KEPT = 200 }; /* changes */

/* The fields of a record. One for a top-level local has no table or key, since a reload may replace
 * the closures that lead to that. */
enum { TABLE = 1, KEY, OTHER_VALUE, UNDONE };

typedef struct {
    const TopNames *names;
    int number;
    Slot slot;
    const char *code; /* NULL unless it is being made */
    bool undone;
    Scratch scratch;
} Change;

/* The stack of `apply`. */
enum { CHANGE = 1, CLOSURE, RECORDS, RECORD };

static void push_new_record(lua_State *L, Change *change) {
    lua_newtable(L);
    const TValue parts[] = {value_of(change->slot.field.table), change->slot.field.key};
    for (int i = 0; !change->slot.local && i < (int)COUNT_OF(parts); i++) {
        value_push(L, &parts[i]);
        lua_rawseti(L, RECORD, TABLE + i);
    }
    evaluate_push(L, change->code, &change->scratch);
    lua_rawseti(L, RECORD, OTHER_VALUE);
    lua_settop(L, RECORD);
    lua_pushvalue(L, RECORD);
    lua_rawseti(L, RECORDS, change->number);
    lua_pushnil(L);
    lua_rawseti(L, RECORDS, change->number - MOST_KEPT);
}

/* Exchanges the record's value with the game's. */
static void swap(lua_State *L, int upvalue) {
    if (lua_rawgeti(L, RECORD, TABLE) == LUA_TTABLE) {
        lua_rawgeti(L, RECORD, KEY);
        lua_pushvalue(L, -1);
        lua_rawget(L, -3);
        lua_insert(L, -3);
        lua_rawgeti(L, RECORD, OTHER_VALUE);
        lua_rawset(L, -3);
        lua_pop(L, 1);
    } else {
        if (!lua_getupvalue(L, CLOSURE, upvalue + 1)) luaL_error(L, "that variable has gone");
        lua_rawgeti(L, RECORD, OTHER_VALUE);
        lua_setupvalue(L, CLOSURE, upvalue + 1);
    }
    lua_rawseti(L, RECORD, OTHER_VALUE);
}

static int apply(lua_State *L) {
    Change *change = lua_touserdata(L, CHANGE);
    const TopName *local = change->slot.local;
    int upvalue = 0;
    TValue closure = value_of(local ? top_names_closure(change->names, local, &upvalue) : NULL);
    value_push(L, &closure);
    if (lua_rawgeti(L, LUA_REGISTRYINDEX, INSPECTOR_CHANGES) == LUA_TNIL) {
        lua_newtable(L);
        lua_copy(L, -1, RECORDS);
        lua_rawseti(L, LUA_REGISTRYINDEX, INSPECTOR_CHANGES);
    }
    if (change->code) {
        push_new_record(L, change);
    } else if (lua_rawgeti(L, RECORDS, change->number) == LUA_TNIL) {
        luaL_error(L, "the game has gone back to before that change");
    } else if (lua_rawgeti(L, RECORD, UNDONE), lua_toboolean(L, -1) == change->undone) {
        return 0;
    }
    swap(L, upvalue);
    lua_pushboolean(L, change->undone);
    lua_rawseti(L, RECORD, UNDONE);
    return 0;
}

static bool carry_out(Change *change, Error *error) {
    Console *console = change->names->console;
    Snapshot before = {0};
    console_snapshot(console, &before);
    bool done = console_call(console, apply, change, EVALUATION_LIMIT_MS);
    if (!done) console_restore(console, &before);
    snapshot_free(&before);
    scratch_free(&change->scratch);
    return done || error_set(error, "%s", console_fault(console)->message);
}

bool change_make(const TopNames *names, int number, const char *path, const char *code,
                 Error *error) {
    Change change = {names, number};
    PathOutcome outcome = path_follow(names, bytes_of(path), &change.slot, error);
    if (outcome == PATH_BROKEN) return false;
    if (outcome == PATH_UNPLAIN || !(change.slot.local || change.slot.field.table))
        return error_set(error, "%.100s is no variable or field of the game's", path);
    char *expression = memory_format("(%s\n)", code);
    change.code = expression;
    bool made = carry_out(&change, error);
    free(expression);
    return made;
}

bool change_undo(const TopNames *names, int number, const char *path, bool undone, Error *error) {
    Change change = {names, number, .undone = undone};
    if (path_follow(names, bytes_of(path), &change.slot, error) != PATH_FOLLOWED)
        change.slot.local = NULL;
    return carry_out(&change, error);
}
