#include "formats/compress.h"

#include <stdlib.h>
#include <zlib.h>

static void compress_at(Bytes data, int level, Buffer *out) {
    size_t start = out->size;
    uLongf size = compressBound(data.size);
    uint8_t *room = buffer_extend(out, size);
    /* With this much room, only a lack of memory can make it fail. */
    if (compress2(room, &size, data.data, data.size, level) != Z_OK) abort();
    buffer_truncate(out, start + size);
}

void compress_append(Bytes data, Buffer *out) {
    compress_at(data, Z_BEST_COMPRESSION, out);
}

void compress_append_quickly(Bytes data, Buffer *out) {
    compress_at(data, Z_BEST_SPEED, out);
}

bool inflate_exactly(Bytes packed, void *out, size_t size) {
    enum { EITHER_HEADER = 32 };
    z_stream stream = {.next_in = (Bytef *)packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = out,
                       .avail_out = (uInt)size};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK) abort();
    bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole;
}
