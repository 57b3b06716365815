/* A cart's files as they are stored, and what each one is for. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum { MAX_CART_PATH = 255 }; /* bytes in a file's name, its folders included */

#define CART_MAIN_FILE "main.lua"
#define CART_INFO_FILE "cart.lua"

typedef struct {
    char *name;       /* within the cart, with '/' between folders */
    Buffer data;      /* exactly as stored */
    Buffer converted; /* the text as UTF-8, if it is stored as UTF-16 */
} CartFile;

/* Files in order of name, within MAX_CART_FILES and MAX_CART_BYTES. Starts as {0}. */
typedef struct {
    CartFile *items;
    size_t count, bytes;
} CartFiles;

typedef enum {
    ROLE_NONE, /* notes, art sources: packed with the cart, but never read by it */
    ROLE_TEST, /* anything under tests/ */
    ROLE_CODE,
    ROLE_IMAGE,
    ROLE_MAP,
    ROLE_PALETTE,
    ROLE_FLAGS,
    ROLE_SOUND,
} CartRole;

CartRole cart_role(const char *name);
/* Whether a file may have this name: one that is hidden or could lead out of a folder may not. */
bool cart_name_check(const char *name, Error *error);

/* Copies a file in. Refuses a name that fails that check or clashes with another, and a file that
 * passes a limit. */
bool cart_files_add(CartFiles *files, const char *name, Bytes data, Error *error);

/* The same for a name of the program's own, which is not checked and so may start with a dot. */
bool cart_files_add_hidden(CartFiles *files, const char *name, Bytes data, Error *error);

/* Whether one more file of this size is within the limits: to ask before reading it. */
bool cart_files_have_room(const CartFiles *files, const char *name, uint64_t size, Error *error);

void cart_files_remove(CartFiles *files, size_t index);
void cart_files_free(CartFiles *files);
CartFiles cart_files_copy(const CartFiles *files);
bool cart_files_equal(const CartFiles *a, const CartFiles *b);

/* NULL if there is none. */
const CartFile *cart_files_find(const CartFiles *files, const char *name);

/* A text file as UTF-8 with no byte-order mark, however it was saved. */
Bytes cart_file_text(const CartFile *file);
