/* The curve that joins a recording's samples without adding any tone of its own: a sinc in a Kaiser
 * window. It passes all up to 0.38 of the sample rate, and takes 70 dB off all above 0.52. */
#pragma once

#include "audio/mix.h"

/* A point is made of the sample before it, SINC_BEHIND samples before that, and the rest after. */
enum { SINC_TAPS = 32, SINC_BEHIND = SINC_TAPS / 2 - 1, SINC_VECTORS = SINC_TAPS / LANES };
enum { SINC_ROW_BITS = 6, SINC_ROWS = 1 << SINC_ROW_BITS };

/* The taps' weights for points at even steps from one sample to the next. */
typedef struct {
    float rows[SINC_ROWS + 1][SINC_TAPS];
} SincTable;

typedef struct {
    Samples vectors[SINC_VECTORS];
} SincWeights;

void sinc_table_fill(SincTable *table);

static inline Samples samples_at(const float *values) {
    Samples samples;
    memcpy(&samples, values, sizeof samples);
    return samples;
}

/* For a point `fraction` / 2^32 of the way to the next sample. */
static inline SincWeights sinc_weights(const SincTable *table, uint32_t fraction) {
    uint32_t row = fraction >> (32 - SINC_ROW_BITS);
    float way = (float)(int32_t)(fraction << SINC_ROW_BITS >> 1) * 0x1p-31f;
    SincWeights weights;
#pragma GCC unroll 8
    for (int i = 0; i < SINC_VECTORS; i++) {
        Samples from = samples_at(&table->rows[row][i * LANES]);
        weights.vectors[i] = from + (samples_at(&table->rows[row + 1][i * LANES]) - from) * way;
    }
    return weights;
}

/* The point among these SINC_TAPS samples. */
static inline float sinc_gather(const SincWeights *weights, const float *samples) {
    Samples sum = {0};
#pragma GCC unroll 8
    for (int i = 0; i < SINC_VECTORS; i++)
        sum += weights->vectors[i] * samples_at(samples + i * LANES);
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

/* The reverse: shares a value at the point among these SINC_TAPS samples. */
static inline void sinc_scatter(const SincWeights *weights, float value, float *samples) {
#pragma GCC unroll 8
    for (int i = 0; i < SINC_VECTORS; i++) {
        Samples sum = samples_at(samples + i * LANES) + weights->vectors[i] * value;
        memcpy(samples + i * LANES, &sum, sizeof sum);
    }
}
