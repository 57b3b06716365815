#include "workbench/reload/scratch.h"

#include "base/memory.h"

#include <stdlib.h>

/* In front of each block. */
typedef struct ScratchBlock {
    _Alignas(max_align_t) struct ScratchBlock *next;
    struct ScratchBlock *previous;
} Header;

static void *link_block(Scratch *scratch, Header *header) {
    *header = (Header){.next = scratch->first};
    if (scratch->first) scratch->first->previous = header;
    scratch->first = header;
    return header + 1;
}

static Header *unlink_block(Scratch *scratch, void *block) {
    if (!block) return NULL;
    Header *header = (Header *)block - 1;
    if (header->next) header->next->previous = header->previous;
    *(header->previous ? &header->previous->next : &scratch->first) = header->next;
    return header;
}

void *scratch_alloc(Scratch *scratch, size_t count, size_t size) {
    return link_block(scratch, memory_alloc(1, sizeof(Header) + count * size));
}

void *scratch_resize(Scratch *scratch, void *block, size_t count, size_t size) {
    Header *header = unlink_block(scratch, block);
    return link_block(scratch, memory_resize(header, 1, sizeof(Header) + count * size));
}

void scratch_release(Scratch *scratch, void *block) {
    free(unlink_block(scratch, block));
}

void scratch_free(Scratch *scratch) {
    for (Header *header = scratch->first, *next; header; header = next) {
        next = header->next;
        free(header);
    }
    scratch->first = NULL;
}
