#include "editors/disk.h"

#include "base/memory.h"
#include "base/text.h"
#include "storage/atomic.h"
#include "storage/folder.h"
#include "storage/own_carts.h"
#include "storage/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool disk_read(const Disk *disk, Selection selection, Archive *archive, Error *error) {
    if (!cart_read_archive(&disk->source, selection, archive, error)) return false;
    if (archive_name_main(archive, error)) return true;
    cart_files_free(&archive->files);
    return false;
}

bool disk_open(Disk *disk, const CartSource *source, Error *error) {
    *disk = (Disk){.source = *source};
    Archive archive;
    if (!disk_read(disk, SELECT_TO_RUN, &archive, error)) return false;
    memcpy(disk->name, archive.name, sizeof disk->name);
    cart_files_free(&archive.files);
    disk->watcher = watcher_create(source, NULL, &(Error){0});
    recovery_open(&disk->recovery, source->path);
    return true;
}

void disk_close(Disk *disk) {
    watcher_destroy(disk->watcher);
    recovery_close(&disk->recovery);
}

bool disk_takes(const Disk *disk, const char *name) {
    if (disk->source.bundled || disk->source.kind == SOURCE_PACKED) return false;
    if (!os_exists(disk->source.path)) return false; /* a save would bring back only some files */
    return disk->source.kind == SOURCE_FOLDER || strcmp(name, CART_MAIN_FILE) == 0;
}

bool disk_saves_itself(const Disk *disk) {
    return OS_IS_PAGE && text_starts_with(disk->source.path, "/" OWN_CARTS "/") &&
           disk_takes(disk, CART_MAIN_FILE);
}

static bool is_as_expected(const char *path, const Bytes *expected, Error *error) {
    bool exists = os_exists(path);
    Buffer found = {0};
    bool read = !exists || file_read(path, MAX_CART_BYTES, &found, error);
    bool same = expected ? exists && bytes_equal(buffer_bytes(&found), *expected) : !exists;
    buffer_free(&found);
    return read && (same || error_set(error, "%s: another file is there now, and was kept", path));
}

static bool store(const char *path, const Bytes *data, Error *error) {
    if (data) return file_write_with_folders(path, *data, error);
    return os_remove(path) || error_set(error, "%s: cannot delete: %s", path, strerror(errno));
}

bool disk_write(const Disk *disk, const char *name, const Bytes *data, const Bytes *expected,
                Error *error) {
    if (!cart_name_check(name, error) ||
        !cart_files_have_room(&(CartFiles){0}, name, data ? data->size : 0, error)) {
        return false;
    }
    if (!disk_takes(disk, name)) return error_set(error, "%s: the cart needs a folder", name);
    const char *root = disk->source.path;
    char *path = disk->source.kind == SOURCE_FOLDER ? memory_format("%s/%s", root, name)
                                                    : memory_copy_text(root);
    bool ok = is_as_expected(path, expected, error) && store(path, data, error);
    free(path);
    return ok;
}

/* Adds the files that the editors never see. A cart that has gone has none. */
static bool add_unseen(const Disk *disk, CartFiles *files, Error *error) {
    Archive all, seen;
    if (!disk_read(disk, SELECT_TO_PACK, &all, error)) return true;
    bool compared = disk_read(disk, SELECT_TO_RUN, &seen, error), ok = true;
    for (size_t i = 0; compared && ok && i < all.files.count; i++) {
        const CartFile *file = &all.files.items[i];
        if (cart_files_find(&seen.files, file->name) || cart_files_find(files, file->name))
            continue;
        ok = cart_files_add(files, file->name, buffer_bytes(&file->data), error);
    }
    if (compared) cart_files_free(&seen.files);
    cart_files_free(&all.files);
    return ok;
}

bool disk_move(Disk *disk, const char *folder, CartFiles *files, Error *error) {
    char *home = os_user_folder(OS_HOME);
    bool at_home = home && text_starts_with(folder, "~/");
    char *path = memory_format("%s%s", at_home ? home : "", folder + at_home);
    os_tidy_path(path);
    free(home);
    CartSource source;
    Disk moved;
    bool ok = add_unseen(disk, files, error) && folder_write(path, files, error) &&
              cart_locate(path, &source, error) && disk_open(&moved, &source, error);
    free(path);
    if (!ok) return false;
    recovery_clear(&disk->recovery);
    disk_close(disk);
    *disk = moved;
    return true;
}
