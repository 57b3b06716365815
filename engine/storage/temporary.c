#include "storage/temporary.h"

#include "base/memory.h"
#include "base/text.h"
#include "storage/paths.h"

#include <errno.h>
#include <stdlib.h>

/* The dot keeps a cart from taking it for one of its files. The process's id and a count follow.
 * Windows and Linux may share a folder but not their ids, so each keeps to names of its own. */
#define PREFIX (OS_IS_WINDOWS ? ".cairn-w" : ".cairn-")
#define ENDING ".tmp"

enum { MAX_TRIES = 1000 };

void temporary_remove(const char *path) {
    Names names = {0};
    if (os_link_status(path).kind == OS_FOLDER) path_list(path, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *inner = memory_format("%s/%s", path, names.items[i]);
        temporary_remove(inner);
        free(inner);
    }
    names_free(&names);
    os_remove(path);
}

static void remove_if_abandoned(void *folder, const char *name) {
    if (!text_starts_with(name, PREFIX)) return;
    Bytes id = bytes_of(name + strlen(PREFIX));
    id.size = strspn((const char *)id.data, "0123456789");
    const char *count = (const char *)id.data + id.size;
    int64_t process;
    if (*count != '-' || strcmp(count + 1 + strspn(count + 1, "0123456789"), ENDING) != 0) return;
    if (!text_to_integer(id, &process) || process > INT32_MAX || os_process_exists((int)process))
        return;
    char *path = memory_format("%s/%s", (const char *)folder, name);
    temporary_remove(path);
    free(path);
}

char *temporary_make(const char *folder, bool (*make)(void *user, const char *path), void *user) {
    os_list(folder, remove_if_abandoned, (void *)folder);
    int failure = EEXIST;
    for (int try = 0; failure == EEXIST && try < MAX_TRIES; try++) {
        char *path = memory_format("%s/%s%d-%d" ENDING, folder, PREFIX, os_process_id(), try);
        if (make(user, path)) return path;
        failure = errno;
        free(path);
    }
    errno = failure;
    return NULL;
}
