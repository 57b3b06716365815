/* Evaluating a Lua expression in the middle of a traced frame, which then goes on as if nothing had
 * happened. An expression can change things only by a call, so one that makes none is simply run.
 * Any other runs between a snapshot and a restore.
 *
 * Beside the cart's names it may use `__object(id)`, the object with that ObjectId, and
 * `__metatable(value)`. With those, every value in the game has an expression that leads to it. */
#pragma once

#include "workbench/debugger/trace.h"

enum { MAX_EXPRESSION = 2000 /* bytes */, EXPRESSION_LIMIT_MS = 1000 };

/* Names a table, function or coroutine in every run of the frames in which it lives. */
typedef uint64_t ObjectId;

ObjectId object_id(lua_State *L, const GCObject *object);

/* NULL if there is none now. This looks through all objects, newest first. */
GCObject *object_find(lua_State *L, ObjectId id);

typedef enum { NAME_LOCAL, NAME_UPVALUE, NAME_TOP_LOCAL, NAME_GLOBAL } NameKind;

/* What a name means. */
typedef struct {
    NameKind kind;
    TValue value;
    int local;         /* its number in the call */
    LClosure *closure; /* which has it as an upvalue, unless it is a local or a global */
} Meaning;

/* Work to do on a thread of the debugger's own, which may raise errors and make garbage. */
typedef void (*Errand)(lua_State *L, Trace *trace, void *data);

/* Runs an errand that changes nothing of the cart's. */
bool expression_errand(Trace *trace, Errand errand, void *data, Error *error);

/* Evaluates `code` in a call, or with NULL among the globals and top-level locals. Then runs `use`
 * with the first result on top of the stack, before any effects are undone. */
bool expression_evaluate(Trace *trace, const Call *call, Bytes code, Errand use, void *data,
                         Error *error);

bool expression_is_name(Bytes text);

/* Splits an expression that could be assigned to. A plain name leaves `table` empty, and is the
 * `key`. Otherwise both are expressions. False if it is neither. */
bool expression_split(Bytes code, Buffer *table, Buffer *key);

/* Whether it is one by its syntax. `error` may be NULL. */
bool expression_check(Bytes code, Error *error);

/* ---- For errands ---- */

/* Looks in the call's locals, its upvalues, its file's top-level locals, the globals, and then the
 * top-level locals of other files. With no call, the file is the main one. */
Meaning expression_meaning(lua_State *L, Trace *trace, const Call *call, const char *name);

/* The same among one file's top-level locals alone. */
bool expression_top_local(lua_State *L, Trace *trace, const char *file, const char *name,
                          Meaning *meaning);

/* Pushes what top_locals_push does, which is worked out once for each state. */
void expression_push_top_locals(lua_State *L, Trace *trace);

/* Pushes a table that has the names that `code` uses as its keys. */
void expression_push_names(lua_State *L, Bytes code);

/* Local number `index` of a call, from 1. NULL past the last. Those of Lua's own begin with "(". */
const char *call_local(const Call *call, int index, TValue *value);

/* The variable that a closure has under that name, or NULL. */
UpVal *closure_cell(const LClosure *closure, const char *name);
