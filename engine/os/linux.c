/* What Linux has beyond POSIX: the program's own path, and news of changes in folders. */
#include "os/os.h"

#include "base/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    EVENTS_WHOLE = IN_CLOSE_WRITE | IN_MOVED_TO | IN_ATTRIB,
    EVENTS = EVENTS_WHOLE | IN_MODIFY | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVE_SELF,
};

struct OsWatch {
    int inotify;
    alignas(struct inotify_event) char events[4096];
    ssize_t at, size;
};

char *os_program_path(void) {
    char *path = os_real_path("/proc/self/exe");
    const char *started_as = (const char *)getauxval(AT_EXECFN);
    if (!path && started_as) path = os_real_path(started_as);
    return path ? path : memory_copy_text("cairn");
}

OsWatch *os_watch_open(void) {
    OsWatch watch = {.inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
    return watch.inotify < 0 ? NULL : memory_copy(&watch, sizeof watch);
}

void os_watch_close(OsWatch *watch) {
    if (watch) close(watch->inotify);
    free(watch);
}

bool os_watch_add(OsWatch *watch, const char *folder) {
    return watch && inotify_add_watch(watch->inotify, folder, EVENTS) >= 0;
}

bool os_watch_next(OsWatch *watch, OsChange *change) {
    if (!watch) return false;
    if (watch->at >= watch->size) {
        watch->at = 0;
        watch->size = read(watch->inotify, watch->events, sizeof watch->events);
        if (watch->size <= 0) return false;
    }
    const struct inotify_event *event = (const void *)(watch->events + watch->at);
    watch->at += (ssize_t)(sizeof *event + event->len);
    *change = (OsChange){event->len ? event->name : NULL, event->mask & IN_ISDIR,
                         event->mask & EVENTS_WHOLE};
    return true;
}
