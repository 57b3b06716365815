/* Finding the last change to a variable, a table's field or a pixel.
 *
 * It follows the thing itself and not the words that named it, so `enemy.x` means that one table's
 * field, whatever the table was called where it changed. A quick sweep, which looks at each line,
 * finds the frame. A precise one, which also looks at each call and return, then finds who it was.
 */
#pragma once

#include "workbench/debugger/expression.h"
#include "workbench/debugger/search.h"

typedef enum { WATCH_FIELD, WATCH_LOCAL, WATCH_UPVALUE, WATCH_PIXEL } WatchKind;

/* An object, which is looked for again in each stretch, and may be made only in the course of it.
 */
typedef struct {
    ObjectId id;
    GCObject *object;
} Sought;

/* Tells values apart, also between two runs of a frame. */
typedef struct {
    int type;
    uint64_t bits;
} Fingerprint;

/* Starts as {0}. */
typedef struct {
    /* What is watched. */
    Moment origin; /* from which it looks back; the caller sets this */
    Buffer title;  /* what the user asked for */
    Sought holder; /* the table, the local's thread, or a function that has the upvalue */
    Buffer name;   /* of the variable; or the key, if that is a string */
    TValue key;
    Sought key_object;
    Buffer file; /* whose top level declares the upvalue; else empty */
    WatchKind kind;
    int depth, slot, line_defined; /* of a local */
    int x, y;

    /* The stretch under way. */
    UpVal *cell;
    TValue value;
    Fingerprint now, at_start, later; /* the last is how the stretch after this one began */
    Buffer described;                 /* `value`, in a precise sweep */
    unsigned serial;                  /* Lua's next serial number when it last looked */
    uint8_t color;
    bool precise, ready, has_later;
    bool marked; /* the pixel: see check_pixel */

    /* The last change in it. */
    bool found, has_culprit;
    bool was_absent; /* the variable or the table is new there */
    Moment at;       /* the change came just before it */
    CallLevel culprit;
    Buffer before, after;
} Watch;

void watch_free(Watch *watch);

/* In the middle of a traced frame. `call` may be NULL. */
bool watch_begin(Watch *watch, Trace *trace, const Call *call, Bytes code, Error *error);
void watch_begin_pixel(Watch *watch, int x, int y);

Looker watch_looker(Watch *watch, bool precise);

/* Call it after each stretch. Returns whether the next one began with another value than this one
 * ended with, which only an edit or the prompt can bring about. */
bool watch_end_stretch(Watch *watch);

/* What happened at the change that a precise sweep has found. */
void watch_tell(const Watch *watch, Error *note);
