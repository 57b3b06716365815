#include "storage/paths.h"

#include "base/memory.h"
#include "base/text.h"
#include "storage/install_paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static char *path_installed(const char *from_program, const char *name) {
    char *program = os_program_path(), *folder = path_parent(program);
    char *shared = memory_format("%s/cairn-share", folder); /* only a build folder has this */
    if (!os_exists(shared)) {
        free(shared);
        shared = memory_format("%s/%s", folder, from_program);
    }
    char *tidy = os_real_path(shared);
    char *path = memory_format("%s/%s", tidy ? tidy : shared, name);
    free(tidy);
    free(shared);
    free(folder);
    free(program);
    return path;
}

char *path_shared(const char *name) {
    return path_installed(SHARED_FROM_PROGRAM, name);
}

char *path_helper(const char *name) {
    return path_installed(HELPERS_FROM_PROGRAM, name);
}

static char *path_of_user(OsFolder which, const char *name) {
    char *folder = os_user_folder(which);
    char *path = folder ? memory_format("%s/%s", folder, name) : NULL;
    free(folder);
    return path;
}

char *path_data(const char *name) {
    return path_of_user(OS_CAIRN_DATA, name);
}

char *path_config(const char *name) {
    return path_of_user(OS_CAIRN_CONFIG, name);
}

char *path_cache(const char *name) {
    return path_of_user(OS_CAIRN_CACHE, name);
}

char *path_parent(const char *path) {
    size_t root = os_root_size(path);
    const char *slash = strrchr(path + root, '/');
    if (!slash && root == 0) return memory_format(".");
    return memory_copy(path, slash ? (size_t)(slash - path) : root);
}

char *path_trimmed(const char *path) {
    size_t size = strlen(path);
    while (size > os_root_size(path) && path[size - 1] == '/') size--;
    return memory_copy(path, size);
}

const char *path_within(const char *path, const char *folder) {
    if (!text_starts_with(path, folder)) return NULL;
    const char *rest = path + strlen(folder);
    return *rest == '/' ? rest + 1 : *rest == '\0' ? rest : NULL;
}

static bool is_among_users_data(const char *path) {
    bool among = false;
    for (OsFolder which = OS_CAIRN_DATA; which <= OS_CAIRN_CACHE && !among; which++) {
        char *folder = os_user_folder(which);
        among = folder && path_within(path, folder);
        free(folder);
    }
    return among;
}

bool path_make_new_parents(const char *path, char **outermost, Error *error) {
    bool (*make)(const char *) =
        is_among_users_data(path) ? os_make_private_folder : os_make_folder;
    char *folder = memory_copy_text(path);
    bool ok = true;
    for (char *slash = folder + os_root_size(folder); ok && (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        if (!os_exists(folder)) {
            ok = make(folder) || errno == EEXIST ||
                 error_set(error, "%s: cannot make the folder: %s", folder, strerror(errno));
            if (ok && outermost && !*outermost) *outermost = memory_copy_text(folder);
        }
        *slash = '/';
    }
    free(folder);
    return ok;
}

bool path_make_parents(const char *path, Error *error) {
    return path_make_new_parents(path, NULL, error);
}

static void add_name(void *user, const char *name) {
    Names *names = user;
    names->items = memory_resize(names->items, names->count + 1, sizeof *names->items);
    names->items[names->count++] = memory_copy_text(name);
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool path_list(const char *folder, Names *names) {
    *names = (Names){0};
    if (!os_list(folder, add_name, names)) return false;
    if (names->count > 0) qsort(names->items, names->count, sizeof *names->items, by_name);
    return true;
}

void names_free(Names *names) {
    while (names->count > 0) free(names->items[--names->count]);
    free(names->items);
}

typedef struct {
    const char *wanted;
    char *found;
} Search;

static void consider_name(void *user, const char *name) {
    Search *search = user;
    if (!text_is_word(bytes_of(name), search->wanted)) return;
    if (search->found && strcmp(name, search->wanted) != 0) return;
    free(search->found);
    search->found = memory_copy_text(name);
}

char *path_find_in_any_case(const char *folder, const char *name) {
    Search search = {.wanted = name};
    os_list(folder, consider_name, &search);
    return search.found;
}
