/* From the CART of a command line to a cart in memory. */
#pragma once

#include "cart/cart.h"
#include "formats/archive.h"
#include "storage/selection.h"

#include <limits.h>

typedef enum { SOURCE_FOLDER, SOURCE_LUA_FILE, SOURCE_PACKED } CartSourceKind;

typedef struct {
    CartSourceKind kind;
    bool bundled;        /* found by name among the program's own carts */
    char path[PATH_MAX]; /* absolute: the folder, the .lua file or the .png */
} CartSource;

/* Resolves a folder, a folder's main.lua, a single .lua file, a packed .png or, if no cart has
 * that path, the name of a bundled one. */
bool cart_locate(const char *argument, CartSource *source, Error *error);

/* Reads the cart as it is now; NULL on failure. `previous` is optional, and makes it quicker.
 * To learn whether anything changed, compare the two with cart_files_equal. */
Cart *cart_read(const CartSource *source, const Cart *previous, Error *error);

/* The two halves of cart_read. The second takes over the archive's files. */
bool cart_read_archive(const CartSource *source, Selection selection, Archive *archive,
                       Error *error);
Cart *cart_from_archive(Archive *archive, const Cart *previous, Error *error);

/* cart_locate, then cart_read. */
Cart *cart_load(const char *argument, CartSource *source, Error *error);

/* The names of the bundled carts in order, ended by NULL. Free each, and the list. */
char **cart_bundled_names(void);
