#include "storage/folder.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/cart_names.h"
#include "formats/sample_file.h"
#include "os/terminal.h"
#include "storage/atomic.h"
#include "storage/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ENTRIES = 16 * MAX_CART_FILES, /* looked at, whether or not they belong to the cart */
    MAX_IGNORE_BYTES = 65536,
    MAX_PASSED_OVER_BYTES = 65536,
};

typedef struct {
    const char *root;
    Selection selection;
    Bytes ignore;
    CartFiles *files;
    size_t entries;
    Buffer scratch;
} Walk;

/* The folders being walked, from the innermost, to know a link that leads back into one. */
typedef struct Trail {
    const char *real_path;
    const struct Trail *outer;
} Trail;

static bool stays_inside(const Walk *walk, const char *link) {
    char *target = os_real_path(link);
    bool inside = target && path_within(target, walk->root);
    free(target);
    return inside;
}

static bool take_file(Walk *walk, const char *path, const char *name, OsStatus status,
                      Error *error) {
    if (status.kind != OS_FILE) {
        return cart_role(name) == ROLE_NONE || error_set(error, "%s: not a regular file", name);
    }
    /* A cartridge that lies in the folder does not count towards the limit, so a file that could be
     * one is read before it is refused for its size. */
    uint64_t size = status.size;
    size_t most = cart_role_is_optional(cart_role(name)) ? 0 : MAX_PACKED_FILE_BYTES;
    if (size > most && !cart_files_have_room(walk->files, name, size, error)) return false;
    if (!file_read_known(path, status, MAX_PACKED_FILE_BYTES, &walk->scratch, error)) return false;
    Bytes data = buffer_bytes(&walk->scratch);
    return selection_is_output(name, data) || cart_files_add(walk->files, name, data, error);
}

/* A .json with no picture beside it is a note like any other. */
static bool wants(const Walk *walk, const char *path, const char *name) {
    if (cart_role(name) != ROLE_FRAMES || walk->selection == SELECT_TO_PACK ||
        selection_is_notice(name))
        return selection_wants(walk->selection, name);
    char *picture = memory_format("%.*s.png", (int)(strlen(path) - strlen(FRAMES_ENDING)), path);
    bool beside = os_exists(picture);
    free(picture);
    return beside;
}

static bool walk_folder(Walk *walk, const char *path, const Trail *trail, Error *error);

static bool visit(Walk *walk, const char *path, const Trail *trail, Error *error) {
    const char *name = path + strlen(walk->root) + 1;
    OsStatus status = os_link_status(path);
    if (status.kind == OS_ABSENT) {
        /* Windows will not look at a file that an editor is deleting. */
        int cause = errno;
        bool matters = cause != ENOENT && !selection_ignores(name, false, walk->ignore);
        return !matters || error_set(error, "%s: %s", path, strerror(cause));
    }
    bool is_link = status.kind == OS_LINK;
    if (is_link) status = os_status(path);
    bool is_folder = status.kind == OS_FOLDER;
    if (selection_ignores(name, is_folder, walk->ignore)) return true;
    if (!is_folder && !wants(walk, path, name)) {
        if (cart_name_check(name, &(Error){0}) &&
            walk->files->passed_over.size < MAX_PASSED_OVER_BYTES)
            buffer_append(&walk->files->passed_over, name, strlen(name) + 1);
        Error why;
        if (walk->selection == SELECT_TO_RUN && sample_file_is_foreign(name, &why))
            cart_files_note_problem(walk->files, name, &why);
        return true;
    }
    if (status.kind == OS_ABSENT)
        return error_set(error, "%s: refused: the link leads nowhere", name);
    if (is_link && !stays_inside(walk, path)) {
        return error_set(error, "%s: refused: the link leads out of the cart", name);
    }
    if (!is_folder) return take_file(walk, path, name, status, error);
    char *real =
        is_link ? os_real_path(path) : memory_format("%s/%s", trail->real_path, path_leaf(path));
    const Trail *outer = trail;
    while (real && outer && strcmp(outer->real_path, real) != 0) outer = outer->outer;
    bool ok = outer || walk_folder(walk, path, &(Trail){real, trail}, error);
    free(real);
    return ok;
}

/* False unless the file that could not be taken is an optional one. */
static bool set_aside(Walk *walk, const char *path, const Error *why) {
    const char *name = path + strlen(walk->root) + 1;
    if (!cart_role_is_optional(cart_role(name)) || os_status(path).kind == OS_FOLDER) return false;
    cart_files_note_problem(walk->files, name, why);
    return true;
}

/* In order of name, so that the same folder gives the same error everywhere. */
static bool walk_folder(Walk *walk, const char *path, const Trail *trail, Error *error) {
    Names names;
    if (!path_list(path, &names)) return error_set(error, "%s: %s", path, strerror(errno));
    walk->entries += names.count;
    bool ok = walk->entries <= MAX_ENTRIES ||
              error_set(error, "%s: the folder is far over the limit of %d files", walk->root,
                        MAX_CART_FILES);
    for (size_t i = 0; ok && i < names.count; i++) {
        char *inner = memory_format("%s/%s", path, names.items[i]);
        ok = visit(walk, inner, trail, error) || set_aside(walk, inner, error);
        free(inner);
    }
    names_free(&names);
    return ok;
}

static bool read_ignore(const char *root, Buffer *text, Error *error) {
    char *path = memory_format("%s/" IGNORE_FILE, root);
    char *name = os_status(path).kind == OS_FILE ? path_find_in_any_case(root, IGNORE_FILE) : NULL;
    bool exact = name && strcmp(name, IGNORE_FILE) == 0;
    bool ok = !exact || file_read(path, MAX_IGNORE_BYTES, text, error);
    free(name);
    free(path);
    return ok;
}

bool folder_read(const char *root, Selection selection, CartFiles *files, Error *error) {
    Buffer ignore = {0}, converted = {0};
    bool ok = read_ignore(root, &ignore, error);
    Walk walk = {root, selection, text_to_utf8(buffer_bytes(&ignore), &converted), .files = files};
    ok = ok && walk_folder(&walk, root, &(Trail){root, NULL}, error);
    buffer_free(&walk.scratch);
    buffer_free(&converted);
    buffer_free(&ignore);
    return ok;
}

bool folder_check_names(const char *root, const CartFiles *files, Error *error) {
    char *folder = path_trimmed(root);
    bool is_new = os_status(folder).kind != OS_FOLDER;
    const char *name = is_new ? path_leaf(folder + os_root_size(folder)) : "";
    bool portable =
        cart_name_check_portable(name, error) && cart_names_check_portable(files, error);
    free(folder);
    if (portable) return true;
    if (OS_IS_WINDOWS) return error_set(error, "%s, so nothing was written", error->message);
    terminal_report(error);
    return true;
}
