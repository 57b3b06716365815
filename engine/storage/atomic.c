#include "storage/atomic.h"

#include "base/limits.h"
#include "base/memory.h"
#include "storage/paths.h"
#include "storage/temporary.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { READ_STEP = 16384 };

static bool too_large(const char *path, size_t limit, Error *error) {
    return error_set(error, "%s: the file is over the limit of %zu %s", path,
                     limit >= MIB ? limit / MIB : limit, limit >= MIB ? "MiB" : "bytes");
}

bool file_read(const char *path, size_t limit, Buffer *out, Error *error) {
    return file_read_known(path, os_status(path), limit, out, error);
}

/* The size is checked again after reading, since a pipe has none and a file may grow. */
bool file_read_known(const char *path, OsStatus status, size_t limit, Buffer *out, Error *error) {
    if (status.kind == OS_FILE && status.size > limit) return too_large(path, limit, error);
    FILE *file = os_open(path, OS_READ);
    if (!file) return error_set(error, "%s: %s", path, strerror(errno));
    setvbuf(file, NULL, _IONBF, 0);
    buffer_truncate(out, 0);
    size_t step = status.kind == OS_FILE ? (size_t)status.size + 1 : READ_STEP;
    for (; !feof(file) && !ferror(file) && out->size <= limit; step = READ_STEP) {
        size_t got = fread(buffer_extend(out, step), 1, step, file);
        buffer_truncate(out, out->size - step + got);
    }
    int failure = ferror(file) ? errno : 0;
    fclose(file);
    if (failure) return error_set(error, "%s: %s", path, strerror(failure));
    return out->size <= limit || too_large(path, limit, error);
}

Bytes file_read_start(const char *path, uint8_t *storage, size_t capacity) {
    FILE *file = os_open(path, OS_READ);
    if (!file) return (Bytes){0};
    size_t size = fread(storage, 1, capacity, file);
    fclose(file);
    return (Bytes){storage, size};
}

static bool cannot_write(const char *path, int failure, Error *error) {
    return error_set(error, "%s: cannot write: %s", path, strerror(failure));
}

static bool create(void *stream, const char *path) {
    return (*(FILE **)stream = os_open(path, OS_CREATE));
}

static FILE *open_temporary(AtomicFile *file) {
    if (os_exists(file->target) && !os_may_write(file->target)) return NULL;
    char *parent = path_parent(file->target);
    FILE *stream = NULL;
    file->temporary = temporary_make(parent, create, &stream);
    int failure = errno;
    if (stream) os_copy_mode(stream, file->target);
    free(parent);
    errno = failure;
    return stream;
}

bool atomic_open(AtomicFile *file, const char *path, Error *error) {
    *file = (AtomicFile){.path = memory_copy_text(path), .target = os_replaceable_path(path)};
    file->stream = file->target ? open_temporary(file) : os_open(path, OS_APPEND);
    if (file->stream) return true;
    cannot_write(path, errno, error);
    atomic_abandon(file);
    return false;
}

static void note_failure(AtomicFile *file, bool failed) {
    if (failed && !file->failure) file->failure = errno ? errno : EIO;
}

void atomic_write(AtomicFile *file, const void *data, size_t size) {
    if (size > 0 && !file->failure) note_failure(file, fwrite(data, size, 1, file->stream) != 1);
}

void atomic_patch(AtomicFile *file, long offset, const void *data, size_t size) {
    if (!file->temporary) return;
    note_failure(file, fseek(file->stream, offset, SEEK_SET) != 0);
    atomic_write(file, data, size);
    note_failure(file, fseek(file->stream, 0, SEEK_END) != 0);
}

void atomic_make_executable(AtomicFile *file) {
    if (file->temporary) os_make_executable(file->stream);
}

bool atomic_commit(AtomicFile *file, Error *error) {
    note_failure(file, fflush(file->stream) != 0);
    /* The bytes must reach the disk before the name does, or a power cut leaves an empty file. */
    if (file->temporary) note_failure(file, !os_sync(file->stream));
    note_failure(file, fclose(file->stream) != 0);
    file->stream = NULL;
    if (file->temporary && !file->failure) {
        note_failure(file, !os_rename(file->temporary, file->target));
    }
    bool ok = !file->failure || cannot_write(file->path, file->failure, error);
    if (ok) {
        free(file->temporary);
        file->temporary = NULL;
    }
    atomic_abandon(file);
    return ok;
}

void atomic_abandon(AtomicFile *file) {
    if (file->stream) fclose(file->stream);
    if (file->temporary) os_remove(file->temporary);
    free(file->path);
    free(file->target);
    free(file->temporary);
    *file = (AtomicFile){0};
}

bool file_write(const char *path, Bytes data, Error *error) {
    AtomicFile file;
    if (!atomic_open(&file, path, error)) return false;
    atomic_write(&file, data.data, data.size);
    return atomic_commit(&file, error);
}

bool file_write_with_folders(const char *path, Bytes data, Error *error) {
    return path_make_parents(path, error) && file_write(path, data, error);
}

bool file_check_writable(const char *path, Error *error) {
    /* Opening and closing a pipe would tell its reader that the file is over. */
    if (os_status(path).kind == OS_PIPE) {
        return os_may_write(path) || cannot_write(path, errno, error);
    }
    AtomicFile file;
    if (!atomic_open(&file, path, error)) return false;
    atomic_abandon(&file);
    return true;
}

char *file_set_aside(const char *path, Error *error) {
    char *aside = memory_format("%s.damaged", path);
    for (int number = 2; path_is_taken(aside); number++) {
        free(aside);
        aside = memory_format("%s.damaged-%d", path, number);
    }
    if (os_rename(path, aside)) return aside;
    error_set(error, "%s: it is damaged, and cannot be set aside: %s", path, strerror(errno));
    free(aside);
    return NULL;
}
