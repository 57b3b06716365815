#include "storage/saver.h"

#include "base/memory.h"
#include "os/os.h"
#include "os/terminal.h"
#include "storage/save_file.h"
#include "storage/save_place.h"

#include <stdio.h>
#include <stdlib.h>

/* Each write waits for the disk. So a cart that saves in every frame gets a burst of writes, and
 * then one of its newest save in each interval. */
enum { SAVE_BURST = 30 };
#define SAVE_INTERVAL (250 * NS_PER_MS)

void saver_write(Saver *saver) {
    if (saver->unwritten.size == 0) return;
    Error error;
    bool written = save_file_write(saver->path, buffer_bytes(&saver->unwritten), &error);
    buffer_free(&saver->unwritten);
    if (!written && !saver->failed) terminal_report(&error);
    saver->failed = !written;
    if (written && saver->claimant) save_place_claim(saver->claimant, saver->path);
    if (written) saver->claimant = NULL;
}

bool saver_load(Saver *saver, const char *path, const CartSource *source, const CartInfo *info,
                Buffer *save, Error *error) {
    saver_write(saver);
    free(saver->path);
    saver->claimant = path || info->has_id ? NULL : source;
    saver->path = path ? memory_copy_text(path) : save_place_find(source, info->id, info->has_id);
    if (!saver->path) {
        fputs("warning: there is no home folder, so nothing will be saved\n", stderr);
        return true;
    }
    Buffer warnings = {0};
    bool read = save_file_read(saver->path, save, &warnings, error);
    terminal_write(stderr, buffer_bytes(&warnings));
    buffer_free(&warnings);
    return read;
}

void saver_write_if_due(Saver *saver) {
    if (saver->unwritten.size == 0) return;
    uint64_t now = os_now();
    if (saver->paid_until > now + SAVE_BURST * SAVE_INTERVAL) return;
    saver->paid_until = (saver->paid_until > now ? saver->paid_until : now) + SAVE_INTERVAL;
    saver_write(saver);
}

void saver_store(Saver *saver, Bytes save) {
    if (!saver->path) return;
    buffer_set(&saver->unwritten, save);
    saver_write_if_due(saver);
}

void saver_free(Saver *saver) {
    free(saver->path);
    buffer_free(&saver->unwritten);
}
