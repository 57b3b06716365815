/* What was slow to work out from a cart's files, in a form that can be kept for its next run: its
 * compiled code and sounds, its decoded images and its hash. Each value is found by a hash of all
 * that it was made from, so an edit can only make one go unused. storage/cart_cache.h keeps a memo
 * on disk. */
#pragma once

#include "formats/cart_files.h"

/* NULL stands for one that is empty and has no room. */
typedef struct Memo Memo;

/* Takes over the result of os_file_pages, which may have no data. The memo starts empty unless
 * memo_write wrote the file, under this heading. */
Memo *memo_create(Bytes file, Bytes heading);
void memo_destroy(Memo *memo);

uint64_t memo_key(const CartFile *file);

/* The value lasts as long as the memo, and is aligned for any number. It has no data if there is
 * none. A frame may call it. */
Bytes memo_find(const Memo *memo, uint64_t key);

/* The same, and marks the value as worth keeping. */
Bytes memo_use(Memo *memo, uint64_t key);

/* A memo holds a few megabytes, and ignores what would not fit. */
bool memo_has_room(const Memo *memo, size_t size);
void memo_add(Memo *memo, uint64_t key, Bytes value);

/* Whether it has gained a value, or has one that went unused. */
bool memo_has_changed(const Memo *memo);

/* A file of the values that were used or added. They are good only for the same program, which the
 * heading must name. */
Buffer memo_write(const Memo *memo, Bytes heading);
