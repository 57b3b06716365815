/* Cartridges and exported programs, and, past their checksums, the archive inside them. */
#include "fuzz.h"

#include "console/build.h"
#include "formats/package.h"
#include "storage/cart_source.h"

#include <string.h>

static void try_archive(Archive *archive) {
    for (size_t i = 0; i < archive->files.count; i++) {
        const char *name = archive->files.items[i].name;
        check(name[0] != '/' && strncmp(name, "../", 3) != 0 && !strstr(name, "/../"));
    }
    Error error;
    cart_release(cart_from_archive(archive, NULL, &error));
}

void fuzz_one(Bytes input) {
    Archive archive;
    Error error;
    if (archive_decode(input, &archive, &error)) try_archive(&archive);
    if (!package_is_in(input)) return;
    const char *path = fuzz_file(input);
    if (cart_read_package(path, package_from_png, &archive, &error)) try_archive(&archive);
    if (cart_read_package(path, package_from_program, &archive, &error)) try_archive(&archive);
}
