/* The cart being edited, where it is stored. The editors always know its program as main.lua. */
#pragma once

#include "editors/recovery.h"
#include "storage/watcher.h"

typedef struct {
    CartSource source;
    char name[MAX_CART_PATH + 1];
    Watcher *watcher;
    Recovery recovery;
} Disk;

/* False if the files cannot be read. They need not make a valid cart. */
bool disk_open(Disk *disk, const CartSource *source, Error *error);
void disk_close(Disk *disk);

bool disk_read(const Disk *disk, Selection selection, Archive *archive, Error *error);

/* Whether a file of that name can be stored here, and not only in a copy. */
bool disk_takes(const Disk *disk, const char *name);

/* Whether edits are saved as they are made, as are those to the carts that a browser keeps. */
bool disk_saves_itself(const Disk *disk);

/* Writes a file, or with NULL removes it. It must still be as `expected`, or with NULL be absent,
 * so that nothing that the editors have not seen is ever replaced. */
bool disk_write(const Disk *disk, const char *name, const Bytes *data, const Bytes *expected,
                Error *error);

/* Writes `files` into a new folder, with the cart's notes and art sources, and edits that folder
 * from then on. Nothing there is replaced. */
bool disk_move(Disk *disk, const char *folder, CartFiles *files, Error *error);
