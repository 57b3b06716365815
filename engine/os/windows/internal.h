/* What the files for Windows share. They use only its wide calls, so the user's code page never
 * matters. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "os/os.h"

/* UTF-8 to UTF-16, and back. Release the results with free(). */
wchar_t *to_wide(const char *text);
char *from_wide(const wchar_t *text, int length); /* a length of -1 is up to the NUL */

/* A path of ours in the absolute form that may be of any length, and such a path as one of ours. */
wchar_t *to_native_path(const char *path);
char *from_native_path(const wchar_t *path);

/* Opens a file or folder, and lets other programs go on using it. NULL on failure. */
HANDLE open_shared(const char *path, DWORD access, DWORD creation, DWORD flags);

/* Gives back `succeeded`. If that is false, sets errno from the system's last error. */
bool with_errno(bool succeeded);

/* Gives stdout and stderr somewhere to go. */
void streams_connect(void);
