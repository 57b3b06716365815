#include "editors/recovery.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "os/os.h"
#include "storage/atomic.h"
#include "storage/paths.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_EDITORS = 16 /* of one cart */ };

#define LOCK_PATIENCE NS_PER_SECOND
#define LOCK_RETRY (20 * NS_PER_MS)
#define MAX_KEPT_BYTES (4 * MAX_CART_BYTES)

/* An editor that has just been killed holds its lock for a moment more. */
static FILE *take_lock(const char *path, bool patient) {
    uint64_t deadline = os_now() + (patient ? LOCK_PATIENCE : 0);
    FILE *lock;
    while (!(lock = os_lock(path)) && errno == EWOULDBLOCK && os_now() < deadline) {
        os_sleep_until(os_now() + LOCK_RETRY);
    }
    return lock;
}

/* The lock is on a file beside it, since writing replaces the file itself. */
static bool claim(Recovery *recovery, const char *stem, int number, bool must_exist) {
    char *path = memory_format("%s-%d.unsaved", stem, number);
    char *lock_path = memory_format("%s-%d.lock", stem, number);
    bool wanted = !must_exist || os_exists(path);
    FILE *lock = wanted ? take_lock(lock_path, must_exist) : NULL;
    if (lock) {
        recovery->path = path;
        recovery->lock = lock;
    } else {
        if (wanted) error_set(&recovery->trouble, "%s: %s", lock_path, strerror(errno));
        free(path);
    }
    free(lock_path);
    return lock != NULL;
}

void recovery_open(Recovery *recovery, const char *cart_path) {
    *recovery = (Recovery){0};
    char *name =
        memory_format("unsaved/%016" PRIx64, hash_bytes(HASH_START, cart_path, strlen(cart_path)));
    char *stem = path_data(name);
    if (!stem) error_set(&recovery->trouble, "there is no home folder");
    if (stem && path_make_parents(stem, &recovery->trouble)) {
        for (int i = 0; i < 2 * MAX_EDITORS; i++) {
            if (claim(recovery, stem, i % MAX_EDITORS + 1, i < MAX_EDITORS)) break;
        }
    }
    free(stem);
    free(name);
}

void recovery_close(Recovery *recovery) {
    if (recovery->path) fclose(recovery->lock);
    free(recovery->path);
    recovery->path = NULL;
}

bool recovery_read(const Recovery *recovery, Buffer *out) {
    if (!recovery->path || !os_exists(recovery->path)) return false;
    Error ignored; /* it then reads as damaged, and is set aside */
    if (!file_read(recovery->path, MAX_KEPT_BYTES, out, &ignored)) buffer_truncate(out, 0);
    return true;
}

bool recovery_write(const Recovery *recovery, Bytes data, Error *error) {
    if (!recovery->path) return error_set(error, "%s", recovery->trouble.message);
    return file_write_with_folders(recovery->path, data, error);
}

void recovery_clear(const Recovery *recovery) {
    if (recovery->path) os_remove(recovery->path);
}
