/* The sum of the voices over one tick, and its way out through the limiter. All of the
 * synthesiser's arithmetic is single IEEE operations, which round alike on every processor. */
#pragma once

#include "audio/frame.h"

#include <assert.h>
#include <stdint.h>

/* Pitch and level are set once a tick, 2.4 ms. Levels ramp across the tick, so nothing clicks. */
enum { FRAME_TICKS = 7, TICK_SAMPLES = FRAME_SAMPLES / FRAME_TICKS };
enum { TICK_RATE = FRAME_TICKS * FRAME_RATE };
static_assert(FRAME_SAMPLES % FRAME_TICKS == 0, "a frame is a whole number of ticks");

/* Four values, in whatever vector registers the compiler has. */
enum { LANES = 4, TICK_VECTORS = (TICK_SAMPLES + LANES - 1) / LANES };
typedef float Samples __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t Integers __attribute__((vector_size(sizeof(Samples))));
typedef uint32_t Phases __attribute__((vector_size(sizeof(Samples))));

/* Full scale is 1. The lanes past TICK_SAMPLES are worked on and thrown away. */
typedef struct {
    Samples vectors[TICK_VECTORS];
} TickMix;

static inline Samples samples_abs(Samples x) {
    return (Samples)((Integers)x & INT32_MAX);
}

/* `x`, negated where `sign` is negative. */
static inline Samples samples_flip(Samples x, Samples sign) {
    return (Samples)((Integers)x ^ ((Integers)sign & INT32_MIN));
}

/* max(x, 0) */
static inline Samples samples_positive(Samples x) {
    return (Samples)((Integers)x & (x > 0));
}

/* A value that moves in a straight line across a tick. */
typedef struct {
    Samples value;
    float step;
} Ramp;

static inline Ramp ramp_between(float from, float to) {
    float slope = (to - from) * (1.0f / TICK_SAMPLES);
    return (Ramp){from + slope * (Samples){1, 2, 3, 4}, slope * LANES};
}

static inline Samples ramp_next(Ramp *ramp) {
    Samples value = ramp->value;
    ramp->value += ramp->step;
    return value;
}

/* The limiter's gain after a tick in which the voices' levels add up to `load`. It follows levels
 * and not samples, so it is the same whether or not the tick was heard. */
float mix_limit(float gain, float load);

/* Applies a gain that moves between two values, and rounds off the peaks that remain. */
void mix_output(const TickMix *mix, float gain_from, float gain_to, int16_t out[TICK_SAMPLES]);
