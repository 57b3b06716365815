/* The names that can go on from what has been typed at the prompt. They are those of the game as it
 * is now, and looking for them runs none of its code. */
#pragma once

#include "workbench/inspector/top_names.h"

enum { MAX_OFFERS = 1000 };

/* Starts as {0}. */
typedef struct {
    size_t typed;  /* bytes of the name that are there already */
    size_t shared; /* bytes with which all that match begin */
    char **offers; /* in order */
    int count;
    bool has_more; /* than MAX_OFFERS */
} Completion;

/* `text` is the line up to the caret. */
void completion_find(Completion *completion, const TopNames *names, Bytes text);
void completion_free(Completion *completion);
