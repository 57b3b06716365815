/* A segregated-fit allocator with boundary tags.
 *
 * Blocks lie end to end from the Arena struct up to `top`. Each starts with a header; a free one
 * also holds its list links, and ends with its size so that the next block can find it. Freeing
 * merges neighbours at once and lowers `top` when it can, which keeps copies small. Links are
 * offsets, so the layout is the same for 32-bit and 64-bit pointers.
 *
 * Under AddressSanitizer everything but the bytes that were asked for is poisoned. */
#include "base/arena.h"

#include "base/sanitizer.h"

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#define UNCHECKED __attribute__((no_sanitize_address))
#define HOT
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define UNCHECKED
#define HOT \
    __attribute__((flatten)) /* inlines its helpers, whose calls cost as much as their work */
#endif

enum {
    ALIGNMENT = 8,
    HEADER_SIZE = 8,
    MIN_BLOCK = 24,
    IS_FREE = 1,
    FOLLOWS_FREE = 2,
    /* A bin for each size below 2^EXACT_BITS, then 2^SPLIT_BITS bins for each doubling. */
    EXACT_BITS = 9,
    SPLIT_BITS = 3,
    EXACT_BINS = (1 << EXACT_BITS) / ALIGNMENT,
    BINS = 256,
    POISON_MARGIN = 4096,
    /* New blocks mostly climb the arena, and Lua's collector frees them on the way back down. When
     * there are more than the cache holds, it pays to fetch this far ahead of both. */
    LOOK_AHEAD = 2048,
};

typedef struct {
    uint32_t size_and_flags;
    uint32_t spare : 6; /* bytes at its end that its owner did not ask for */
    uint32_t tag : 26;
    uint32_t next, previous; /* only while free */
} Block;

struct Arena {
    uint32_t capacity, top;
    uint64_t used;
    uint64_t occupied[BINS / 64]; /* a bit for each bin that holds a block */
    uint32_t bins[BINS];
};

static Block *block_at(const Arena *arena, uint32_t offset) {
    return (Block *)((char *)arena + offset);
}

UNCHECKED static uint32_t size_at(const Arena *arena, uint32_t offset) {
    return block_at(arena, offset)->size_and_flags & ~(uint32_t)(ALIGNMENT - 1);
}

UNCHECKED static uint32_t asked_at(const Arena *arena, uint32_t offset) {
    return size_at(arena, offset) - HEADER_SIZE - block_at(arena, offset)->spare;
}

UNCHECKED static bool has_flag(const Arena *arena, uint32_t offset, uint32_t flag) {
    return offset < arena->top && (block_at(arena, offset)->size_and_flags & flag);
}

static uint32_t offset_of(const Arena *arena, const void *payload) {
    return (uint32_t)((const char *)payload - (const char *)arena) - HEADER_SIZE;
}

static uint32_t block_size_for(size_t asked) {
    uint32_t size = ((uint32_t)asked + HEADER_SIZE + ALIGNMENT - 1) & ~(uint32_t)(ALIGNMENT - 1);
    return size < MIN_BLOCK ? MIN_BLOCK : size;
}

static unsigned bin_of(uint32_t size) {
    if (size < 1u << EXACT_BITS) return size / ALIGNMENT;
    unsigned high_bit = 31 - (unsigned)__builtin_clz(size);
    unsigned split = size >> (high_bit - SPLIT_BITS) & ((1u << SPLIT_BITS) - 1);
    return EXACT_BINS + ((high_bit - EXACT_BITS) << SPLIT_BITS) + split;
}

UNCHECKED static void unlink_free(Arena *arena, uint32_t offset) {
    const Block *block = block_at(arena, offset);
    if (block->next) block_at(arena, block->next)->previous = block->previous;
    if (block->previous) {
        block_at(arena, block->previous)->next = block->next;
        return;
    }
    unsigned bin = bin_of(size_at(arena, offset));
    arena->bins[bin] = block->next;
    if (!block->next) arena->occupied[bin / 64] &= ~(UINT64_C(1) << bin % 64);
}

/* Frees a span that follows a live block, merging it with whatever is free after it. */
UNCHECKED static void release(Arena *arena, uint32_t offset, uint32_t size) {
    if (offset + size == arena->top) {
        arena->top = offset;
        return;
    }
    if (has_flag(arena, offset + size, IS_FREE)) {
        unlink_free(arena, offset + size);
        size += size_at(arena, offset + size);
    }
    unsigned bin = bin_of(size);
    Block *block = block_at(arena, offset), *after = block_at(arena, offset + size);
    block->size_and_flags = size | IS_FREE;
    block->next = arena->bins[bin];
    block->previous = 0;
    if (block->next) block_at(arena, block->next)->previous = offset;
    arena->bins[bin] = offset;
    arena->occupied[bin / 64] |= UINT64_C(1) << bin % 64;
    ((uint32_t *)after)[-1] = size;
    after->size_and_flags |= FOLLOWS_FREE;
}

/* Makes a live block at the start of a span of `room` bytes, and frees what is left over. */
UNCHECKED static void *claim(Arena *arena, uint32_t offset, uint32_t room, size_t asked,
                             uint32_t flags) {
    uint32_t size = block_size_for(asked);
    if (room - size >= MIN_BLOCK) {
        release(arena, offset + size, room - size);
    } else {
        size = room;
        if (offset + size < arena->top) {
            block_at(arena, offset + size)->size_and_flags &= ~(uint32_t)FOLLOWS_FREE;
        }
    }
    Block *block = block_at(arena, offset);
    block->size_and_flags = size | flags;
    block->spare = size - HEADER_SIZE - (uint32_t)asked;
    block->tag = 0;
    arena->used += size;
    __builtin_prefetch((char *)block + LOOK_AHEAD, 1);
    char *payload = (char *)block + HEADER_SIZE;
    ASAN_POISON_MEMORY_REGION(block, size);
    ASAN_UNPOISON_MEMORY_REGION(payload, asked);
    return payload;
}

/* Unlinks a free block of at least `size` bytes, and returns its offset or 0. */
static uint32_t take_free(Arena *arena, uint32_t size) {
    unsigned bin = bin_of(size);
    uint32_t found = arena->bins[bin];
    if (!found || size_at(arena, found) < size) {
        unsigned word = ++bin / 64;
        uint64_t bits = arena->occupied[word] & UINT64_MAX << bin % 64;
        while (!bits && ++word < BINS / 64) bits = arena->occupied[word];
        if (!bits) return 0;
        found = arena->bins[word * 64 + (unsigned)__builtin_ctzll(bits)];
    }
    unlink_free(arena, found);
    return found;
}

static bool raise_top(Arena *arena, uint32_t size) {
    if (size > arena->capacity - arena->top) return false;
    arena->top += size;
    ASAN_POISON_MEMORY_REGION(block_at(arena, arena->top), POISON_MARGIN);
    return true;
}

Arena *arena_open(void *memory, size_t size) {
    assert(size > sizeof(Arena) + POISON_MARGIN && size <= ARENA_MAX_CAPACITY);
    Arena *arena = memory;
    *arena = (Arena){.capacity = (uint32_t)size - POISON_MARGIN, .top = sizeof(Arena)};
    return arena;
}

size_t arena_close(Arena *arena) {
    size_t size = (size_t)arena->capacity + POISON_MARGIN;
    ASAN_UNPOISON_MEMORY_REGION(arena, size);
    return size;
}

void arena_reset(Arena *arena) {
    *arena = (Arena){.capacity = arena->capacity, .top = sizeof(Arena)};
}

HOT void *arena_alloc(Arena *arena, size_t size) {
    if (size > arena->capacity) return NULL;
    uint32_t room = block_size_for(size), offset = take_free(arena, room);
    if (offset) return claim(arena, offset, size_at(arena, offset), size, 0);
    offset = arena->top;
    return raise_top(arena, room) ? claim(arena, offset, room, size, 0) : NULL;
}

UNCHECKED void *arena_resize(Arena *arena, void *block, size_t size) {
    if (!block) return arena_alloc(arena, size);
    if (size > arena->capacity) return NULL;
    uint32_t offset = offset_of(arena, block), old_size = size_at(arena, offset);
    uint32_t wanted = block_size_for(size), end = offset + old_size, room = old_size;
    if (wanted > room && end == arena->top && raise_top(arena, wanted - room)) {
        room = wanted;
    } else if (wanted > room && has_flag(arena, end, IS_FREE) &&
               room + size_at(arena, end) >= wanted) {
        unlink_free(arena, end);
        room += size_at(arena, end);
    }
    if (wanted <= room) {
        arena->used -= old_size;
        ASAN_POISON_MEMORY_REGION(block_at(arena, offset), old_size);
        uint32_t flags = block_at(arena, offset)->size_and_flags & FOLLOWS_FREE;
        return claim(arena, offset, room, size, flags);
    }
    void *moved = arena_alloc(arena, size);
    if (!moved) return NULL;
    memcpy(moved, block, asked_at(arena, offset));
    arena_free(arena, block);
    return moved;
}

HOT UNCHECKED void arena_free(Arena *arena, void *block) {
    if (!block) return;
    uint32_t offset = offset_of(arena, block), size = size_at(arena, offset);
    __builtin_prefetch(block_at(arena, offset - LOOK_AHEAD * (offset > LOOK_AHEAD)), 1);
    assert(offset < arena->top && !has_flag(arena, offset, IS_FREE));
    ASAN_POISON_MEMORY_REGION(block_at(arena, offset), size);
    arena->used -= size;
    if (has_flag(arena, offset, FOLLOWS_FREE)) {
        uint32_t before = ((uint32_t *)block_at(arena, offset))[-1];
        offset -= before;
        size += before;
        unlink_free(arena, offset);
    }
    release(arena, offset, size);
}

UNCHECKED uint32_t arena_tag(const Arena *arena, const void *block) {
    return block_at(arena, offset_of(arena, block))->tag;
}

UNCHECKED void arena_set_tag(Arena *arena, const void *block, uint32_t tag) {
    assert(tag <= ARENA_MAX_TAG);
    block_at(arena, offset_of(arena, block))->tag = tag;
}

size_t arena_used(const Arena *arena) {
    return (size_t)arena->used;
}

size_t arena_extent(const Arena *arena) {
    return arena->top;
}

UNCHECKED static void poison_all_but_live(const Arena *arena) {
    if (!ADDRESS_SANITIZER) return;
    ASAN_POISON_MEMORY_REGION(arena + 1, arena->top - sizeof(Arena) + POISON_MARGIN);
    for (uint32_t offset = sizeof(Arena); offset < arena->top; offset += size_at(arena, offset)) {
        if (has_flag(arena, offset, IS_FREE)) continue;
        ASAN_UNPOISON_MEMORY_REGION(block_at(arena, offset + HEADER_SIZE), asked_at(arena, offset));
    }
}

/* In one piece: leaving out the free blocks makes a rollback up to three times as slow. */
void arena_copy(const Arena *arena, void *copy) {
    ASAN_UNPOISON_MEMORY_REGION(arena, arena->top);
    memcpy(copy, arena, arena->top);
    poison_all_but_live(arena);
}

void arena_restore(Arena *arena, const void *copy, size_t size) {
    ASAN_UNPOISON_MEMORY_REGION(arena, size);
    memcpy(arena, copy, size);
    assert(arena->top == size);
    poison_all_but_live(arena);
}

void arena_scrub_copy(void *copy) {
    const Arena *arena = copy;
    for (uint32_t offset = sizeof(Arena); offset < arena->top; offset += size_at(arena, offset)) {
        if (!has_flag(arena, offset, IS_FREE)) continue;
        memset(block_at(arena, offset) + 1, 0,
               size_at(arena, offset) - sizeof(Block) - sizeof(uint32_t));
    }
}
