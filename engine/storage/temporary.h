/* Files and folders that are written under a hidden name and then renamed. One that a killed
 * program left behind is removed when the next is made beside it. */
#pragma once

#include <stdbool.h>

/* Calls `make` with names in `folder` until it is true, or fails with an errno other than EEXIST.
 * Returns that path, to be freed; or NULL, with errno set. */
char *temporary_make(const char *folder, bool (*make)(void *user, const char *path), void *user);

/* With all that is in it. Links are not followed. */
void temporary_remove(const char *path);
