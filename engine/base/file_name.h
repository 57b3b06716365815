/* Names of files that Linux takes and Windows does not. The answers are the same on every system.
 */
#pragma once

#include "base/buffer.h"

/* Why Windows cannot have a file or folder of this name, which is one part of a path, as the rest
 * of a sentence that starts with "Windows". NULL if it can. */
const char *file_name_flaw(Bytes name);

/* Orders names as strcmp does, but without regard to the case of Latin, Greek or Cyrillic letters.
 * Windows takes two names that are equal by this for the same file. */
int file_name_compare(Bytes a, Bytes b);
