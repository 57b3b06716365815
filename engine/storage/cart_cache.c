#include "storage/cart_cache.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "console/build.h"
#include "script/modules.h"
#include "storage/atomic.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_KEPT = 32,
    MOST_COMPILING_MS = 500, /* outside the cart's limits; the rest waits for another run */
    MAX_FILE_BYTES = 8 * MIB,
    LEAST_WORTH_KEEPING = 32 * 1024, /* bytes, which take about a millisecond to make */
};

/* Who writes a file, and for which cart. Empty if the program cannot tell. */
static Buffer heading_for(const CartSource *source) {
    Buffer heading = {0};
    char *program = os_program_path();
    OsStatus status = program ? os_status(program) : (OsStatus){OS_ABSENT};
    if (status.kind == OS_FILE) {
        buffer_format(&heading, "%s %" PRIu64 " %" PRIu64 "\n%s\n", program, status.size,
                      status.modified, source->path);
    }
    free(program);
    return heading;
}

static void drop_oldest(const char *folder) {
    Names names;
    path_list(folder, &names);
    char *oldest = NULL;
    for (size_t i = 0; names.count > MAX_KEPT && i < names.count; i++) {
        char *path = memory_format("%s/%s", folder, names.items[i]);
        bool is_older = !oldest || os_status(path).modified < os_status(oldest).modified;
        free(is_older ? oldest : path);
        if (is_older) oldest = path;
    }
    if (oldest) os_remove(oldest);
    free(oldest);
    names_free(&names);
}

static void keep(const char *path, const Buffer *heading, const Memo *memo) {
    Buffer file = memo_write(memo, buffer_bytes(heading));
    if (file.size >= LEAST_WORTH_KEEPING &&
        file_write_with_folders(path, buffer_bytes(&file), &(Error){0})) {
        char *folder = path_parent(path);
        drop_oldest(folder);
        free(folder);
    }
    buffer_free(&file);
}

static Cart *build(Archive *archive, const char *path, const Buffer *heading, Error *error) {
    Memo *memo = memo_create(os_file_pages(path, MAX_FILE_BYTES), buffer_bytes(heading));
    uint64_t deadline = os_cpu_time() + MOST_COMPILING_MS * NS_PER_MS;
    for (size_t i = 0; i < archive->files.count; i++) {
        const CartFile *file = &archive->files.items[i];
        if (cart_role(file->name) != ROLE_CODE || memo_use(memo, memo_key(file)).data) continue;
        if (os_cpu_time() < deadline) modules_precompile(memo, file);
    }
    CartRecipe recipe = {archive->name, archive->main, .memo = memo};
    Cart *cart = cart_build(&archive->files, &recipe, error);
    if (cart && memo_has_changed(memo)) keep(path, heading, memo);
    return cart;
}

Cart *cart_read_cached(const CartSource *source, Error *error) {
    if (OS_IS_PAGE) return cart_read(source, NULL, error);
    Archive archive;
    if (!cart_read_archive(source, SELECT_TO_RUN, &archive, error)) return NULL;
    uint64_t place = hash_bytes(HASH_START, source->path, strlen(source->path));
    char *name = memory_format("carts/%016" PRIx64, place), *path = path_cache(name);
    Buffer heading = heading_for(source);
    Cart *cart = path && heading.size > 0 ? build(&archive, path, &heading, error)
                                          : cart_from_archive(&archive, NULL, error);
    buffer_free(&heading);
    free(path);
    free(name);
    return cart;
}
