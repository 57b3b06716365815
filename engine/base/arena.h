/* A heap whose every byte, its allocator's own state included, lies in one run of memory at a
 * fixed address. Copying that run out and back later resumes whatever lived in it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define ARENA_MAX_CAPACITY ((size_t)1 << 31)
#define ARENA_MAX_TAG ((1u << 26) - 1)

typedef struct Arena Arena;

/* Makes an empty arena at the start of `memory`, which must be aligned to 8 bytes. */
Arena *arena_open(void *memory, size_t size);

/* Returns the size that it was opened with. */
size_t arena_close(Arena *arena);

/* Frees every block, whatever state the arena was left in. */
void arena_reset(Arena *arena);

/* As malloc, realloc and free, with blocks aligned to 8 bytes. Resizing to a smaller size never
 * fails. The same calls give the same offsets in every process. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_resize(Arena *arena, void *block, size_t size);
void arena_free(Arena *arena, void *block);

/* A number that its owner may keep with a block. It is 0 after allocating or resizing. */
uint32_t arena_tag(const Arena *arena, const void *block);
void arena_set_tag(Arena *arena, const void *block, uint32_t tag);

/* Bytes in live blocks, with their headers. */
size_t arena_used(const Arena *arena);

/* Bytes that a copy takes: up to the end of the highest live block. */
size_t arena_extent(const Arena *arena);

/* A copy holds pointers, so it can be restored only to the arena that it came from. */
void arena_copy(const Arena *arena, void *copy);
void arena_restore(Arena *arena, const void *copy, size_t size);

/* Zeroes the free space in a copy, so that it compresses well. */
void arena_scrub_copy(void *copy);
