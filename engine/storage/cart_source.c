#include "storage/cart_source.h"

#include "base/memory.h"
#include "base/text.h"
#include "console/build.h"
#include "formats/cart_names.h"
#include "formats/package.h"
#include "formats/pico8/pico8.h"
#include "formats/png_chunks.h"
#include "storage/atomic.h"
#include "storage/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool check_has_main(const char *folder, Error *error) {
    char *path = memory_format("%s/" CART_MAIN_FILE, folder);
    char *found = path_find_in_any_case(folder, CART_MAIN_FILE);
    /* Reading a folder that cannot be listed will say why. */
    bool exact = found ? strcmp(found, CART_MAIN_FILE) == 0 : path_is_taken(path);
    if (!exact) error_set(error, "%s: the folder has no " CART_MAIN_FILE, folder);
    if (!exact && found) error_set(error, "%s" CASE_ADVICE, error->message, found);
    free(found);
    free(path);
    return exact;
}

static bool settle(CartSource *source, CartSourceKind kind, const char *path, Error *error) {
    char *real = os_real_path(path);
    if (!real) return error_set(error, "%s: %s", path, strerror(errno));
    source->kind = kind;
    snprintf(source->path, sizeof source->path, "%s", real);
    free(real);
    return true;
}

static bool starts_as_png(const char *path) {
    uint8_t start[PNG_HEAD_BYTES];
    return png_has_signature(file_read_start(path, start, sizeof start));
}

static bool locate_path(const char *path, CartSource *source, Error *error) {
    OsKind kind = os_status(path).kind;
    if (kind == OS_ABSENT) return error_set(error, "%s: %s", path, strerror(errno));
    if (kind == OS_FOLDER) {
        return check_has_main(path, error) && settle(source, SOURCE_FOLDER, path, error);
    }
    if (kind != OS_FILE) return error_set(error, "%s: not a regular file", path);
    if (strcmp(path_leaf(path), CART_MAIN_FILE) == 0) {
        char *folder = path_parent(path);
        bool ok = check_has_main(folder, error) && settle(source, SOURCE_FOLDER, folder, error);
        free(folder);
        return ok;
    }
    if (text_ends_with(path, ".lua")) return settle(source, SOURCE_LUA_FILE, path, error);
    if (text_ends_with(path, ".png") || starts_as_png(path)) {
        return settle(source, SOURCE_PACKED, path, error);
    }
    if (text_ends_with(path, ".p8")) return error_set(error, "%s: " PICO8_ADVICE, path);
    return error_set(error, "%s: not a cart, which is a folder, a .lua file or a packed .png",
                     path);
}

bool cart_check_not_replaced(const char *output, const CartSource *source, const CartFiles *files,
                             Error *error) {
    char *path = os_real_path(output);
    const char *name = path ? path_within(path, source->path) : NULL;
    bool inside = name && (!*name || cart_files_find(files, name));
    free(path);
    return !inside || error_set(error, "%s: is part of the cart, so it was not replaced", output);
}

Names cart_bundled_names(void) {
    char *shelf = path_shared("carts");
    Names names;
    path_list(shelf, &names);
    size_t kept = 0;
    for (size_t i = 0; i < names.count; i++) {
        char *name = names.items[i], *folder = memory_format("%s/%s", shelf, name);
        if (*name != '.' && check_has_main(folder, &(Error){0})) {
            names.items[kept++] = name;
        } else {
            free(name);
        }
        free(folder);
    }
    names.count = kept;
    free(shelf);
    return names;
}

/* On failure, adds the names that there are to the error. */
static bool locate_bundled(const char *name, CartSource *source, Error *error) {
    Names names = cart_bundled_names();
    Buffer list = {0};
    for (size_t i = 0; i < names.count; i++) {
        source->bundled |= strcmp(names.items[i], name) == 0;
        buffer_format(&list, i ? ", %s" : "; the bundled carts are %s", names.items[i]);
    }
    names_free(&names);
    char *shelf = path_shared("carts"), *folder = memory_format("%s/%s", shelf, name);
    bool ok = source->bundled ? settle(source, SOURCE_FOLDER, folder, error)
                              : error_set(error, "%s%s", error->message, buffer_text(&list));
    free(folder);
    free(shelf);
    buffer_free(&list);
    return ok;
}

bool cart_locate(const char *argument, CartSource *source, Error *error) {
    *source = (CartSource){0};
    char *path = memory_copy_text(argument);
    os_tidy_path(path);
    bool found = locate_path(path, source, error) ||
                 (!strpbrk(path, "/.") && locate_bundled(path, source, error));
    free(path);
    return found;
}

static bool read_lua_file(const char *path, Archive *archive, Error *error) {
    /* A link may have led to a file with another ending, or none. */
    const char *leaf = path_leaf(path) + strspn(path_leaf(path), ".");
    int stem = (int)(strlen(leaf) - (text_ends_with(leaf, ".lua") ? strlen(".lua") : 0));
    snprintf(archive->name, sizeof archive->name, "%.*s", stem, leaf);
    snprintf(archive->main, sizeof archive->main, "%.*s.lua", stem, leaf);
    Buffer code = {0};
    bool ok = file_read(path, MAX_CART_BYTES, &code, error) &&
              cart_files_add(&archive->files, archive->main, buffer_bytes(&code), error);
    buffer_free(&code);
    return ok;
}

static bool read_folder(const char *path, Selection selection, Archive *archive, Error *error) {
    snprintf(archive->name, sizeof archive->name, "%.*s", MAX_CART_PATH, path_leaf(path));
    snprintf(archive->main, sizeof archive->main, CART_MAIN_FILE);
    return folder_read(path, selection, &archive->files, error);
}

bool cart_read_package(const char *path, bool (*unpack)(Bytes, Archive *, Error *),
                       Archive *archive, Error *error) {
    Buffer file = {0};
    bool ok = file_read(path, MAX_PACKED_FILE_BYTES, &file, error) &&
              (unpack(buffer_bytes(&file), archive, error) ||
               error_set(error, "%s: %s", path, error->message));
    buffer_free(&file);
    return ok;
}

bool cart_read_archive(const CartSource *source, Selection selection, Archive *archive,
                       Error *error) {
    *archive = (Archive){0};
    bool ok = false;
    switch (source->kind) {
    case SOURCE_FOLDER: ok = read_folder(source->path, selection, archive, error); break;
    case SOURCE_LUA_FILE: ok = read_lua_file(source->path, archive, error); break;
    case SOURCE_PACKED:
        ok = cart_read_package(source->path, package_from_png, archive, error);
        break;
    }
    if (ok) {
        selection_apply(selection, &archive->files);
    } else {
        cart_files_free(&archive->files);
    }
    return ok;
}

Cart *cart_read(const CartSource *source, const Cart *previous, Error *error) {
    Archive archive;
    if (!cart_read_archive(source, SELECT_TO_RUN, &archive, error)) return NULL;
    return cart_from_archive(&archive, previous, error);
}

Cart *cart_load(const char *argument, CartSource *source, Error *error) {
    return cart_locate(argument, source, error) ? cart_read(source, NULL, error) : NULL;
}

bool cart_copy(const CartSource *source, const char *folder, Error *error) {
    Archive archive;
    if (!cart_read_archive(source, SELECT_TO_PACK, &archive, error)) return false;
    bool copied = archive_name_main(&archive, error) && folder_write(folder, &archive.files, error);
    cart_files_free(&archive.files);
    return copied;
}
