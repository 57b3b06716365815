#include "shell/sound_queue.h"

#include "base/util.h"

#include <math.h>
#include <string.h>

enum {
    MAX_TARGET = 8 * FRAME_SAMPLES,
    TARGET_STEP = FRAME_SAMPLES / 2,
    MAX_EXCESS = 6 * FRAME_SAMPLES, /* past the target by more than this, sound is skipped */
};

static const double MAX_BEND = 0.005;   /* 9 cents */
static const double FILL_SECONDS = 0.5; /* the span that the fill is averaged over */
static const double RELAX_SECONDS = 60; /* for a raised target to sink most of the way back */
static const double GAP_DECAY = 0.995;  /* a sample: about 5 ms */

void sound_queue_init(SoundQueue *queue, int device_rate, int device_block) {
    memset(queue, 0, sizeof *queue);
    sinc_table_fill(&queue->sinc);
    queue->step = (double)SAMPLE_RATE / device_rate;
    /* The fill swings half a frame either side of its mean; the rest is for late frames. */
    queue->least_target = fmin(device_block * queue->step + FRAME_SAMPLES, MAX_TARGET);
    queue->target = queue->least_target;
}

static int fill(const SoundQueue *queue) {
    return (int)(queue->written - queue->read);
}

void sound_queue_push(SoundQueue *queue, const SoundFrame *frame) {
    if (fill(queue) > queue->target + MAX_EXCESS) {
        queue->read = queue->written - (uint64_t)queue->target;
        queue->gap = true;
    }
    for (const int16_t *in = frame->samples; in < frame->samples + COUNT_OF(frame->samples);) {
        size_t at = queue->written++ % SOUND_QUEUE_CAPACITY;
        for (int c = 0; c < SOUND_CHANNELS; c++) {
            queue->samples[c][at] = *in++;
            if (at < SINC_TAPS)
                queue->samples[c][SOUND_QUEUE_CAPACITY + at] = queue->samples[c][at];
        }
    }
}

/* How far to move for each sample of a block of `count`. */
static double steer(SoundQueue *queue, int count) {
    double seconds = count * queue->step / SAMPLE_RATE;
    queue->mean_fill += (fill(queue) - queue->mean_fill) * fmin(seconds / FILL_SECONDS, 1);
    queue->target -= (queue->target - queue->least_target) * seconds / RELAX_SECONDS;
    double excess = (queue->mean_fill - queue->target) / TARGET_STEP;
    return queue->step * (1 + MAX_BEND * fmax(-1, fmin(excess, 1)));
}

static void next_sample(SoundQueue *queue, double step, double sample[SOUND_CHANNELS]) {
    if (queue->playing && fill(queue) < SINC_TAPS + step) {
        queue->playing = false;
        queue->gap = true;
        queue->underruns++;
        queue->target = fmin(queue->target + TARGET_STEP, MAX_TARGET);
    }
    if (!queue->playing) return;
    SincWeights weights = sinc_weights(&queue->sinc, (uint32_t)(queue->fraction * 0x1p32));
    for (int c = 0; c < SOUND_CHANNELS; c++) {
        sample[c] = sinc_gather(&weights, &queue->samples[c][queue->read % SOUND_QUEUE_CAPACITY]);
    }
    queue->fraction += step;
    int whole = (int)queue->fraction;
    queue->read += (uint64_t)whole;
    queue->fraction -= whole;
}

void sound_queue_pull(SoundQueue *queue, int16_t *out, int count) {
    if (!queue->playing && fill(queue) >= queue->target + FRAME_SAMPLES / 2.0) {
        queue->playing = queue->gap = true;
        queue->mean_fill = queue->target;
    }
    double step = steer(queue, count);
    for (int i = 0; i < count; i++) {
        double sample[SOUND_CHANNELS] = {0}, *last = queue->last, *offset = queue->offset;
        next_sample(queue, step, sample);
        for (int c = 0; c < SOUND_CHANNELS; c++) {
            if (queue->gap) offset[c] = last[c] - sample[c];
            offset[c] = fabs(offset[c]) < 0.5 ? 0 : offset[c] * GAP_DECAY;
            last[c] = fmax(INT16_MIN, fmin(sample[c] + offset[c], INT16_MAX));
            *out++ = (int16_t)lround(last[c]);
        }
        queue->gap = false;
    }
}
