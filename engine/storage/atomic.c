#include "storage/atomic.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "storage/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_STEP = 16384, MAX_LINKS = 40, MAX_TEMPORARY_TRIES = 1000 };

bool file_read(const char *path, size_t limit, Buffer *out, Error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return error_set(error, "%s: %s", path, strerror(errno));
    buffer_truncate(out, 0);
    int failure = 0;
    for (ssize_t got = -1; got != 0 && !failure && out->size <= limit;) {
        size_t size = out->size;
        got = read(descriptor, buffer_extend(out, READ_STEP), READ_STEP);
        if (got < 0 && errno != EINTR) failure = errno;
        buffer_truncate(out, size + (got > 0 ? (size_t)got : 0));
    }
    close(descriptor);
    if (failure) return error_set(error, "%s: %s", path, strerror(failure));
    if (out->size <= limit) return true;
    return error_set(error, "%s: the file is over the limit of %zu %s", path,
                     limit >= MIB ? limit / MIB : limit, limit >= MIB ? "MiB" : "bytes");
}

Bytes file_read_start(const char *path, uint8_t *storage, size_t capacity) {
    FILE *file = fopen(path, "rbe");
    if (!file) return (Bytes){0};
    size_t size = fread(storage, 1, capacity, file);
    fclose(file);
    return (Bytes){storage, size};
}

static bool cannot_write(const char *path, int failure, Error *error) {
    return error_set(error, "%s: cannot write: %s", path, strerror(failure));
}

/* A file that the process already has open, whatever it is: renaming over it would leave the
 * shell's redirection pointing at the old one. */
static bool names_descriptor(const char *path) {
    return text_starts_with(path, "/proc/") || text_starts_with(path, "/dev/fd/");
}

/* The name to rename onto, which need not exist; NULL if the path must be written directly. */
static char *find_target(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 ? !S_ISREG(status.st_mode) : errno != ENOENT) return NULL;
    char *target = memory_copy_text(path);
    for (int links = 0; links < MAX_LINKS && *target && !names_descriptor(target); links++) {
        char link[PATH_MAX];
        ssize_t size = readlink(target, link, sizeof link - 1);
        if (size < 0) return target;
        link[size] = '\0';
        char *parent = path_parent(target);
        free(target);
        target = *link == '/' ? memory_copy_text(link) : memory_format("%s/%s", parent, link);
        free(parent);
    }
    free(target);
    return NULL;
}

/* Its name starts with a dot, so that a cart's folder never takes it for one of its files. */
static int open_temporary(AtomicFile *file) {
    struct stat old;
    bool replaces = stat(file->target, &old) == 0;
    if (replaces && access(file->target, W_OK) != 0) return -1;
    char *parent = path_parent(file->target);
    int descriptor = -1, failure = EEXIST;
    for (int try = 0; failure == EEXIST && try < MAX_TEMPORARY_TRIES; try++) {
        char *name = memory_format("%s/.cairn-%ld-%d.tmp", parent, (long)getpid(), try);
        descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
        failure = descriptor < 0 ? errno : 0;
        if (descriptor >= 0) {
            file->temporary = name;
        } else {
            free(name);
        }
    }
    free(parent);
    /* A file system with no modes refuses this, and loses nothing by it. */
    if (descriptor >= 0 && replaces) (void)fchmod(descriptor, old.st_mode & ACCESSPERMS);
    errno = failure;
    return descriptor;
}

bool atomic_open(AtomicFile *file, const char *path, Error *error) {
    *file = (AtomicFile){.path = memory_copy_text(path), .target = find_target(path)};
    int descriptor =
        file->target ? open_temporary(file) : open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    file->stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (file->stream) return true;
    cannot_write(path, errno, error);
    if (descriptor >= 0) close(descriptor);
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
    struct stat status;
    if (!file->temporary || fstat(fileno(file->stream), &status) != 0) return;
    mode_t readers = status.st_mode & (S_IRUSR | S_IRGRP | S_IROTH);
    (void)fchmod(fileno(file->stream), (status.st_mode & ACCESSPERMS) | readers >> 2);
}

bool atomic_commit(AtomicFile *file, Error *error) {
    note_failure(file, fflush(file->stream) != 0);
    /* The bytes must reach the disk before the name does, or a power cut leaves an empty file. */
    if (file->temporary) note_failure(file, fsync(fileno(file->stream)) != 0 && errno != EINVAL);
    note_failure(file, fclose(file->stream) != 0);
    file->stream = NULL;
    if (file->temporary && !file->failure) {
        note_failure(file, rename(file->temporary, file->target) != 0);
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
    if (file->temporary) unlink(file->temporary);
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

bool file_check_writable(const char *path, Error *error) {
    struct stat status;
    /* Opening and closing a pipe would tell its reader that the file is over. */
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)) {
        return access(path, W_OK) == 0 || cannot_write(path, errno, error);
    }
    AtomicFile file;
    if (!atomic_open(&file, path, error)) return false;
    atomic_abandon(&file);
    return true;
}

char *file_set_aside(const char *path, Error *error) {
    char *aside = memory_format("%s.damaged", path);
    struct stat status;
    for (int number = 2; lstat(aside, &status) == 0; number++) {
        free(aside);
        aside = memory_format("%s.damaged-%d", path, number);
    }
    if (rename(path, aside) == 0) return aside;
    error_set(error, "%s: it is damaged, and cannot be set aside: %s", path, strerror(errno));
    free(aside);
    return NULL;
}
