/* The folder where the shelf keeps the carts that the user makes, and their exports. It lies in the
 * home folder, in plain sight. Every path returned is released with free(). */
#pragma once

#include "base/error.h"

#define OWN_CARTS "cairn-carts"
#define OWN_EXPORTS "exports" /* a folder within it */

/* It may not exist yet. NULL if the user has no home folder. */
char *own_carts_folder(Error *error);

/* The folder for a new cart of this name. NULL if the name is taken, in any letter case, or is one
 * that some system would refuse. */
char *own_carts_claim(const char *name, Error *error);

/* `wish`, or if that is taken, the first free of WISH-2, WISH-3 and so on. */
char *own_carts_free_name(const char *wish);
