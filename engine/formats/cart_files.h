/* A cart's files as they are stored, and what each one is for.
 *
 * Some kinds of file are optional. They often lie in a cart's folder only as the sources of its
 * other files. So they have limits of their own, and what is wrong with one is an error only when
 * the cart uses it. One also "gives way" to a plainer file of the same name: beside hero.png, the
 * name "hero" never means hero.aseprite. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum { MAX_CART_PATH = 255 }; /* bytes in a file's name, its folders included */

#define CART_MAIN_FILE "main.lua"
#define CART_INFO_FILE "cart.lua"
#define CART_DATA_FOLDER "data/"
#define FRAMES_ENDING ".json"

typedef struct {
    char *name;       /* within the cart, with '/' between folders */
    Buffer data;      /* exactly as stored */
    Buffer converted; /* the text as UTF-8, if it is stored as UTF-16 */
} CartFile;

/* Files in order of name. The optional ones and the rest are each within MAX_CART_FILES and
 * MAX_CART_BYTES. Starts as {0}. */
typedef struct {
    CartFile *items;
    size_t count, bytes;
    size_t optional_count, optional_bytes; /* the share of those that is optional */
    Buffer problems;    /* for each optional file that cannot be used: its name, NUL, why, NUL */
    Buffer passed_over; /* the names of some other files in the cart's folder, each with its NUL */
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
    /* The rest are optional. */
    ROLE_ANIMATION, /* an Aseprite file */
    ROLE_FRAMES,    /* a .json, which counts only beside a PNG of its name */
    ROLE_MAP_SET,   /* a Tiled map or an LDtk project */
    ROLE_MAP_PART,  /* a tileset, template or level that one of those refers to */
    ROLE_SAMPLE,    /* a recording under sounds/ or music/ */
    ROLE_DATA,      /* any other file under data/ */
} CartRole;

/* The endings of the files that can give one kind of asset. Each gives way to those before it.
 * NULL ends each list. */
extern const char *const IMAGE_ENDINGS[], *const MAP_ENDINGS[], *const SOUND_ENDINGS[];

CartRole cart_role(const char *name);

/* Whether the game can read the file's bytes, which it can of those under data/ in any role. */
bool cart_is_data(const char *name);

static inline bool cart_role_is_optional(CartRole role) {
    return role >= ROLE_ANIMATION;
}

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

/* Whether `name` is the file's, with or without its ending, which must be one of `endings`. */
bool cart_name_means(Bytes name, const char *file, const char *const endings[]);

/* The file that this one gives way to, or else itself. */
const CartFile *cart_files_winner(const CartFiles *files, const CartFile *file);

/* The PNG that a file of ROLE_FRAMES lies beside, or NULL. */
const CartFile *cart_files_picture_of(const CartFiles *files, const CartFile *frames);

/* Keeps why an optional file cannot be used. It need not be among the files. */
void cart_files_note_problem(CartFiles *files, const char *name, const Error *why);

/* What was noted for that file, or for the file of the asset that the code calls `name`; or NULL.
 * Neither allocates. */
const char *cart_files_problem_of(const CartFiles *files, const char *file);
const char *cart_files_asset_problem(const CartFiles *files, Bytes name,
                                     const char *const endings[]);

/* Takes the next off a copy of `problems`; false after the last. */
bool cart_files_next_problem(Bytes *problems, const char **name, const char **why);

/* A text file as UTF-8 with no byte-order mark, however it was saved. */
Bytes cart_file_text(const CartFile *file);
