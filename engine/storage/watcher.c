/* Editors save in many ways: in place, by rename, by deleting and writing again. So events only say
 * when to look. The whole cart is then read and compared with the last. Where inotify cannot be
 * had, or the folder itself has gone, that happens on a timer instead. */
#include "storage/watcher.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "os/clock.h"
#include "storage/paths.h"

#include <dirent.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

/* How long to wait for more events after a file is complete, and after one is begun or removed. */
#define SETTLE_WHOLE (2 * NS_PER_MS)
#define SETTLE_PARTIAL (250 * NS_PER_MS)
#define MAX_WAIT (1000 * NS_PER_MS)
#define BLIND_INTERVAL (250 * NS_PER_MS)

enum {
    EVENTS_WHOLE = IN_CLOSE_WRITE | IN_MOVED_TO | IN_ATTRIB,
    EVENTS = EVENTS_WHOLE | IN_MODIFY | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVE_SELF,
};

struct Watcher {
    CartSource source;
    int inotify;
    bool blind;
    bool waiting;
    uint64_t first_event, look_at;
    Cart *last;    /* the last that was read */
    Error failure; /* why the last look failed; empty if it did not */
};

static bool watch_folder(const Watcher *watcher, const char *path, bool deep, int *budget) {
    if (--*budget < 0 || inotify_add_watch(watcher->inotify, path, EVENTS) < 0) return false;
    DIR *folder = deep ? opendir(path) : NULL;
    bool watched = true;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (entry->d_type != DT_DIR || selection_ignores(entry->d_name, true, (Bytes){0})) continue;
        char *inner = memory_format("%s/%s", path, entry->d_name);
        watched = watch_folder(watcher, inner, true, budget) && watched;
        free(inner);
    }
    if (folder) closedir(folder);
    return watched;
}

static void watch_all(Watcher *watcher) {
    bool is_folder = watcher->source.kind == SOURCE_FOLDER;
    char *parent = path_parent(watcher->source.path);
    int budget = MAX_CART_FILES;
    watcher->blind =
        !watch_folder(watcher, is_folder ? watcher->source.path : parent, is_folder, &budget);
    free(parent);
}

static void look_in(Watcher *watcher, uint64_t delay) {
    uint64_t now = clock_now();
    if (!watcher->waiting) watcher->first_event = now;
    watcher->waiting = true;
    uint64_t latest = watcher->first_event + MAX_WAIT;
    watcher->look_at = now + delay < latest ? now + delay : latest;
}

Watcher *watcher_create(const CartSource *source, const Cart *cart, const Error *failure) {
    Watcher *watcher = memory_alloc(1, sizeof *watcher);
    watcher->source = *source;
    watcher->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    watcher->last = cart ? cart_retain(cart) : NULL;
    if (!cart) watcher->failure = *failure;
    look_in(watcher, 0); /* for a save that came before the watching began */
    return watcher;
}

void watcher_destroy(Watcher *watcher) {
    if (!watcher) return;
    if (watcher->inotify >= 0) close(watcher->inotify);
    cart_release(watcher->last);
    free(watcher);
}

static bool concerns_cart(const Watcher *watcher, const struct inotify_event *event) {
    if (event->len == 0) return true;
    if (watcher->source.kind != SOURCE_FOLDER) {
        return strcmp(event->name, path_leaf(watcher->source.path)) == 0;
    }
    bool is_folder = event->mask & IN_ISDIR;
    if (strcmp(event->name, ".cairnignore") == 0) return true;
    if (selection_ignores(event->name, is_folder, (Bytes){0})) return false;
    /* Only the leaf's name is known, so this also lets in a few files that turn out not to count.
     */
    return is_folder || cart_role(event->name) != ROLE_NONE ||
           text_ends_with(event->name, ".sound") || text_ends_with(event->name, ".music");
}

static void read_events(Watcher *watcher) {
    alignas(struct inotify_event) char events[4096];
    for (ssize_t size; (size = read(watcher->inotify, events, sizeof events)) > 0;) {
        const struct inotify_event *event;
        for (ssize_t at = 0; at < size; at += (ssize_t)(sizeof *event + event->len)) {
            event = (const struct inotify_event *)(events + at);
            if (!concerns_cart(watcher, event)) continue;
            look_in(watcher, event->mask & EVENTS_WHOLE ? SETTLE_WHOLE : SETTLE_PARTIAL);
        }
    }
}

bool watcher_due(Watcher *watcher) {
    read_events(watcher);
    /* So short a wait is cheaper than coming back a frame later. */
    if (watcher->waiting && watcher->look_at <= clock_now() + SETTLE_WHOLE) {
        clock_sleep_until(watcher->look_at);
        read_events(watcher);
    }
    if (!watcher->waiting || clock_now() < watcher->look_at) return false;
    watcher->waiting = false;
    watch_all(watcher);
    if (watcher->blind) look_in(watcher, BLIND_INTERVAL);
    return true;
}

bool watcher_poll(void *user, Cart **cart, Error *error) {
    Watcher *watcher = user;
    if (!watcher_due(watcher)) return false;
    *cart = cart_read(&watcher->source, watcher->last, error);
    if (!*cart) {
        bool news = strcmp(error->message, watcher->failure.message) != 0;
        watcher->failure = *error;
        return news;
    }
    if (!watcher->failure.message[0] && cart_files_equal(&(*cart)->files, &watcher->last->files)) {
        cart_release(*cart);
        return false;
    }
    watcher->failure.message[0] = '\0';
    cart_hold(&watcher->last, *cart);
    return true;
}
