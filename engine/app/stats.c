#include "app/stats.h"

#include "console/frame.h"
#include "os/os.h"

#include <math.h>

void stats_add(Stats *stats, const Console *console) {
    uint64_t ns = console_output(console)->frame_ns;
    int bucket = (int)(log2((double)ns + 1) * STATS_STEPS_PER_DOUBLING);
    stats->buckets[int_min(bucket, STATS_BUCKETS - 1)]++;
    stats->frames++;
    stats->total_ns += ns;
    if (ns > stats->longest_ns) stats->longest_ns = ns;

    size_t memory = console_memory(console);
    if (memory > stats->peak_memory) stats->peak_memory = memory;
    if (console_machine(console)->frame % COLLECT_INTERVAL != 0) return;
    if (!stats->first_live) stats->first_live = memory;
    if (memory > stats->most_live) stats->most_live = memory;
    stats->last_live = memory;
}

static double percentile_us(const Stats *stats, double share) {
    uint64_t below = 0;
    for (int bucket = 0; bucket < STATS_BUCKETS; bucket++) {
        below += stats->buckets[bucket];
        if ((double)below < share * (double)stats->frames) continue;
        double ns = exp2((bucket + 0.5) / STATS_STEPS_PER_DOUBLING);
        return fmin(ns, (double)stats->longest_ns) / 1000;
    }
    return 0;
}

void stats_print(const Stats *stats, FILE *out) {
    fprintf(out, "frames: %llu\n", (unsigned long long)stats->frames);
    if (stats->frames > 0) {
        fprintf(out,
                "frame time: median %.1f µs, mean %.1f µs, 99th percentile %.1f µs, "
                "longest %.1f µs\n",
                percentile_us(stats, 0.5), (double)stats->total_ns / (double)stats->frames / 1000,
                percentile_us(stats, 0.99), (double)stats->longest_ns / 1000);
        fprintf(out, "cart memory: peak %zu KiB", stats->peak_memory / KIB);
        if (stats->first_live) {
            fprintf(out, "; without garbage first %zu KiB, last %zu KiB, most %zu KiB",
                    stats->first_live / KIB, stats->last_live / KIB, stats->most_live / KIB);
        }
        fputc('\n', out);
    }
    fprintf(out, "process memory: peak %zu KiB\n", os_peak_memory() / KIB);
}
