/* What --stats prints: frame times and memory, gathered in a fixed amount of space. */
#pragma once

#include "console/console.h"

#include <stdio.h>

enum { STATS_STEPS_PER_DOUBLING = 64, STATS_BUCKETS = 40 * STATS_STEPS_PER_DOUBLING };

/* Starts as {0}. */
typedef struct {
    uint64_t frames, total_ns, longest_ns;
    uint64_t buckets[STATS_BUCKETS];
    size_t peak_memory;
    /* Just after a collection, so with no garbage. */
    size_t first_live, last_live, most_live;
} Stats;

/* Call after each frame. */
void stats_add(Stats *stats, const Console *console);
void stats_print(const Stats *stats, FILE *out);
