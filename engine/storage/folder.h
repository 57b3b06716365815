/* A cart as a folder. */
#pragma once

#include "storage/selection.h"

/* `root` is absolute and free of links. Links under it are followed only while they stay inside.
 * Adds to `files`, which the caller frees in any case. */
bool folder_read(const char *root, Selection selection, CartFiles *files, Error *error);

/* Before files are written to a folder. A name that Windows cannot hold is an error there.
 * Elsewhere the same words go to stderr, and the result is true. */
bool folder_check_names(const char *root, const CartFiles *files, Error *error);

/* Writes all of the files or none. The folder may exist, if it has none of their names at its top,
 * so nothing is replaced and no link in it is followed. */
bool folder_write(const char *root, const CartFiles *files, Error *error);
