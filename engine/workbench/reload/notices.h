/* What edits could not reach. The notices are kept in the game's own memory, so that each stays for
 * as long as it is true: through later edits, and when the game is rewound.
 *
 * A notice about an object lasts while the game holds that, or for a coroutine while that is in old
 * code. Any other has a Change, and lasts until later changes lead back to where the first began.
 */
#pragma once

#include "base/note.h"
#include "workbench/reload/edit.h"

enum { MAX_NOTICE_FILE = 256, MAX_NOTICE_TEXT = 256 };

typedef struct {
    const char *file;
    int line;
} CodePlace;

/* Hashes of something before and after. */
typedef struct {
    uint64_t from, to;
} Change;

typedef struct {
    char file[MAX_NOTICE_FILE], text[MAX_NOTICE_TEXT];
    int line;
    Change change;
    bool has_subjects;
    bool fresh; /* this reload gave it */
} Notice;

typedef struct {
    GCObject *object;
    size_t notice;
} Subject;

/* The notices during a reload. */
typedef struct {
    Scratch *scratch;
    LIST(Notice) all;
    LIST(Subject) subjects;
} Notices;

/* Takes them from the game, but for those whose subjects are gone. */
Notices notices_load(Scratch *scratch, lua_State *L, const Heap *live);

/* Moves their lines to where the edit has put that code. */
void notices_follow_edit(Notices *notices, const Edit *edit);

/* A change that goes on from an earlier notice's is joined to that. */
void notices_add(Notices *notices, CodePlace place, Change change, const char *format, ...)
    PRINTF_LIKE(4, 5);
void notices_add_about(Notices *notices, CodePlace place, GCObject *subject, const char *format,
                       ...) PRINTF_LIKE(4, 5);

/* Puts them in the game. Those whose subjects are not in `held` are dropped. Appends a line for
 * each that is fresh. */
void notices_store(Notices *notices, lua_State *L, const Heap *held, Buffer *fresh);

/* Appends a line for each that the game has now. It changes nothing in the game. */
void notices_format(lua_State *L, Buffer *out);
