/* The game's values as rows of a tree, for a person to read. Listing runs none of the cart's code.
 */
#pragma once

#include "workbench/debugger/trace.h"

typedef enum {
    SCOPE_LOCALS,
    SCOPE_UPVALUES,
    SCOPE_FILE, /* the locals of the file's top level */
    SCOPE_GLOBALS,
    SCOPE_FIELDS,  /* of the table that an expression gives */
    SCOPE_VALUE,   /* one row, for the expression itself */
    SCOPE_MODULES, /* only between frames: the other files that have top-level locals */
} Scope;

/* Of the first four. */
extern const char *const SCOPE_NAMES[];

enum { BETWEEN_FRAMES = -1 }; /* as a call: the frame on show, even at a stop in the next */

typedef struct {
    Scope scope;
    int call; /* from 0 for the innermost; past the last, only the file and the globals are seen */
    const char *expression; /* between frames, it may name a file for SCOPE_FILE */
    int first, most; /* of a table's fields, which are in order of key unless there are thousands */
    int counted;     /* unless it is 0, a row's `fields` stop at so many */
} Query;

typedef struct {
    char *name, *value;
    char *path; /* an expression that gives it, in the same call */
    const char *type;
    int fields; /* the rows inside it */
} Variable;

/* Starts as {0}. */
typedef struct {
    Variable *items;
    int count;
    int whole; /* the rows that the table has, if they were listed from the first */
} Variables;

/* In the middle of a traced frame. */
bool variables_list(Trace *trace, const Query *query, Variables *out, Error *error);
void variables_free(Variables *variables);

/* Appends a line about the value on top of the stack. */
void variable_describe(lua_State *L, Buffer *out);

/* ---- Making rows, which allocates nothing in the game, and needs a few slots of its stack ---- */

typedef struct {
    lua_State *L;
    const Query *query;
    Variables *out;
} Rows;

/* Takes over `path`. */
void rows_add(const Rows *rows, const char *name, char *path, TValue value);

/* Those of `value`, if it is a table. `path` must be one that a field can follow. */
void rows_add_fields(const Rows *rows, const char *path, TValue value);

/* Only the cart's own. `is_seen` tells whether a name alone means the global. */
void rows_add_globals(const Rows *rows, bool (*is_seen)(const void *user, const char *name),
                      const void *user);
