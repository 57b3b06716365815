#include "formats/png_chunks.h"

#include "base/wire.h"

#include <string.h>
#include <zlib.h>

static const char SIGNATURE[] = "\x89PNG\r\n\x1a\n";

enum { SIGNATURE_SIZE = sizeof SIGNATURE - 1, FIELD_SIZE = 4, EMPTY_CHUNK_SIZE = 3 * FIELD_SIZE };

typedef struct {
    Bytes type, body;
    uint32_t checksum;
} Chunk;

bool png_has_signature(Bytes file) {
    return file.size >= SIGNATURE_SIZE && memcmp(file.data, SIGNATURE, SIGNATURE_SIZE) == 0;
}

static Bytes chunks_of(Bytes file) {
    if (!png_has_signature(file)) return (Bytes){0};
    return bytes_after(file, SIGNATURE_SIZE);
}

/* PNG's numbers have their highest byte first, so they are swapped from and to base/wire.h's. */
static bool take_field(Bytes *in, uint32_t *number) {
    uint64_t swapped;
    if (!wire_take(in, FIELD_SIZE, &swapped)) return false;
    *number = __builtin_bswap32((uint32_t)swapped);
    return true;
}

static bool take_chunk(Bytes *chunks, Chunk *chunk) {
    uint32_t size;
    return take_field(chunks, &size) && wire_take_bytes(chunks, FIELD_SIZE, &chunk->type) &&
           wire_take_bytes(chunks, size, &chunk->body) && take_field(chunks, &chunk->checksum);
}

static uint32_t checksum_of(Bytes type, Bytes body) {
    return (uint32_t)crc32_z(crc32_z(0, type.data, type.size), body.data, body.size);
}

bool png_find_chunk(Bytes file, const char *type, Bytes *body) {
    Bytes chunks = chunks_of(file);
    for (Chunk chunk; take_chunk(&chunks, &chunk) && !bytes_is(chunk.type, "IEND");) {
        *body = chunk.body;
        if (bytes_is(chunk.type, type)) return true;
    }
    return false;
}

bool png_has_size(Bytes file, uint32_t width, uint32_t height) {
    Bytes header;
    uint32_t found_width, found_height;
    return png_find_chunk(file, "IHDR", &header) && take_field(&header, &found_width) &&
           take_field(&header, &found_height) && found_width == width && found_height == height;
}

bool png_check_chunks(Bytes file, Error *error) {
    if (!png_has_signature(file)) return error_set(error, "not a PNG file");
    Bytes chunks = chunks_of(file);
    for (Chunk chunk; take_chunk(&chunks, &chunk);) {
        if (chunk.checksum != checksum_of(chunk.type, chunk.body)) {
            return error_set(error, "the file is damaged: a checksum is wrong");
        }
        if (bytes_is(chunk.type, "IEND")) return true;
    }
    return error_set(error, "the file is truncated: its end is missing");
}

static void put_chunk(Buffer *file, const char *type, Bytes body) {
    wire_put(file, __builtin_bswap32((uint32_t)body.size), FIELD_SIZE);
    buffer_append(file, type, FIELD_SIZE);
    buffer_append(file, body.data, body.size);
    wire_put(file, __builtin_bswap32(checksum_of(bytes_of(type), body)), FIELD_SIZE);
}

void png_add_chunk(Buffer *file, const char *type, Bytes body) {
    buffer_truncate(file, file->size - EMPTY_CHUNK_SIZE);
    put_chunk(file, type, body);
    put_chunk(file, "IEND", bytes_of(""));
}

static bool is_grey(Bytes file) {
    enum { COLOR_TYPE_AT = 9, HAS_COLOR = 2 };
    Bytes header;
    return png_find_chunk(file, "IHDR", &header) && header.size > COLOR_TYPE_AT &&
           !(header.data[COLOR_TYPE_AT] & HAS_COLOR);
}

/* In a chunk's type, a small first letter means optional and a small last one safe to copy. A grey
 * picture is written in colour, which its profile does not fit. */
static bool outlasts_edits(Bytes type, bool was_grey) {
    enum { SMALL_LETTER = 0x20 };
    if (type.data[0] & type.data[FIELD_SIZE - 1] & SMALL_LETTER) return true;
    return bytes_is(type, "gAMA") || bytes_is(type, "cHRM") || bytes_is(type, "sRGB") ||
           (bytes_is(type, "iCCP") && !was_grey);
}

void png_keep_notes(Bytes edited, Bytes original, Buffer *out) {
    bool was_grey = is_grey(original);
    buffer_append(out, edited.data, PNG_HEAD_BYTES);
    Bytes chunks = chunks_of(original), start = chunks;
    for (Chunk chunk; take_chunk(&chunks, &chunk) && !bytes_is(chunk.type, "IEND");
         start = chunks) {
        if (outlasts_edits(chunk.type, was_grey)) {
            buffer_append(out, start.data, start.size - chunks.size);
        }
    }
    buffer_append(out, edited.data + PNG_HEAD_BYTES, edited.size - PNG_HEAD_BYTES);
}
