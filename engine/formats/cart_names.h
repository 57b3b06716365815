/* Names in a cart that would not be the same on every system. Windows ignores letter case, and
 * reserves some names. A cart in memory is exact about case everywhere, and plays whatever its
 * files are called; the trouble comes when they are put in a folder. */
#pragma once

#include "formats/cart_files.h"

/* Whether Windows can hold a file or folder of this name, which may have '/' in it. */
bool cart_name_check_portable(const char *name, Error *error);

/* The same for each of the files, and that no two names differ only in letter case. */
bool cart_names_check_portable(const CartFiles *files, Error *error);

/* For the end of a message that says a file is missing, with the name that was found. */
#define CASE_ADVICE " (there is %s, but letter case matters)"
