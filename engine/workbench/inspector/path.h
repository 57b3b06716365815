/* Following an expression such as `ships[2].pos.x` through the game between frames, with none of
 * Lua run and nothing changed. Beside names, fields, plain keys and `#` it may have `__object` and
 * `__metatable`, as in the debugger, and `__local("file.lua", "name")`, for a top-level local that
 * another name hides. */
#pragma once

#include "workbench/inspector/top_names.h"

enum { MAX_HEIRS = 16 }; /* tables that are looked in by way of __index */

/* A value, and where it is kept: in `local`, or in `field.table`, or with neither in no place that
 * can be written. */
typedef struct {
    Field field;
    const TopName *local;
} Slot;

typedef enum {
    PATH_FOLLOWED,
    PATH_BROKEN,  /* it goes into something that has no fields, as `error` tells */
    PATH_UNPLAIN, /* only running it would tell */
} PathOutcome;

PathOutcome path_follow(const TopNames *names, Bytes path, Slot *slot, Error *error);
