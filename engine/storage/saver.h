/* Keeps a running cart's save data in its file, without letting the disk slow the game.
 *
 * Of several copies of a game, only the first to write keeps its saves. It holds a lock from then
 * on, and a copy that finds the file changed since it read it never writes over that. */
#pragma once

#include "console/info.h"
#include "storage/cart_source.h"

typedef enum {
    SAVER_FINE,
    SAVER_FAILING, /* the last write failed, and will be tried again */
    SAVER_OUSTED,  /* another copy has the file, so this one writes nothing until it loads again */
} SaverState;

/* Starts as {0}, and keeps nothing until saver_load. */
typedef struct {
    /* May be set: the save that was first loaded is then copied before it is replaced. */
    bool keeps_backup;
    char *path;                 /* NULL while the save is only in memory */
    const CartSource *claimant; /* to be named as the file's owner once it is written; or NULL */
    Buffer stored, unwritten;
    bool backed_up;
    FILE *lock;
    uint64_t
        paid_until; /* rations the writes: each moves it on, and none comes while it is far ahead */
    SaverState state;
    Error trouble; /* unless it is fine */
} Saver;

/* Reads the file at `path`, or if that is NULL the cart's own, and stores there from now on.
 * Borrows `source`. */
bool saver_load(Saver *saver, const char *path, const CartSource *source, const CartInfo *info,
                Buffer *save, Error *error);
void saver_store(Saver *saver, Bytes save);
/* Each writes what was stored last, unless that has been done. New trouble is told on stderr. */
void saver_write_if_due(Saver *saver);
void saver_write(Saver *saver);
void saver_free(Saver *saver);
