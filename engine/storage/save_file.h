/* Save data on disk: a payload (formats/save_data.h) in a versioned, checksummed envelope. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* A name for a file of the cart with this id, whatever bytes the id holds: always inside `folder`,
 * and another for every id. Release it with free(). */
char *save_file_name(const char *folder, const char *id, const char *ending);

/* Its save file. NULL if there is no home folder; else release with free(). */
char *save_file_path(const char *id);

/* Replaces `payload` with a checked one, or empties it if there is no save. A damaged file is
 * renamed and counts as no save, with a line added to `warnings`. A file that cannot be read, or
 * that a newer version wrote, is an error and is left alone: do not write to that path then. */
bool save_file_read(const char *path, Buffer *payload, Buffer *warnings, Error *error);

/* The same for an onlooker, who changes nothing: false unless the file is a good save. */
bool save_file_peek(const char *path, Buffer *payload);

/* Makes the folders that lead to it, too. */
bool save_file_write(const char *path, Bytes payload, Error *error);
