/* One frame's sound, as it passes from the synthesiser to a sound card or a file. Only code that
 * computes with samples looks inside. */
#pragma once

#include "base/limits.h"

#include <stdint.h>

/* FRAME_SAMPLES counts the samples of one channel. */
enum { SAMPLE_RATE = 44100, SOUND_CHANNELS = 2, FRAME_SAMPLES = SAMPLE_RATE / FRAME_RATE };

typedef struct {
    int16_t samples[FRAME_SAMPLES * SOUND_CHANNELS]; /* left and right by turns */
} SoundFrame;

/* Mixes `other` in, and clips. */
void sound_frame_add(SoundFrame *frame, const SoundFrame *other);

/* The mean of the two channels. */
void sound_frame_to_mono(const SoundFrame *frame, int16_t mono[FRAME_SAMPLES]);

/* Part `part` of the frame, drawn out to `parts` times its length like a slowed tape. */
SoundFrame sound_frame_stretch(const SoundFrame *frame, int part, int parts);
