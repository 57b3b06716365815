/* The game's values as rows of a tree, for a person to read. Listing runs none of the cart's code.
 */
#pragma once

#include "workbench/debugger/trace.h"

typedef enum {
    SCOPE_LOCALS,
    SCOPE_UPVALUES,
    SCOPE_FILE, /* the locals of the file's top level */
    SCOPE_GLOBALS,
    SCOPE_FIELDS, /* of the table that an expression gives */
    SCOPE_VALUE,  /* one row, for the expression itself */
} Scope;

/* Of the first four. */
extern const char *const SCOPE_NAMES[];

typedef struct {
    Scope scope;
    int call; /* from 0 for the innermost; past the last, only the file and the globals are seen */
    const char *expression;
    int first, most; /* of a table's fields, which are in order of key */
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
} Variables;

/* In the middle of a traced frame. */
bool variables_list(Trace *trace, const Query *query, Variables *out, Error *error);
void variables_free(Variables *variables);

/* Appends a line about the value on top of the stack. */
void variable_describe(lua_State *L, Buffer *out);
