/* What was slow to work out from a cart's files, in a form that can be kept for its next run: its
 * compiled code and its decoded images. Each value is found by a hash of all that it was made from,
 * so an edit can only make one go unused. storage/cart_cache.h keeps a memo on disk. */
#pragma once

#include "formats/cart_files.h"

/* Starts as {0}. */
typedef struct {
    Buffer values;
    Buffer entries; /* where in `values` each is */
    bool grew;
} Memo;

uint64_t memo_key(const CartFile *file);

/* The value lasts until the next memo_add. It has no data if there is none. A frame may call it. */
Bytes memo_find(const Memo *memo, uint64_t key);

/* The same, and marks the value as worth keeping. */
Bytes memo_use(Memo *memo, uint64_t key);

/* A memo holds a few megabytes, and ignores what would not fit. */
bool memo_has_room(const Memo *memo, size_t size);
void memo_add(Memo *memo, uint64_t key, Bytes value);

/* Appends the values that were used or added. They are good only for the same program. */
void memo_write(const Memo *memo, Buffer *out);

/* Takes over a buffer in which memo_write began at `start`. If that is damaged, the memo is empty.
 */
Memo memo_read(Buffer *written, size_t start);

void memo_free(Memo *memo);
