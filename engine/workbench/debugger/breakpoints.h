/* The breakpoints that a user has set. Their lines are lines of a text that is kept with them, and
 * are found again in whichever version of the file is running: a later one, or one in the past. */
#pragma once

#include "cart/cart.h"

enum { MAX_BREAKPOINTS = 1000 };

typedef struct {
    int id;
    int line;
    char *condition;  /* an expression that must hold, or NULL */
    char *message;    /* to print in place of stopping, with each {expression} filled in; or NULL */
    int running_line; /* see breakpoints_place; 0 if that version does not have it */
} Breakpoint;

typedef struct {
    char *name;
    Buffer text;
    Breakpoint *items;
    int count;
    const CartFile *running; /* NULL if that version has no such file */
} BreakpointFile;

/* Starts as {0}. */
typedef struct {
    BreakpointFile *files;
    int file_count;
    int count; /* in all files */
    int last_id;
    Cart *placed_in;
} Breakpoints;

void breakpoints_free(Breakpoints *all);

/* NULL if it has never had any. */
BreakpointFile *breakpoints_find(const Breakpoints *all, const char *name);

/* Makes this the file's text. Its breakpoints follow their lines, and two that meet become one. The
 * result is good until another file is added. */
BreakpointFile *breakpoints_follow(Breakpoints *all, const char *name, Bytes text);

void breakpoints_rename(Breakpoints *all, BreakpointFile *file, const char *name);

/* Sets one at the line_with_code, in place of any that is there. An empty `condition` or `message`
 * is as NULL. NULL on failure. */
const Breakpoint *breakpoints_add(Breakpoints *all, BreakpointFile *file, int line,
                                  const char *condition, const char *message, Error *error);

/* Line 0 removes all of the file's. */
void breakpoints_remove(Breakpoints *all, BreakpointFile *file, int line);

/* Finds their lines in the version of the cart that is about to run. */
void breakpoints_place(Breakpoints *all, const Cart *cart);

/* The one at a line of that cart, or NULL. */
const Breakpoint *breakpoints_at(const Breakpoints *all, const CartFile *running, int line);
