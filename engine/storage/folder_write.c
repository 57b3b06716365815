/* Writing a cart's files into a folder, all of them or none. */
#include "storage/folder.h"

#include "base/memory.h"
#include "storage/paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The files and folders made so far, to take back on a failure. */
typedef struct {
    char **paths;
    size_t count;
} Made;

static void remember(Made *made, const char *path) {
    made->paths = memory_resize(made->paths, made->count + 1, sizeof *made->paths);
    made->paths[made->count++] = memory_copy_text(path);
}

static bool check_vacant(const char *root, const char *name, Error *error) {
    char *top = memory_format("%s/%.*s", root, (int)strcspn(name, "/"), name);
    bool ok =
        !path_is_taken(top) || error_set(error, "%s: already exists, so nothing was written", top);
    free(top);
    return ok;
}

static bool make_folders(Made *made, char *path, Error *error) {
    for (char *slash = path + os_root_size(path); (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        if (!os_exists(path)) {
            if (!os_make_folder(path)) {
                return error_set(error, "%s: cannot make the folder: %s", path, strerror(errno));
            }
            remember(made, path);
        }
        *slash = '/';
    }
    return true;
}

/* Fails if the file exists after all, as on a disk that ignores letter case. */
static bool make_file(Made *made, const char *path, const Buffer *data, Error *error) {
    FILE *file = os_open(path, OS_CREATE);
    bool ok = file != NULL;
    if (ok) {
        remember(made, path);
        ok = fwrite(data->data, 1, data->size, file) == data->size;
        ok = fclose(file) == 0 && ok;
    }
    return ok || error_set(error, "%s: cannot write: %s", path, strerror(errno));
}

bool folder_write(const char *root, const CartFiles *files, Error *error) {
    if (!*root) return error_set(error, "the folder's name is empty");
    if (!folder_check_names(root, files, error)) return false;
    for (size_t i = 0; i < files->count; i++) {
        if (!check_vacant(root, files->items[i].name, error)) return false;
    }
    Made made = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++) {
        char *path = memory_format("%s/%s", root, files->items[i].name);
        ok = make_folders(&made, path, error) &&
             make_file(&made, path, &files->items[i].data, error);
        free(path);
    }
    while (made.count > 0) {
        char *path = made.paths[--made.count];
        if (!ok) os_remove(path);
        free(path);
    }
    free(made.paths);
    return ok;
}
