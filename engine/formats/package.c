#include "formats/package.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/wire.h"
#include "formats/cartridge.h"
#include "formats/compress.h"
#include "formats/pico8/pico8.h"
#include "formats/png_chunks.h"

#include <stdlib.h>

enum { PACKAGE_VERSION = 1 };

/* By its letters' cases: optional, private, and safe for an editor to copy. */
#define CHUNK_TYPE "caRt"
#define PROGRAM_MARK "CairnExe"

void package_encode(const Archive *archive, Buffer *out) {
    Buffer plain = {0};
    archive_encode(archive, &plain);
    wire_put(out, PACKAGE_VERSION, sizeof(uint32_t));
    wire_put(out, plain.size, sizeof(uint32_t));
    wire_put(out, hash_bytes(HASH_START, plain.data, plain.size), sizeof(uint64_t));
    compress_append(buffer_bytes(&plain), out);
    buffer_free(&plain);
}

bool package_decode(Bytes package, Archive *archive, Error *error) {
    uint64_t version = 0, size = 0, hash = 0;
    if (wire_take(&package, sizeof(uint32_t), &version) && version > PACKAGE_VERSION) {
        return error_set(error,
                         "the cart needs a newer version of Cairn (its format is %u, not %d)",
                         (unsigned)version, PACKAGE_VERSION);
    }
    bool ok = version == PACKAGE_VERSION && wire_take(&package, sizeof(uint32_t), &size) &&
              wire_take(&package, sizeof(uint64_t), &hash);
    if (size > MAX_ARCHIVE_BYTES) {
        return error_set(error, "the cart unpacks to over the limit of %zu MiB",
                         2 * MAX_CART_BYTES / MIB);
    }
    uint8_t *plain = memory_alloc(size + 1, 1);
    ok = ok && inflate_exactly(package, plain, size) && hash_bytes(HASH_START, plain, size) == hash;
    ok = ok ? archive_decode((Bytes){plain, size}, archive, error)
            : error_set(error, "the cart is damaged: it does not match its size and checksum");
    free(plain);
    return ok;
}

void package_add_to_png(Buffer *file, const Archive *archive) {
    Buffer package = {0};
    package_encode(archive, &package);
    png_add_chunk(file, CHUNK_TYPE, buffer_bytes(&package));
    buffer_free(&package);
}

void package_add_to_program(Buffer *file, const Archive *archive) {
    size_t start = file->size;
    package_encode(archive, file);
    wire_put(file, file->size - start, sizeof(uint64_t));
    buffer_format(file, PROGRAM_MARK);
}

static bool find_in_png(Bytes file, Bytes *package, Error *error) {
    if (!png_check_chunks(file, error)) return false;
    if (png_find_chunk(file, CHUNK_TYPE, package)) return true;
    if (png_has_size(file, CARTRIDGE_WIDTH, CARTRIDGE_HEIGHT)) {
        return error_set(error, "the cartridge has no cart in it: an image editor or a web site "
                                "has re-saved the picture, so get the original file");
    }
    if (png_has_size(file, PICO8_PICTURE_WIDTH, PICO8_PICTURE_HEIGHT))
        return error_set(error, PICO8_ADVICE);
    return error_set(error, "a plain picture with no cart in it; if it was a cartridge, resizing "
                            "or re-saving it lost the cart");
}

static bool find_in_program(Bytes file, Bytes *package, Error *error) {
    const size_t trailer_size = sizeof(uint64_t) + sizeof PROGRAM_MARK - 1;
    Bytes front;
    uint64_t size;
    if (file.size < trailer_size || !wire_take_bytes(&file, file.size - trailer_size, &front) ||
        !wire_take(&file, sizeof size, &size) || !bytes_is(file, PROGRAM_MARK) ||
        size > front.size) {
        return error_set(error, "the program has no cart in it (`cairn export --exe` adds one)");
    }
    *package = (Bytes){front.data + front.size - size, size};
    return true;
}

bool package_from_png(Bytes file, Archive *archive, Error *error) {
    Bytes package;
    return find_in_png(file, &package, error) && package_decode(package, archive, error);
}

bool package_from_program(Bytes file, Archive *archive, Error *error) {
    Bytes package;
    return find_in_program(file, &package, error) && package_decode(package, archive, error);
}

bool package_is_in(Bytes file) {
    Bytes package;
    Error ignored;
    return png_find_chunk(file, CHUNK_TYPE, &package) || find_in_program(file, &package, &ignored);
}
