/* Editors save in many ways: in place, by rename, by deleting and writing again. So events only say
 * when to look. The whole cart is then read and compared with the last. A save from the other side
 * of a network or a virtual machine gives no event, so the files' sizes and dates are polled too.
 */
#include "storage/watcher.h"

#include "base/hash.h"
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
#define POLL_INTERVAL (250 * NS_PER_MS)

enum { POLL_SHARE = 100 }; /* polling takes at most 1/this of the time, however slow the disk */

struct Watcher {
    CartSource source;
    OsWatch *news;
    uint64_t stamp, poll_at; /* a hash of the sizes and dates at the last look */
    bool waiting;
    uint64_t first_event, look_at;
    bool has_data; /* so that a file of any name may count */
    Cart *last;    /* the last that was read */
    Error failure; /* why the last look failed; empty if it did not */
};

static bool is_cart_file(const char *name, bool is_folder, bool may_be_data) {
    if (strcmp(name, IGNORE_FILE) == 0) return true;
    if (selection_ignores(name, is_folder, (Bytes){0})) return false;
    /* Only the leaf's name is known, so this also lets in a few files that turn out not to count.
     */
    return is_folder || may_be_data || cart_role(name) != ROLE_NONE ||
           cart_name_means(bytes_of(name), name, SOUND_ENDINGS);
}

typedef struct {
    OsWatch *news; /* to add each folder to; or NULL */
    int budget;
    uint64_t stamp;
    const char *root;
    bool has_data;
} Survey;

static void survey_file(Survey *survey, const char *path) {
    OsStatus status = os_status(path);
    survey->stamp = hash_number(hash_number(survey->stamp, status.size), status.modified);
    survey->stamp = hash_bytes(survey->stamp, path, strlen(path));
}

static void survey_folder(Survey *survey, const char *path) {
    os_watch_add(survey->news, path);
    Names names;
    path_list(path, &names);
    for (size_t i = 0; i < names.count && --survey->budget > 0; i++) {
        char *inner = memory_format("%s/%s", path, names.items[i]);
        bool is_folder = os_link_status(inner).kind == OS_FOLDER;
        bool is_data = cart_is_data(inner + strlen(survey->root) + 1);
        survey->has_data |= is_data;
        if (is_cart_file(names.items[i], is_folder, is_data))
            (is_folder ? survey_folder : survey_file)(survey, inner);
        free(inner);
    }
    names_free(&names);
}

static uint64_t take_stamp(Watcher *watcher, OsWatch *news) {
    uint64_t began = os_now();
    Survey survey = {news, 4 * MAX_CART_FILES, HASH_START, watcher->source.path};
    if (watcher->source.kind == SOURCE_FOLDER) {
        survey_folder(&survey, watcher->source.path);
    } else {
        char *parent = path_parent(watcher->source.path);
        os_watch_add(news, parent);
        survey_file(&survey, watcher->source.path);
        free(parent);
    }
    watcher->has_data = survey.has_data;
    uint64_t rest = (os_now() - began) * POLL_SHARE;
    watcher->poll_at = began + (rest > POLL_INTERVAL ? rest : POLL_INTERVAL);
    return survey.stamp;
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
    return is_cart_file(event->name, event->is_folder, watcher->has_data);
}

static void read_events(Watcher *watcher) {
    for (OsChange event; os_watch_next(watcher->news, &event);) {
        if (!concerns_cart(watcher, &event)) continue;
        look_in(watcher, event.whole ? SETTLE_WHOLE : SETTLE_PARTIAL);
    }
}

bool watcher_due(Watcher *watcher) {
    read_events(watcher);
    bool may_miss_news = !OS_IS_PAGE;
    if (may_miss_news && !watcher->waiting && os_now() >= watcher->poll_at &&
        take_stamp(watcher, NULL) != watcher->stamp)
        look_in(watcher, SETTLE_PARTIAL);
    /* So short a wait is cheaper than coming back a frame later. */
    if (watcher->waiting && watcher->look_at <= os_now() + SETTLE_WHOLE) {
        os_sleep_until(watcher->look_at);
        read_events(watcher);
    }
    if (!watcher->waiting || os_now() < watcher->look_at) return false;
    watcher->waiting = false;
    watcher->stamp = take_stamp(watcher, watcher->news);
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
