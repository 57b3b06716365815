#include "storage/paths.h"

#include "base/memory.h"
#include "base/text.h"
#include "storage/install_paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

char *path_program(void) {
    char *path = realpath("/proc/self/exe", NULL);
    const char *started_as =
        (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    if (!path && started_as) path = realpath(started_as, NULL);
    return path ? path : memory_format("cairn");
}

static char *path_installed(const char *from_program, const char *name) {
    char *program = path_program(), *folder = path_parent(program);
    char *shared = memory_format("%s/cairn-share", folder); /* only a build folder has this */
    if (access(shared, F_OK) != 0) {
        free(shared);
        shared = memory_format("%s/%s", folder, from_program);
    }
    char *tidy = realpath(shared, NULL);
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

/* The XDG specification has a relative path in one of its variables ignored. */
static char *path_of_user(const char *variable, const char *fallback, const char *name) {
    const char *folder = getenv(variable), *home = getenv("HOME");
    if (folder && *folder == '/') return memory_format("%s/cairn/%s", folder, name);
    return home && *home ? memory_format("%s/%s/cairn/%s", home, fallback, name) : NULL;
}

char *path_data(const char *name) {
    return path_of_user("XDG_DATA_HOME", ".local/share", name);
}

char *path_config(const char *name) {
    return path_of_user("XDG_CONFIG_HOME", ".config", name);
}

char *path_parent(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) return memory_format(".");
    return memory_copy(path, slash == path ? 1 : (size_t)(slash - path));
}

const char *path_leaf(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_within(const char *path, const char *folder) {
    if (!text_starts_with(path, folder)) return NULL;
    const char *rest = path + strlen(folder);
    return *rest == '/' ? rest + 1 : *rest == '\0' ? rest : NULL;
}

bool path_make_parents(const char *path, Error *error) {
    char *folder = memory_copy_text(path);
    bool ok = true;
    for (char *slash = folder; ok && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (access(folder, F_OK) != 0 && mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST) {
            ok = error_set(error, "%s: cannot make the folder: %s", folder, strerror(errno));
        }
        *slash = '/';
    }
    free(folder);
    return ok;
}
