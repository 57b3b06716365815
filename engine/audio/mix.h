/* The sum of the voices over one tick, and its way out through the limiter. All of the
 * synthesiser's arithmetic is single IEEE operations, which round alike on every processor. */
#pragma once

#include "audio/frame.h"

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The synthesiser's tick is a seventh of a frame, or 2.4 ms, and is not the shell's. Pitch and
 * level are set once a tick. Levels ramp across the tick, so nothing clicks. */
enum { FRAME_TICKS = 7, TICK_SAMPLES = FRAME_SAMPLES / FRAME_TICKS };
enum { TICK_RATE = FRAME_TICKS * FRAME_RATE };
static_assert(FRAME_SAMPLES % FRAME_TICKS == 0, "a frame is a whole number of ticks");

/* Four values, in whatever vector registers the compiler has. */
enum { LANES = 4, TICK_VECTORS = (TICK_SAMPLES + LANES - 1) / LANES };
typedef float Samples __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t Integers __attribute__((vector_size(sizeof(Samples))));
typedef uint32_t Phases __attribute__((vector_size(sizeof(Samples))));
typedef int16_t Shorts __attribute__((vector_size(LANES * sizeof(int16_t))));

/* Full scale is 1. The lanes past TICK_SAMPLES are worked on and thrown away. */
typedef struct {
    Samples vectors[TICK_VECTORS];
} TickMix;

/* The left channel is mid + side, and the right is mid - side. What is in the centre has no side,
 * and so costs no more than mono. */
typedef struct {
    TickMix mid, side;
    bool wide; /* or else `side` counts as zero, whatever it holds */
} StereoMix;

static inline StereoMix *stereo_mix_clear(StereoMix *mix) {
    memset(&mix->mid, 0, sizeof mix->mid);
    mix->wide = false;
    return mix;
}

/* The side, ready to be added to. */
static inline TickMix *stereo_mix_side(StereoMix *mix) {
    if (!mix->wide) memset(&mix->side, 0, sizeof mix->side);
    mix->wide = true;
    return &mix->side;
}

static inline Samples samples_load(const int16_t values[LANES]) {
    Shorts shorts;
    memcpy(&shorts, values, sizeof shorts);
    return __builtin_convertvector(__builtin_convertvector(shorts, Integers), Samples);
}

/* Rounds towards zero. Each must fit. */
static inline Shorts samples_to_shorts(Samples x) {
    return __builtin_convertvector(__builtin_convertvector(x, Integers), Shorts);
}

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

/* A voice's load is the share of full scale that it may take. This gives the limiter's gain after a
 * tick in which the loads add up to `load`. It follows levels and not samples, so it is the same
 * whether or not the tick was heard. */
float mix_limit(float gain, float load);

/* Applies a gain that moves between two values, and rounds off the peaks that remain. */
void mix_output(const StereoMix *mix, float gain_from, float gain_to,
                int16_t out[TICK_SAMPLES * SOUND_CHANNELS]);
