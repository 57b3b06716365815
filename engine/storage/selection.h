/* Which of the files in a project's folder belong to its cart. docs/carts.md gives the rules. */
#pragma once

#include "formats/cart_files.h"

#define IGNORE_FILE ".cairnignore"

/* The largest file that can hold a cart: one that does not compress, with its picture or program.
 */
#define MAX_PACKED_FILE_BYTES (3 * MAX_CART_BYTES)

typedef enum {
    SELECT_TO_EXPORT, /* what the game can read, and its licence notices */
    SELECT_TO_RUN,    /* what the game can read, and its tests */
    SELECT_TO_PACK,   /* all of those, and its label, notes and art sources */
} Selection;

/* Whether a file or folder is hidden, is litter, or matches a line of `ignore`, the text of the
 * cart's .cairnignore. `name` is its path within the cart. */
bool selection_ignores(const char *name, bool is_folder, Bytes ignore);

/* Whether it is a licence or a list of credits, by its name. */
bool selection_is_notice(const char *name);

/* Whether a file of that name is worth reading. */
bool selection_wants(Selection selection, const char *name);

/* Whether the file is itself a packed or exported cart, or a recording of one. */
bool selection_is_output(const char *name, Bytes data);

/* Drops the files not wanted, and the label and screenshots unless the code names them. An export
 * also loses the optional files that nothing mentions. */
void selection_apply(Selection selection, CartFiles *files);
