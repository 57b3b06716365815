/* Working memory that is all freed at once. An error or a limit can end a reload at any point, with
 * no chance to tidy up, so all that it allocates is kept here. */
#pragma once

#include <stddef.h>

/* Starts as {0}. */
typedef struct {
    struct ScratchBlock *first;
} Scratch;

/* Zeroed. */
void *scratch_alloc(Scratch *scratch, size_t count, size_t size);
void *scratch_resize(Scratch *scratch, void *block, size_t count, size_t size);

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
#define LIST_ADD(scratch, list)                                                                  \
    ((list).items =                                                                              \
         (list).count < (list).capacity                                                          \
             ? (list).items                                                                      \
             : scratch_resize(scratch, (list).items, (list).capacity = (list).capacity * 2 + 16, \
                              sizeof(*(list).items)),                                            \
     &(list).items[(list).count++])

/* The list must not grow meanwhile. */
#define EACH(Item, name, list) \
    for (Item *name = (list).items; name && name < (list).items + (list).count; name++)
