#include "formats/archive.h"

#include "base/wire.h"

#include <string.h>

void archive_encode(const Archive *archive, Buffer *out) {
    wire_put_string(out, bytes_of(archive->name));
    wire_put_string(out, bytes_of(archive->main));
    for (size_t i = 0; i < archive->files.count; i++) {
        wire_put_string(out, bytes_of(archive->files.items[i].name));
        wire_put_string(out, buffer_bytes(&archive->files.items[i].data));
    }
}

static bool take_name(Bytes *in, char name[MAX_CART_PATH + 1]) {
    Bytes string;
    if (!wire_take_string(in, &string) || string.size > MAX_CART_PATH ||
        memchr(string.data, '\0', string.size)) {
        return false;
    }
    memcpy(name, string.data, string.size);
    name[string.size] = '\0';
    return true;
}

static bool take_all(Bytes in, Archive *archive, Error *error) {
    bool whole = take_name(&in, archive->name) && take_name(&in, archive->main);
    while (whole && in.size > 0) {
        char name[MAX_CART_PATH + 1];
        Bytes data;
        whole = take_name(&in, name) && wire_take_string(&in, &data);
        if (whole && !cart_files_add(&archive->files, name, data, error)) return false;
    }
    if (!whole) return error_set(error, "the cart's list of files is damaged");
    return (cart_role(archive->main) == ROLE_CODE &&
            cart_files_find(&archive->files, archive->main)) ||
           error_set(error, "the cart's main file is missing");
}

bool archive_decode(Bytes bytes, Archive *archive, Error *error) {
    *archive = (Archive){0};
    if (take_all(bytes, archive, error)) return true;
    cart_files_free(&archive->files);
    return false;
}

bool archive_name_main(Archive *archive, Error *error) {
    const CartFile *main_file = cart_files_find(&archive->files, archive->main);
    if (!main_file || strcmp(archive->main, CART_MAIN_FILE) == 0) return true;
    Buffer code = buffer_copy(&main_file->data);
    cart_files_remove(&archive->files, (size_t)(main_file - archive->files.items));
    bool ok = cart_files_add(&archive->files, CART_MAIN_FILE, buffer_bytes(&code), error);
    buffer_free(&code);
    return ok;
}
