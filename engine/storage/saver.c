#include "storage/saver.h"

#include "base/memory.h"
#include "os/os.h"
#include "os/terminal.h"
#include "storage/save_file.h"
#include "storage/save_place.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/* Each write waits for the disk. So a cart that saves in every frame gets a burst of writes, and
 * then one of its newest save in each interval. */
enum { SAVE_BURST = 30 };
#define SAVE_INTERVAL (250 * NS_PER_MS)

static char *beside(const Saver *saver, const char *ending) {
    return memory_format("%s.%s", saver->path, ending);
}

static void unlock(Saver *saver) {
    if (!saver->lock) return;
    char *path = beside(saver, "lock");
    fclose(saver->lock);
    os_remove(path);
    free(path);
    saver->lock = NULL;
}

/* Whether another copy of the game holds the lock, or has changed the file since it was read. On a
 * disk that has no locks, only the second can be told. */
static bool is_anothers(Saver *saver) {
    if (saver->lock || os_status(saver->path).kind > OS_FILE) return false;
    char *path = beside(saver, "lock");
    Error ignored; /* writing the save will fail, and say why */
    saver->lock = path_make_parents(path, &ignored) ? os_lock(path) : NULL;
    bool anothers = !saver->lock && errno == EWOULDBLOCK;
    free(path);
    Buffer found = {0};
    save_file_peek(saver->path, &found);
    anothers |= found.size > 0 && !bytes_equal(buffer_bytes(&found), buffer_bytes(&saver->stored));
    buffer_free(&found);
    if (anothers) unlock(saver);
    return anothers;
}

static bool back_up(Saver *saver, Error *error) {
    if (saver->backed_up || !saver->keeps_backup || saver->stored.size == 0) return true;
    char *path = beside(saver, "backup");
    bool written = save_file_write(path, buffer_bytes(&saver->stored), error);
    free(path);
    return written;
}

void saver_write(Saver *saver) {
    if (saver->unwritten.size == 0) return;
    SaverState before = saver->state;
    if (before == SAVER_OUSTED || is_anothers(saver)) {
        saver->state = SAVER_OUSTED;
        error_set(&saver->trouble, "%s: another copy of the game has saved, so this one does not",
                  saver->path);
    } else if (back_up(saver, &saver->trouble) &&
               save_file_write(saver->path, buffer_bytes(&saver->unwritten), &saver->trouble)) {
        saver->state = SAVER_FINE;
        saver->backed_up = true;
        buffer_set(&saver->stored, buffer_bytes(&saver->unwritten));
        if (saver->claimant) save_place_claim(saver->claimant, saver->path);
        saver->claimant = NULL;
    } else {
        saver->state = SAVER_FAILING;
    }
    if (saver->state != SAVER_FAILING) buffer_free(&saver->unwritten);
    if (saver->state != before && saver->state != SAVER_FINE) terminal_report(&saver->trouble);
}

bool saver_load(Saver *saver, const char *path, const CartSource *source, const CartInfo *info,
                Buffer *save, Error *error) {
    saver_write(saver);
    char *found = path ? memory_copy_text(path) : save_place_find(source, info->id, info->has_id);
    bool same = found && saver->path && strcmp(found, saver->path) == 0;
    if (same && saver->state == SAVER_FAILING) {
        buffer_set(save, buffer_bytes(&saver->unwritten));
        free(found);
        return true;
    }
    if (!same) unlock(saver);
    free(saver->path);
    buffer_free(&saver->unwritten);
    saver->backed_up &= same;
    saver->state = SAVER_FINE;
    saver->claimant = path || info->has_id ? NULL : source;
    saver->path = found;
    if (!saver->path) {
        fputs("warning: there is no home folder, so nothing will be saved\n", stderr);
        return true;
    }
    Buffer warnings = {0};
    bool read = save_file_read(saver->path, save, &warnings, error);
    buffer_set(&saver->stored, buffer_bytes(save));
    terminal_write(stderr, buffer_bytes(&warnings));
    buffer_free(&warnings);
    return read;
}

void saver_write_if_due(Saver *saver) {
    if (saver->unwritten.size == 0) return;
    uint64_t now = os_now();
    int burst = saver->state == SAVER_FINE ? SAVE_BURST : 0;
    if (saver->paid_until > now + burst * SAVE_INTERVAL) return;
    saver->paid_until = (saver->paid_until > now ? saver->paid_until : now) + SAVE_INTERVAL;
    saver_write(saver);
    if (saver->state != SAVER_FINE) saver->paid_until = now + SAVE_INTERVAL;
}

void saver_store(Saver *saver, Bytes save) {
    if (!saver->path) return;
    buffer_set(&saver->unwritten, save);
    saver_write_if_due(saver);
}

void saver_free(Saver *saver) {
    unlock(saver);
    free(saver->path);
    buffer_free(&saver->stored);
    buffer_free(&saver->unwritten);
}
