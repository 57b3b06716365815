/* A recorded sound, in 16 bits and one or two channels, at the rate of its file. A "frame" here is
 * one value for each channel. A sample is held whole, or else streamed: decoded a piece at a time.
 *
 * What it holds never changes, so carts share it by counting references, and a snapshot has only a
 * place in it. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum {
    MIN_SAMPLE_RATE = 1000,
    MAX_SAMPLE_RATE = 384000,
    MAX_SAMPLE_CHANNELS = 8, /* in a file */
    MAX_SAMPLE_SECONDS = 60 * 60,
};

/* What makes the end of a loop meet its start, in one channel. Zero if they meet already. */
typedef struct {
    float jump, turn; /* in the value, and in its slope */
    float turn_width; /* in frames */
    float dip;        /* how far the level falls at the seam, from 0 to 1 */
} Seam;

typedef struct {
    /* The frames from `first` on. Sets `count` to how many, which is 1 or more. They last until the
     * next call. */
    const int16_t *(*read)(void *decoder, int first, int *count);
    void (*close)(void *decoder);
    void *decoder;
} SampleStream;

typedef struct {
    int references;
    int rate, channels, length;
    size_t memory; /* the bytes that it counts as, against the limit */

    int16_t *frames; /* NULL if it is streamed */
    SampleStream stream;

    /* A reader may set these before sample_finish. */
    int loop_start, loop_end;
    bool marks_loop; /* or else the loop is the whole of it */
    double tempo;    /* beats a minute */

    Seam seams[2];
    uint8_t *peaks;
} Sample;

/* For a file with this many channels, of which it keeps two at most. It has `frames` to be filled,
 * unless `streamed`. NULL if it passes a limit, or would take more than `room` bytes. */
Sample *sample_create(int64_t rate, int channels, int64_t length, bool streamed, size_t room,
                      Error *error);

/* Adds `bytes` to `*memory`. False if it is then over `room`. */
bool sample_charge(size_t *memory, size_t bytes, size_t room, Error *error);

/* Ignores a loop that does not lie within the sample. */
void sample_mark_loop(Sample *sample, int64_t start, int64_t end);

/* Measures its peaks and its seam, once its frames or its stream are there. */
void sample_finish(Sample *sample);

Sample *sample_retain(Sample *sample);
void sample_release(Sample *sample); /* NULL is fine */

/* As SampleStream's `read`, for either kind. */
const int16_t *sample_read(const Sample *sample, int first, int *count);

/* About how loud it gets around a frame, from 0 to 1. */
float sample_peak(const Sample *sample, int frame);

enum { SEAM_FRAMES = 192 }; /* that are changed on each side of a seam */
/* The mended value of a frame `distance` frames after the seam, or before it if negative. */
float sample_mend(const Seam *seam, float value, float distance);

/* How the channels of a file are mixed down to two. */
typedef struct {
    int channels;
    int weights[MAX_SAMPLE_CHANNELS][2], total;
} Downmix;

/* `places` has a letter for each channel's speaker: L or R for the front left or right, l or r for
 * any other on that side, and C for one that is on neither. */
Downmix downmix_of(const char *places);

/* Writes one frame. The values are in 16 bits' range, or are clipped to it. */
void downmix_frame(const Downmix *downmix, const int32_t values[], int16_t *out);
