/* The LZMA decoder as a module of its own, which unpacks the rest of a page. Browsers have only
 * deflate, with which a page is a third larger. bundle.js lays out the memory. */
#include <LzmaDec.h>
#include <emscripten.h>

EMSCRIPTEN_KEEPALIVE size_t unpack(const Byte *stream, size_t size, Byte *out, size_t wanted);

static void *lend(ISzAllocPtr allocator, size_t size) {
    (void)allocator;
    static CLzmaProb probabilities[1 << 14];
    return size <= sizeof probabilities ? probabilities : NULL;
}

static void take_back(ISzAllocPtr allocator, void *block) {
    (void)allocator, (void)block;
}

/* The stream starts with LZMA's five bytes of properties, and may go on past what is wanted.
 * Returns how much of it was needed, or 0 if it is damaged. */
size_t unpack(const Byte *stream, size_t size, Byte *out, size_t wanted) {
    if (size < LZMA_PROPS_SIZE) return 0;
    SizeT read = size - LZMA_PROPS_SIZE, written = wanted;
    ELzmaStatus status;
    SRes result =
        LzmaDecode(out, &written, stream + LZMA_PROPS_SIZE, &read, stream, LZMA_PROPS_SIZE,
                   LZMA_FINISH_ANY, &status, &(ISzAlloc){lend, take_back});
    return result == SZ_OK && written == wanted ? LZMA_PROPS_SIZE + read : 0;
}
