/* Plays a sample at any speed. Like an oscillator's, its output is a function of its position, so
 * a tick that nobody hears is one addition and decodes nothing. */
#pragma once

#include "audio/sample.h"
#include "audio/sinc.h"

/* Starts as {0}, which is silent. */
typedef struct {
    int sample;              /* in the bank */
    uint64_t position, step; /* a frame is 2^32 */
    float level, peak;       /* the peak is the sample's own, around the position */
    bool started, ended;
    bool loop;    /* may be changed between ticks */
    bool wrapped; /* it has gone round its loop, whose end now lies behind the start */
} Sampler;

/* Starts at a frame, which must not be negative. From the first it is at `level` at once, which
 * keeps a drum sharp; from any other it fades in over a tick. */
void sampler_start(Sampler *sampler, int index, double frame, float level);

/* At a ratio of 1, the sample plays as it was recorded. */
void sampler_tune(Sampler *sampler, const Sample *sample, double ratio);

/* Adds one tick to `mix`, unless that is NULL, while moving to `level`. */
void sampler_run(Sampler *sampler, const Sample *sample, const SincTable *table, float level,
                 StereoMix *mix);

static inline double sampler_frame(const Sampler *sampler) {
    return (double)sampler->position * 0x1p-32;
}
