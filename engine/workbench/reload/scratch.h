/* Working memory that is all freed at once. An error or a limit can end a reload at any point, with
 * no chance to tidy up, so all that it allocates is kept here. */
#pragma once

#include <stddef.h>

/* Starts as {0}. */
typedef struct {
    struct ScratchBlock *first;
} Scratch;

/* Neither gives NULL. The first is zeroed. */
__attribute__((returns_nonnull)) void *scratch_alloc(Scratch *scratch, size_t count, size_t size);
__attribute__((returns_nonnull)) void *scratch_resize(Scratch *scratch, void *block, size_t count,
                                                      size_t size);

/* Frees one block early. NULL is fine. */
void scratch_release(Scratch *scratch, void *block);
void scratch_free(Scratch *scratch);

/* A growing array, which starts as {0}. */
#define LIST(Item)              \
    struct {                    \
        Item *items;            \
        size_t count, capacity; \
    }

/* Adds an item, and gives a pointer to it. That may move the others. */
#define LIST_ADD(scratch, list)                                                              \
    ((list).items = scratch_make_room(scratch, (list).items, (list).count, &(list).capacity, \
                                      sizeof(__typeof__(*(list).items)[1])),                 \
     &(list).items[(list).count++])

static inline void *scratch_make_room(Scratch *scratch, void *items, size_t count, size_t *capacity,
                                      size_t size) {
    if (items && count < *capacity) return items;
    *capacity = *capacity * 2 + 16;
    return scratch_resize(scratch, items, *capacity, size);
}

/* The list must not grow meanwhile. */
#define EACH(Item, name, list) \
    for (Item *name = (list).items; name && name < (list).items + (list).count; name++)
