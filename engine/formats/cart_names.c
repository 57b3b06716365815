#include "formats/cart_names.h"

#include "base/file_name.h"

#include <stdlib.h>
#include <string.h>

bool cart_name_check_portable(const char *name, Error *error) {
    for (const char *part = name;; part++) {
        size_t size = strcspn(part, "/");
        const char *flaw = file_name_flaw((Bytes){(const uint8_t *)part, size});
        part += size;
        if (flaw) return error_set(error, "%.*s: Windows %s", (int)(part - name), name, flaw);
        if (!*part) return true;
    }
}

static int by_letters_then_case(const void *first, const void *second) {
    const Bytes *a = first, *b = second;
    int order = file_name_compare(*a, *b);
    return order ? order : memcmp(a->data, b->data, size_min(a->size, b->size));
}

/* An array of Bytes: each file's name, and those of the folders that lead to it. */
static Buffer all_paths(const CartFiles *files) {
    Buffer paths = {0};
    for (size_t i = 0; i < files->count; i++) {
        Bytes name = bytes_of(files->items[i].name);
        const char *last = i > 0 ? files->items[i - 1].name : "";
        for (size_t end = 1; end <= name.size; end++) {
            Bytes path = {name.data, end};
            bool is_new_folder =
                name.data[end] == '/' && strncmp(last, files->items[i].name, end + 1) != 0;
            if (end == name.size || is_new_folder) buffer_append(&paths, &path, sizeof path);
        }
    }
    return paths;
}

static bool check_case(const CartFiles *files, Error *error) {
    Buffer list = all_paths(files);
    Bytes *paths = (Bytes *)list.data;
    size_t count = list.size / sizeof *paths;
    if (count > 0) qsort(paths, count, sizeof *paths, by_letters_then_case);
    bool ok = true;
    for (size_t i = 1; ok && i < count; i++) {
        Bytes a = paths[i - 1], b = paths[i];
        ok = bytes_equal(a, b) || file_name_compare(a, b) != 0 ||
             error_set(error, "%.*s: Windows cannot tell it from %.*s, as only letter case differs",
                       BYTES_ARGS(a), BYTES_ARGS(b));
    }
    buffer_free(&list);
    return ok;
}

bool cart_names_check_portable(const CartFiles *files, Error *error) {
    for (size_t i = 0; i < files->count; i++) {
        if (!cart_name_check_portable(files->items[i].name, error)) return false;
    }
    return check_case(files, error);
}
