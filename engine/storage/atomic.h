/* Whole files in and out. Writing goes through a temporary beside the target and a rename, so a
 * crash or a full disk leaves the old file or the new, never a part. The target keeps its mode, a
 * symbolic link is written through, and a pipe or device, such as /dev/stdout, is written directly.
 * Every error names the path. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "os/os.h"

#include <stdio.h>

/* Replaces the contents of `out`. A file of more than `limit` bytes is an error. */
bool file_read(const char *path, size_t limit, Buffer *out, Error *error);
/* The same for a caller that has just asked for the file's status. */
bool file_read_known(const char *path, OsStatus status, size_t limit, Buffer *out, Error *error);
/* As much of its start as fits in `storage`; empty if it cannot be read. */
Bytes file_read_start(const char *path, uint8_t *storage, size_t capacity);

bool file_write(const char *path, Bytes data, Error *error);

/* The same, after making the folders that lead to it. */
bool file_write_with_folders(const char *path, Bytes data, Error *error);

/* Renames a damaged file to the first free of NAME.damaged, NAME.damaged-2 and so on, so that it is
 * not written over. Returns that path, to be freed, or NULL. */
char *file_set_aside(const char *path, Error *error);

/* Whether file_write would be allowed, to ask before long work. Leaves nothing behind. */
bool file_check_writable(const char *path, Error *error);

/* A file written piece by piece. Once open, it must be committed or abandoned. */
typedef struct {
    FILE *stream;
    char *path;               /* as the user gave it */
    char *target, *temporary; /* NULL when writing directly */
    int failure;              /* the errno of the first write that failed */
} AtomicFile;

bool atomic_open(AtomicFile *file, const char *path, Error *error);

/* A failure shows at the commit. */
void atomic_write(AtomicFile *file, const void *data, size_t size);

/* Writes over bytes already written. Does nothing when writing directly. */
void atomic_patch(AtomicFile *file, long offset, const void *data, size_t size);

/* Lets whoever may read the file run it. */
void atomic_make_executable(AtomicFile *file);

bool atomic_commit(AtomicFile *file, Error *error);
void atomic_abandon(AtomicFile *file);
