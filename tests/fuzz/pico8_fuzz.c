/* Importing from PICO-8. An input is tried as a file, and as the packed code of a .p8.png. */
#include "fuzz.h"

#include "app/import/import.h"
#include "formats/pico8/code.h"

enum { CODE_BYTES = 0x3d00 };

static void try_file(Bytes file) {
    CartFiles files = {0};
    Buffer remarks = {0};
    Error error;
    if (import_pico8("a.p8", file, &files, &remarks, &error)) {
        /* A score may be refused for passing a limit, but never for how it is written. */
        for (const char *at = buffer_text(&remarks); (at = strstr(at, "Left out: ")); at++) {
            Bytes line = {(const uint8_t *)at, strcspn(at, "\n")};
            check(bytes_find(line, "at most") || bytes_find(line, "65536") ||
                  bytes_find(line, "limit"));
        }
    }
    buffer_free(&remarks);
    cart_files_free(&files);
}

static void try_code(Bytes input) {
    Buffer stored = {0}, code = {0};
    memset(buffer_extend(&stored, CODE_BYTES), 0, CODE_BYTES);
    if (input.size > 0) memcpy(stored.data, input.data, size_min(input.size, CODE_BYTES));
    pico8_code_unpack(buffer_bytes(&stored), &code);
    buffer_free(&stored);
    buffer_free(&code);
}

void fuzz_one(Bytes input) {
    Buffer file = fuzz_mended_png(input);
    try_file(buffer_bytes(&file));
    buffer_free(&file);
    try_code(input);
}
