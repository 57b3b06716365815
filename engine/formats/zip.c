#include "formats/zip.h"

#include "base/wire.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    LOCAL_HEADER = 0x04034b50,
    DIRECTORY_ENTRY = 0x02014b50,
    DIRECTORY_END = 0x06054b50,
    VERSION = 20, /* the first with deflate */
    MADE_ON_UNIX = 3 << 8,
    FIRST_DAY = 1 << 5 | 1, /* 1 January 1980 */
    PLAIN_FILE_MODE = 0100644,
    MEMORY_LEVEL = 8, /* zlib's default */
};

static Buffer deflate_bare(Bytes data) {
    z_stream stream = {.next_in = (Bytef *)data.data, .avail_in = (uInt)data.size};
    Buffer out = {0};
    /* With this much room, only a lack of memory can make either call fail. */
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        abort();
    }
    stream.avail_out = (uInt)deflateBound(&stream, data.size);
    stream.next_out = buffer_extend(&out, stream.avail_out);
    if (deflate(&stream, Z_FINISH) != Z_STREAM_END) abort();
    buffer_truncate(&out, stream.total_out);
    deflateEnd(&stream);
    return out;
}

/* The fields that a file's own header and its directory entry share. */
static void describe(const char *name, Bytes data, size_t packed_size, Buffer *out) {
    wire_put(out, VERSION, 2);
    wire_put(out, 0, 2); /* flags */
    wire_put(out, Z_DEFLATED, 2);
    wire_put(out, 0, 2); /* midnight */
    wire_put(out, FIRST_DAY, 2);
    wire_put(out, crc32_z(0, data.data, data.size), 4);
    wire_put(out, packed_size, 4);
    wire_put(out, data.size, 4);
    wire_put(out, strlen(name), 2);
    wire_put(out, 0, 2); /* extra fields */
}

void zip_encode(const char *name, Bytes data, Buffer *out) {
    size_t start = out->size;
    Buffer packed = deflate_bare(data);
    wire_put(out, LOCAL_HEADER, 4);
    describe(name, data, packed.size, out);
    buffer_append(out, name, strlen(name));
    buffer_append(out, packed.data, packed.size);

    size_t directory = out->size;
    wire_put(out, DIRECTORY_ENTRY, 4);
    wire_put(out, MADE_ON_UNIX | VERSION, 2);
    describe(name, data, packed.size, out);
    wire_put(out, 0, 6); /* no comment, the first disk, no internal attributes */
    wire_put(out, (uint32_t)PLAIN_FILE_MODE << 16, 4);
    wire_put(out, 0, 4); /* where its header is */
    buffer_append(out, name, strlen(name));

    size_t directory_size = out->size - directory;
    wire_put(out, DIRECTORY_END, 4);
    wire_put(out, 0, 4); /* disk numbers */
    wire_put(out, 1, 2); /* entries on this disk */
    wire_put(out, 1, 2); /* and in all */
    wire_put(out, directory_size, 4);
    wire_put(out, directory - start, 4);
    wire_put(out, 0, 2); /* no comment */
    buffer_free(&packed);
}
