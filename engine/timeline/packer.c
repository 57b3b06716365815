#include "timeline/packer.h"

#include "base/arena.h"
#include "base/limits.h"

#include <stdlib.h>

#define MIN_SLICE (32 * KIB)
#define MAX_BASE (4 * MIB)
enum { MAX_SLICES = 120 }; /* for one copy */

void packer_init(Packer *packer) {
    *packer = (Packer){0};
    if (deflateInit(&packer->stream, Z_BEST_SPEED) != Z_OK) abort();
}

void packer_free(Packer *packer) {
    deflateEnd(&packer->stream);
    buffer_free(&packer->base);
    buffer_free(&packer->slice);
    buffer_free(&packer->packed);
}

void packer_set_base(Packer *packer, Buffer *copy) {
    arena_scrub_copy(copy->data);
    buffer_free(&packer->base);
    buffer_append(&packer->base, copy->data, size_min(copy->size, MAX_BASE));
}

/* Turns part of a state, from `offset` on, into its difference from the base, or back. */
static void toggle_base(const Packer *packer, Buffer *part, size_t offset) {
    if (offset >= packer->base.size) return;
    size_t size = size_min(packer->base.size - offset, part->size);
    uint8_t *restrict bytes = part->data;
    const uint8_t *restrict base = packer->base.data + offset;
    for (size_t i = 0; i < size; i++) bytes[i] ^= base[i];
}

static void begin(Packer *packer, Buffer *copy) {
    z_stream *stream = &packer->stream;
    arena_scrub_copy(copy->data);
    deflateReset(stream);
    buffer_truncate(&packer->packed, 0);
    stream->avail_out = (uInt)deflateBound(stream, copy->size);
    stream->next_out = buffer_extend(&packer->packed, stream->avail_out);
    packer->packing = copy->data;
}

/* A copy holds bytes that were never set, such as the unused half of a Lua boolean or nil. Valgrind
 * reports zlib's reading them. That is harmless: they come back as they were, and the game never
 * looks at them. */
bool packer_step(Packer *packer, Buffer *copy) {
    if (!packer->packing) begin(packer, copy);
    z_stream *stream = &packer->stream;
    size_t left = copy->size - stream->total_in, slice = MIN_SLICE + copy->size / MAX_SLICES;
    buffer_set(&packer->slice, (Bytes){copy->data + stream->total_in, size_min(left, slice)});
    toggle_base(packer, &packer->slice, stream->total_in);
    stream->next_in = packer->slice.data;
    stream->avail_in = (uInt)packer->slice.size;
    if (deflate(stream, left <= slice ? Z_FINISH : Z_NO_FLUSH) != Z_STREAM_END) return false;

    buffer_free(copy);
    buffer_append(copy, packer->packed.data, stream->total_out);
    buffer_free(&packer->packed);
    packer->packing = NULL;
    return true;
}

void packer_forget(Packer *packer, const Buffer *copy) {
    if (packer->packing == copy->data) packer->packing = NULL;
}

Buffer packer_unpack(const Packer *packer, const Buffer *packed, size_t raw_size) {
    Buffer copy = {0};
    uLongf size = raw_size;
    uint8_t *room = buffer_extend(&copy, size);
    if (uncompress(room, &size, packed->data, packed->size) != Z_OK) abort();
    toggle_base(packer, &copy, 0);
    return copy;
}

size_t packer_bytes(const Packer *packer) {
    return packer->base.capacity + packer->packed.capacity;
}
