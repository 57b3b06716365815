#include "formats/compress.h"

#include <stdlib.h>
#include <zlib.h>

void compress_append(Bytes data, Buffer *out) {
    size_t start = out->size;
    uLongf size = compressBound(data.size);
    uint8_t *room = buffer_extend(out, size);
    /* With this much room, only a lack of memory can make it fail. */
    if (compress2(room, &size, data.data, data.size, Z_BEST_COMPRESSION) != Z_OK) abort();
    buffer_truncate(out, start + size);
}
