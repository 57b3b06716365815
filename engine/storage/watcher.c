/* Editors save in many ways: in place, by rename, by deleting and writing again. So events only say
 * when to look. The whole cart is then read and compared with the last. Where the system has
 * none, or the folder itself has gone, that happens on a timer instead. */
#include "storage/watcher.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "os/os.h"
#include "storage/paths.h"

#include <stdlib.h>
#include <string.h>

/* How long to wait for more events after a file is complete, and after one is begun or removed. */
#define SETTLE_WHOLE (2 * NS_PER_MS)
#define SETTLE_PARTIAL (250 * NS_PER_MS)
#define MAX_WAIT (1000 * NS_PER_MS)
#define BLIND_INTERVAL (250 * NS_PER_MS)

struct Watcher {
    CartSource source;
    OsWatch *news;
    bool blind;
    bool waiting;
    uint64_t first_event, look_at;
    Cart *last;    /* the last that was read */
    Error failure; /* why the last look failed; empty if it did not */
};

static bool watch_folder(const Watcher *watcher, const char *path, bool deep, int *budget) {
    if (--*budget < 0 || !os_watch_add(watcher->news, path)) return false;
    Names names = {0};
    if (deep) path_list(path, &names);
    bool watched = true;
    for (size_t i = 0; i < names.count; i++) {
        char *inner = memory_format("%s/%s", path, names.items[i]);
        if (os_link_status(inner).kind == OS_FOLDER &&
            !selection_ignores(inner, true, (Bytes){0})) {
            watched = watch_folder(watcher, inner, true, budget) && watched;
        }
        free(inner);
    }
    names_free(&names);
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
    uint64_t now = os_now();
    if (!watcher->waiting) watcher->first_event = now;
    watcher->waiting = true;
    uint64_t latest = watcher->first_event + MAX_WAIT;
    watcher->look_at = now + delay < latest ? now + delay : latest;
}

Watcher *watcher_create(const CartSource *source, const Cart *cart, const Error *failure) {
    Watcher *watcher = memory_alloc(1, sizeof *watcher);
    watcher->source = *source;
    watcher->news = os_watch_open();
    watcher->last = cart ? cart_retain(cart) : NULL;
    if (!cart) watcher->failure = *failure;
    look_in(watcher, 0); /* for a save that came before the watching began */
    return watcher;
}

void watcher_destroy(Watcher *watcher) {
    if (!watcher) return;
    os_watch_close(watcher->news);
    cart_release(watcher->last);
    free(watcher);
}

static bool concerns_cart(const Watcher *watcher, const OsChange *event) {
    if (!event->name) return true;
    if (watcher->source.kind != SOURCE_FOLDER) {
        return strcmp(event->name, path_leaf(watcher->source.path)) == 0;
    }
    bool is_folder = event->is_folder;
    if (strcmp(event->name, ".cairnignore") == 0) return true;
    if (selection_ignores(event->name, is_folder, (Bytes){0})) return false;
    /* Only the leaf's name is known, so this also lets in a few files that turn out not to count.
     */
    return is_folder || cart_role(event->name) != ROLE_NONE ||
           text_ends_with(event->name, ".sound") || text_ends_with(event->name, ".music");
}

static void read_events(Watcher *watcher) {
    for (OsChange event; os_watch_next(watcher->news, &event);) {
        if (!concerns_cart(watcher, &event)) continue;
        look_in(watcher, event.whole ? SETTLE_WHOLE : SETTLE_PARTIAL);
    }
}

bool watcher_due(Watcher *watcher) {
    read_events(watcher);
    /* So short a wait is cheaper than coming back a frame later. */
    if (watcher->waiting && watcher->look_at <= os_now() + SETTLE_WHOLE) {
        os_sleep_until(watcher->look_at);
        read_events(watcher);
    }
    if (!watcher->waiting || os_now() < watcher->look_at) return false;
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
