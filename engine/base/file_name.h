/* The names of files, and which of them Windows refuses. Every system gives the same answers. */
#pragma once

#include "base/buffer.h"

/* What follows the last '/', within `path` itself. */
const char *path_leaf(const char *path);

/* Why Windows cannot have a file or folder of this name, which is one part of a path, as the rest
 * of a sentence that starts with "Windows". NULL if it can. */
const char *file_name_flaw(Bytes name);

/* Orders names as strcmp does, but without regard to the case of Latin, Greek or Cyrillic letters.
 * Windows takes two names that are equal by this for the same file. */
int file_name_compare(Bytes a, Bytes b);
