#include "storage/save_place.h"

#include "base/hash.h"
#include "base/memory.h"
#include "os/os.h"
#include "storage/atomic.h"
#include "storage/save_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static char *owner_path(const char *save_path) {
    return memory_format("%s.owner", save_path);
}

static bool is_anothers(const CartSource *source, const char *save_path) {
    char *path = owner_path(save_path);
    Buffer owner = {0};
    Error error;
    bool anothers = file_read(path, MAX_PATH_BYTES, &owner, &error) &&
                    strcmp(buffer_text(&owner), source->path) != 0 &&
                    os_exists(buffer_text(&owner));
    buffer_free(&owner);
    free(path);
    return anothers;
}

static char *path_beside_place(const CartSource *source) {
    char *name = memory_format("saves%s/save", source->path), *path = path_data(name);
    free(name);
    return path;
}

char *save_place_find(const CartSource *source, const char *id, bool has_id) {
    if (OS_IS_PAGE) return path_beside_place(source);
    char *shared = save_file_path(id);
    if (!shared || has_id || source->kind == SOURCE_PACKED) return shared;

    uint64_t place = hash_bytes(HASH_START, source->path, strlen(source->path));
    char *own_id = memory_format("%s-%016" PRIx64, id, place), *own = save_file_path(own_id);
    bool use_own = os_exists(own) || is_anothers(source, shared);
    free(own_id);
    free(use_own ? shared : own);
    return use_own ? own : shared;
}

void save_place_claim(const CartSource *source, const char *path) {
    if (OS_IS_PAGE || source->kind == SOURCE_PACKED) return;
    char *owner = owner_path(path);
    Error ignored; /* the save itself is safe; at worst a namesake shares it */
    file_write(owner, bytes_of(source->path), &ignored);
    free(owner);
}
