/* The last stage before the sound card: the volume, and smoothing over the jumps in the wave that
 * pausing, restarting and seeking make. Starts as {0}. */
#pragma once

#include "audio/frame.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double gain;
    /* For each channel: the latest sample, and the fading difference that hides a jump. */
    double last[SOUND_CHANNELS], offset[SOUND_CHANNELS];
    bool sounding, jumped;
    int blip_age; /* samples since speaker_blip, plus one; 0 when it is over */
    SoundFrame out;
} Speaker;

/* Fills `out` from a frame, or from silence if it is NULL. `level` is from 0 to 1. */
void speaker_mix(Speaker *speaker, const SoundFrame *frame, double level);

/* The next samples will not follow on from the last. */
void speaker_jump(Speaker *speaker);

/* A short note, by which to judge the volume. */
void speaker_blip(Speaker *speaker);
