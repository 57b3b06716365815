/* From the CART of a command line to a cart in memory. */
#pragma once

#include "cart/cart.h"
#include "storage/paths.h"
#include "storage/selection.h"

typedef enum { SOURCE_FOLDER, SOURCE_LUA_FILE, SOURCE_PACKED } CartSourceKind;

typedef struct {
    CartSourceKind kind;
    bool bundled;              /* found by name among the program's own carts */
    char path[MAX_PATH_BYTES]; /* absolute: the folder, the .lua file or the .png */
} CartSource;

/* Resolves a folder, a folder's main.lua, a single .lua file, a packed .png or, if no cart has
 * that path, the name of a bundled one. */
bool cart_locate(const char *argument, CartSource *source, Error *error);

/* Reads the cart as it is now; NULL on failure. `previous` is optional, and makes it quicker.
 * To learn whether anything changed, compare the two with cart_files_equal. */
Cart *cart_read(const CartSource *source, const Cart *previous, Error *error);

/* The first half of cart_read, which cart_from_archive completes. */
bool cart_read_archive(const CartSource *source, Selection selection, Archive *archive,
                       Error *error);

/* Reads a packed cart by `unpack`, which is package_from_png or package_from_program. */
bool cart_read_package(const char *path, bool (*unpack)(Bytes, Archive *, Error *),
                       Archive *archive, Error *error);

/* cart_locate, then cart_read. */
Cart *cart_load(const char *argument, CartSource *source, Error *error);

/* Writes all of the cart's files as a folder, as folder_write does. Its main file becomes main.lua.
 */
bool cart_copy(const CartSource *source, const char *folder, Error *error);

/* Fails if writing `output` would replace the cart or one of its `files`. */
bool cart_check_not_replaced(const char *output, const CartSource *source, const CartFiles *files,
                             Error *error);

Names cart_bundled_names(void);
