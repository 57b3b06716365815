/* A cart's files as one run of bytes, not compressed: its name, its main file's name, then each
 * file's name and contents, all as strings of base/wire.h. Whatever holds one gives it a version
 * and a checksum. */
#pragma once

#include "base/limits.h"
#include "formats/cart_files.h"

/* The most that a cart within its limits can take. */
#define MAX_ARCHIVE_BYTES \
    (2 * (MAX_CART_BYTES + (size_t)(MAX_CART_FILES + 1) * (MAX_CART_PATH + 8)))

typedef struct {
    char name[MAX_CART_PATH + 1], main[MAX_CART_PATH + 1]; /* as in Cart */
    CartFiles files;
} Archive;

void archive_encode(const Archive *archive, Buffer *out);

/* On success, release the files with cart_files_free. The error does not name the holder. */
bool archive_decode(Bytes bytes, Archive *archive, Error *error);

/* Renames its main file to main.lua, as a folder must have it. */
bool archive_name_main(Archive *archive, Error *error);
