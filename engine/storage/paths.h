/* Where things are on this system. Every path returned is released with free(). */
#pragma once

#include "base/file_name.h"
#include "os/os.h"

/* `name` among the files installed with the program, PREFIX/share/cairn/NAME, found from the
 * program's own place. In a build folder that tree is cairn-share/. It may not exist. */
char *path_shared(const char *name);

/* The same for a program that is installed with it: PREFIX/libexec/cairn/NAME. */
char *path_helper(const char *name);

/* $XDG_DATA_HOME/cairn/NAME and $XDG_CONFIG_HOME/cairn/NAME, or their defaults under the home
 * folder; on Windows, both are %APPDATA%/Cairn/NAME. NULL if there is no home. The folders may not
 * exist yet: see path_make_parents. */
char *path_data(const char *name);
char *path_config(const char *name);

/* The same under $XDG_CACHE_HOME or %LOCALAPPDATA%, for what can be made again. */
char *path_cache(const char *name);

/* "a/b" gives "a", and "b" gives ".". */
char *path_parent(const char *path);

/* A copy without any '/' at its end, unless that is its root. */
char *path_trimmed(const char *path);

/* The rest of `path` if it is `folder` or lies within it, else NULL. Links are not followed. */
const char *path_within(const char *path, const char *folder);

/* Makes the folders that lead to `path`. Those for a file of path_data, path_config or path_cache
 * are private to the user, as the XDG specification asks. */
bool path_make_parents(const char *path, Error *error);

/* The same. `outermost`, which must start as NULL, gets the first folder that had to be made. */
bool path_make_new_parents(const char *path, char **outermost, Error *error);

/* True even of a link that leads nowhere. */
static inline bool path_is_taken(const char *path) {
    return os_link_status(path).kind != OS_ABSENT;
}

typedef struct {
    char **items;
    size_t count;
} Names;

/* What is in a folder, in the same order on every system. On failure there is nothing. */
bool path_list(const char *folder, Names *names);
void names_free(Names *names);

/* What the folder calls its file `name`: that itself, or else the same in another letter case, or
 * else NULL. Opening the file would not tell, since some systems ignore case. */
char *path_find_in_any_case(const char *folder, const char *name);
