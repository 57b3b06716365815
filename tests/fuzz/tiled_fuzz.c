/* Tiled's files: a map, a tileset and a template, with a form feed between them. */
#include "fuzz.h"

void fuzz_one(Bytes input) {
    static const char *const NAMES[][3] = {{"map.tmx", "tiles.tsx", "sign.tx"},
                                           {"map.tmj", "tiles.tsj", "sign.tj"}};
    bool is_json = bytes_start_with(input, "{");
    CartFiles files = {0};
    for (int i = 0; i < 3; i++)
        check(cart_files_add(&files, NAMES[is_json][i], fuzz_until(&input, '\f'), &(Error){0}));
    fuzz_layered_map(files);
}
