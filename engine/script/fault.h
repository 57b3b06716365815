/* A cart's error, with what its author needs to mend it. It lives outside the arena, so it is
 * still there once the console has been put back to a good frame. */
#pragma once

#include "base/note.h"
#include "cart/cart.h"

#include <lua.h>

typedef struct {
    char message[1024];   /* "file.lua:LINE: cause" */
    char file[256];       /* empty if the error has no place */
    int line;             /* 0 if it has none */
    char source[256];     /* that line's text */
    char traceback[2048]; /* a line for each of the cart's calls, innermost first */
    char locals[2048];    /* "name = value" lines, for the innermost of those calls */
    bool at_limit;        /* of time, memory or the like, so there was no Lua error */
} Fault;

/* A fault that is only a message. If that starts "FILE:LINE:", the place is taken from it. */
void fault_set(Fault *fault, const Cart *cart, const char *message);

/* Describes a failure from the stacks of the threads involved, innermost first. A message with no
 * place in the cart gets that of the innermost call. Allocates nothing, and raises nothing. */
void fault_capture(Fault *fault, const Cart *cart, const char *message, lua_State *const threads[],
                   int thread_count);

/* Appends all of it as it is printed. */
void fault_format(const Fault *fault, Buffer *out);

/* Fills in a call from lua_getstack. Returns the cart's file that its code is in, or NULL. */
const char *fault_file_of_call(const Cart *cart, lua_State *L, lua_Debug *call);

/* Appends the name of the function of a call from lua_getstack. */
void fault_name_function(lua_State *L, lua_Debug *call, Note *note);
