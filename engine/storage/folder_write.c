/* Writing a cart's files into a folder, all of them or none. They go into a temporary folder first,
 * which becomes the real one, or if that exists already is emptied into it. */
#include "storage/folder.h"

#include "base/memory.h"
#include "storage/paths.h"
#include "storage/temporary.h"

#include <errno.h>
#include <stdlib.h>

static bool check_vacant(const char *root, const char *name, Error *error) {
    char *top = memory_format("%s/%.*s", root, (int)strcspn(name, "/"), name);
    bool ok =
        !path_is_taken(top) || error_set(error, "%s: already exists, so nothing was written", top);
    free(top);
    return ok;
}

/* Fails if the file exists after all, as on a disk that ignores letter case. */
static bool make_file(const char *stage, const char *root, const CartFile *from, Error *error) {
    char *path = memory_format("%s/%s", stage, from->name);
    FILE *file = path_make_parents(path, error) ? os_open(path, OS_CREATE) : NULL;
    bool ok = file && fwrite(from->data.data, 1, from->data.size, file) == from->data.size;
    ok = file && fclose(file) == 0 && ok;
    if (!ok) error_set(error, "%s/%s: cannot write: %s", root, from->name, strerror(errno));
    free(path);
    return ok;
}

static bool move(const char *from_folder, const char *to_folder, const char *name) {
    char *from = memory_format("%s/%s", from_folder, name),
         *to = memory_format("%s/%s", to_folder, name);
    bool moved = os_rename(from, to);
    free(from);
    free(to);
    return moved;
}

static bool empty_into(const char *stage, const char *root, Error *error) {
    Names names;
    size_t moved = 0;
    bool listed = path_list(stage, &names);
    while (moved < names.count && move(stage, root, names.items[moved])) moved++;
    bool ok = (listed && moved == names.count) ||
              error_set(error, "%s: cannot write: %s", root, strerror(errno));
    while (!ok && moved > 0) move(root, stage, names.items[--moved]);
    names_free(&names);
    return ok;
}

static bool make_stage(void *user, const char *path) {
    (void)user;
    return os_make_folder(path);
}

static bool write_through_stage(const char *root, const CartFiles *files, Error *error) {
    bool exists = os_exists(root);
    char *home = exists ? memory_copy_text(root) : path_parent(root);
    char *stage = temporary_make(home, make_stage, NULL);
    bool ok = stage || error_set(error, "%s: cannot make the folder: %s", root, strerror(errno));
    for (size_t i = 0; ok && i < files->count; i++) {
        ok = os_stop_asked() ? error_set(error, "%s: stopped, so nothing was written", root)
                             : make_file(stage, root, &files->items[i], error);
    }
    if (ok && exists) {
        ok = empty_into(stage, root, error);
    } else if (ok) {
        ok = os_rename(stage, root) ||
             error_set(error, "%s: cannot make the folder: %s", root, strerror(errno));
    }
    if (stage) temporary_remove(stage);
    free(stage);
    free(home);
    return ok;
}

bool folder_write(const char *root, const CartFiles *files, Error *error) {
    if (!*root) return error_set(error, "the folder's name is empty");
    if (!folder_check_names(root, files, error)) return false;
    for (size_t i = 0; i < files->count; i++) {
        if (!check_vacant(root, files->items[i].name, error)) return false;
    }
    char *path = path_trimmed(root), *first = NULL;
    bool ok = path_make_new_parents(path, &first, error) && write_through_stage(path, files, error);
    /* Only folders that are still empty are taken back. */
    for (char *slash; !ok && first && strcmp(path, first) != 0 && (slash = strrchr(path, '/'));) {
        *slash = '\0';
        os_remove(path);
    }
    free(first);
    free(path);
    return ok;
}
