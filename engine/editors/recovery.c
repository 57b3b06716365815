#include "editors/recovery.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "os/clock.h"
#include "storage/atomic.h"
#include "storage/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { MAX_EDITORS = 16 /* of one cart */ };

#define LOCK_PATIENCE NS_PER_SECOND
#define LOCK_RETRY (20 * NS_PER_MS)
#define MAX_KEPT_BYTES (4 * MAX_CART_BYTES)

/* An editor that has just been killed holds its lock for a moment more. */
static bool take_lock(int lock, bool patient) {
    uint64_t deadline = clock_now() + (patient ? LOCK_PATIENCE : 0);
    while (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (clock_now() >= deadline) return false;
        clock_sleep_until(clock_now() + LOCK_RETRY);
    }
    return true;
}

/* The lock is on a file beside it, since writing replaces the file itself. */
static bool claim(Recovery *recovery, const char *stem, int number, bool must_exist) {
    char *path = memory_format("%s-%d.unsaved", stem, number);
    char *lock_path = memory_format("%s-%d.lock", stem, number);
    bool wanted = !must_exist || access(path, F_OK) == 0;
    int lock = wanted ? open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR) : -1;
    bool claimed = lock >= 0 && take_lock(lock, must_exist);
    if (claimed) {
        recovery->path = path;
        recovery->lock = lock;
    } else {
        if (wanted) error_set(&recovery->trouble, "%s: %s", lock_path, strerror(errno));
        if (lock >= 0) close(lock);
        free(path);
    }
    free(lock_path);
    return claimed;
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
    if (recovery->path) close(recovery->lock);
    free(recovery->path);
    recovery->path = NULL;
}

bool recovery_read(const Recovery *recovery, Buffer *out) {
    if (!recovery->path || access(recovery->path, F_OK) != 0) return false;
    Error ignored; /* it then reads as damaged, and is set aside */
    if (!file_read(recovery->path, MAX_KEPT_BYTES, out, &ignored)) buffer_truncate(out, 0);
    return true;
}

bool recovery_write(const Recovery *recovery, Bytes data, Error *error) {
    if (!recovery->path) return error_set(error, "%s", recovery->trouble.message);
    return path_make_parents(recovery->path, error) && file_write(recovery->path, data, error);
}

void recovery_clear(const Recovery *recovery) {
    if (recovery->path) unlink(recovery->path);
}
