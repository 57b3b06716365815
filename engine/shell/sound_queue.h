/* Carries sound from the frames' clock to the sound card's.
 *
 * The two never quite agree, so the queue is read up to half a percent faster or slower to keep
 * it just full enough. When it runs dry or overflows anyway, the wave is eased across the gap, so
 * nothing clicks. Each time it runs dry it holds a little more, and gives that back while all
 * goes well. The host keeps pushes and pulls from overlapping. */
#pragma once

#include "audio/sinc.h"

#include <stdbool.h>
#include <stdint.h>

enum { SOUND_QUEUE_CAPACITY = 1 << 14 };

typedef struct {
    /* A ring for each channel, and then its start again, so that any point's taps lie in a row. */
    float samples[SOUND_CHANNELS][SOUND_QUEUE_CAPACITY + SINC_TAPS];
    SincTable sinc;
    uint64_t written, read;
    double fraction;     /* of a sample, past `read` */
    double step;         /* our samples to one of the device's, if the clocks agreed */
    double least_target; /* the fill to aim for on a steady machine */
    double target, mean_fill;
    bool playing;
    /* For each channel: the latest output, and the fading difference that hides a gap. */
    double last[SOUND_CHANNELS], offset[SOUND_CHANNELS];
    bool gap;
    int underruns;
} SoundQueue;

/* `device_block` is the number of samples that the device asks for at a time. */
void sound_queue_init(SoundQueue *queue, int device_rate, int device_block);
void sound_queue_push(SoundQueue *queue, const SoundFrame *frame);

/* Gives `count` samples of each channel, left and right by turns. */
void sound_queue_pull(SoundQueue *queue, int16_t *out, int count);
