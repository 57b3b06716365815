/* Shell patterns for the names of files: `*`, `?`, `[a-z]`, `[!a-z]` and a backslash. None of them
 * stands for a '/'. */
#pragma once

#include <stdbool.h>

bool wildcard_matches(const char *pattern, const char *name);
