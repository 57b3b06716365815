/* How plain C, which knows nothing of Lua or of clocks, lets a time limit stop it. A loop that a
 * cart can make very long spends its work here. `expired` sets `left` again, or never returns. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Countdown {
    int64_t left;
    void (*expired)(struct Countdown *countdown);
} Countdown;

/* A unit of work is about a pixel or a cell. With no countdown, there is no limit. */
static inline void countdown_spend(Countdown *countdown, int64_t work) {
    if (countdown && (countdown->left -= work) < 0) countdown->expired(countdown);
}
