#include "storage/own_carts.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/cart_names.h"
#include "storage/paths.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FOLDER_CHARACTERS = 40 };

char *own_carts_folder(Error *error) {
    char *home = os_user_folder(OS_HOME);
    char *folder = home ? memory_format("%s/" OWN_CARTS, home) : NULL;
    if (!home) error_set(error, "There is no home folder to keep carts in.");
    free(home);
    return folder;
}

static bool is_taken(const char *name) {
    char *folder = own_carts_folder(&(Error){0});
    Names names = {0};
    if (folder) path_list(folder, &names);
    bool taken = text_is_word(bytes_of(name), OWN_EXPORTS);
    for (size_t i = 0; i < names.count; i++) taken |= text_is_word(bytes_of(name), names.items[i]);
    names_free(&names);
    free(folder);
    return taken;
}

static bool check_name(const char *name, Error *error) {
    const char *sign = strpbrk(name, "/\\:*?\"<>|");
    if (!*name) return error_set(error, "The cart needs a name.");
    if (sign) return error_set(error, "A folder's name cannot hold %c", *sign);
    if (*name == '.' || text_ends_with(name, "."))
        return error_set(error, "A name cannot start or end with a dot.");
    if (utf8_length(bytes_of(name)) > MAX_FOLDER_CHARACTERS)
        return error_set(error, "A name has %d characters at most.", MAX_FOLDER_CHARACTERS);
    if (is_taken(name)) return error_set(error, "That name is taken. Choose another.");
    return cart_name_check(name, error) && cart_name_check_portable(name, error);
}

char *own_carts_claim(const char *name, Error *error) {
    char *folder = check_name(name, error) ? own_carts_folder(error) : NULL;
    char *path = folder ? memory_format("%s/%s", folder, name) : NULL;
    free(folder);
    return path;
}

char *own_carts_free_name(const char *wish) {
    char *name = memory_copy_text(wish);
    for (int number = 2; is_taken(name); number++) {
        free(name);
        name = memory_format("%s-%d", wish, number);
    }
    return name;
}
