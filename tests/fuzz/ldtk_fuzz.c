/* LDtk's files: a project, a form feed, and a level. */
#include "fuzz.h"

void fuzz_one(Bytes input) {
    CartFiles files = {0};
    check(cart_files_add(&files, "map.ldtk", fuzz_until(&input, '\f'), &(Error){0}));
    check(cart_files_add(&files, "b.ldtkl", input, &(Error){0}));
    fuzz_layered_map(files);
}
