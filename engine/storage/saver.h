/* Keeps a running cart's save data in its file, without letting the disk slow the game. */
#pragma once

#include "console/info.h"
#include "storage/cart_source.h"

/* Starts as {0}, and keeps nothing until saver_load. */
typedef struct {
    char *path;                 /* NULL while the save is only in memory */
    const CartSource *claimant; /* to be named as the file's owner once it is written; or NULL */
    Buffer unwritten;
    uint64_t paid_until; /* each write moves this moment on by an interval */
    bool failed;         /* the last write did */
} Saver;

/* Reads the file at `path`, or if that is NULL the cart's own, and stores there from now on.
 * Borrows `source`. */
bool saver_load(Saver *saver, const char *path, const CartSource *source, const CartInfo *info,
                Buffer *save, Error *error);
void saver_store(Saver *saver, Bytes save);
/* Each writes what was stored last, unless that has been done. A failure is told on stderr. */
void saver_write_if_due(Saver *saver);
void saver_write(Saver *saver);
void saver_free(Saver *saver);
