#include "storage/folder.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "storage/atomic.h"
#include "storage/paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_ENTRIES = 16 * MAX_CART_FILES, /* looked at, whether or not they belong to the cart */
    MAX_IGNORE_BYTES = 65536,
};

typedef struct {
    const char *root;
    Selection selection;
    Bytes ignore;
    CartFiles *files;
    size_t entries;
    Buffer scratch;
} Walk;

/* The folders being walked, from the innermost, to know a link that leads back into one. */
typedef struct Trail {
    dev_t device;
    ino_t inode;
    const struct Trail *outer;
} Trail;

static bool stays_inside(const Walk *walk, const char *link) {
    char *target = realpath(link, NULL);
    bool inside = target && path_within(target, walk->root);
    free(target);
    return inside;
}

static bool take_file(Walk *walk, const char *path, const char *name, const struct stat *status,
                      Error *error) {
    if (!S_ISREG(status->st_mode)) {
        return cart_role(name) == ROLE_NONE || error_set(error, "%s: not a regular file", name);
    }
    /* A cart's own cartridge does not count towards its limit, and only its bytes tell it. */
    uint64_t size = (uint64_t)status->st_size;
    if (size > 2 * MAX_CART_BYTES) return cart_files_have_room(walk->files, name, size, error);
    if (!file_read(path, 2 * MAX_CART_BYTES, &walk->scratch, error)) return false;
    Bytes data = buffer_bytes(&walk->scratch);
    return selection_is_output(name, data) || cart_files_add(walk->files, name, data, error);
}

static bool walk_folder(Walk *walk, const char *path, const Trail *trail, Error *error);

static bool visit(Walk *walk, const char *path, const Trail *trail, Error *error) {
    const char *name = path + strlen(walk->root) + 1;
    struct stat status;
    if (lstat(path, &status) != 0) {
        return errno == ENOENT || error_set(error, "%s: %s", path, strerror(errno));
    }
    bool is_link = S_ISLNK(status.st_mode);
    bool broken = is_link && stat(path, &status) != 0;
    bool is_folder = !broken && S_ISDIR(status.st_mode);
    if (selection_ignores(name, is_folder, walk->ignore)) return true;
    if (!is_folder && !selection_wants(walk->selection, name)) return true;
    if (broken) return error_set(error, "%s: refused: the link leads nowhere", name);
    if (is_link && !stays_inside(walk, path)) {
        return error_set(error, "%s: refused: the link leads out of the cart", name);
    }
    if (!is_folder) return take_file(walk, path, name, &status, error);

    for (const Trail *outer = trail; outer; outer = outer->outer) {
        if (outer->device == status.st_dev && outer->inode == status.st_ino) return true;
    }
    return walk_folder(walk, path, &(Trail){status.st_dev, status.st_ino, trail}, error);
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* In order of name, so that the same folder gives the same error everywhere. */
static bool walk_folder(Walk *walk, const char *path, const Trail *trail, Error *error) {
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, by_name);
    if (count < 0) return error_set(error, "%s: %s", path, strerror(errno));
    walk->entries += (size_t)count;
    bool ok = walk->entries <= MAX_ENTRIES ||
              error_set(error, "%s: the folder is far over the limit of %d files", walk->root,
                        MAX_CART_FILES);
    for (int i = 0; i < count; i++) {
        char *inner = memory_format("%s/%s", path, entries[i]->d_name);
        ok = ok && visit(walk, inner, trail, error);
        free(inner);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

static bool read_ignore(const char *root, Buffer *text, Error *error) {
    char *path = memory_format("%s/.cairnignore", root);
    struct stat status;
    bool ok = stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
              file_read(path, MAX_IGNORE_BYTES, text, error);
    free(path);
    return ok;
}

bool folder_read(const char *root, Selection selection, CartFiles *files, Error *error) {
    struct stat status;
    if (stat(root, &status) != 0) return error_set(error, "%s: %s", root, strerror(errno));
    Buffer ignore = {0}, converted = {0};
    bool ok = read_ignore(root, &ignore, error);
    Walk walk = {root, selection, text_to_utf8(buffer_bytes(&ignore), &converted), .files = files};
    ok = ok && walk_folder(&walk, root, &(Trail){status.st_dev, status.st_ino, NULL}, error);
    buffer_free(&walk.scratch);
    buffer_free(&converted);
    buffer_free(&ignore);
    return ok;
}
