#include "audio/frame.h"

#include "base/util.h"

void sound_frame_add(SoundFrame *frame, const SoundFrame *other) {
    for (size_t i = 0; i < COUNT_OF(frame->samples); i++) {
        int sum = frame->samples[i] + other->samples[i];
        frame->samples[i] = (int16_t)int_clamp(sum, INT16_MIN, INT16_MAX);
    }
}

void sound_frame_to_mono(const SoundFrame *frame, int16_t mono[FRAME_SAMPLES]) {
    const int16_t *pair = frame->samples;
    for (int i = 0; i < FRAME_SAMPLES; i++, pair += SOUND_CHANNELS) {
        mono[i] = (int16_t)((pair[0] + pair[1]) / 2);
    }
}

SoundFrame sound_frame_stretch(const SoundFrame *frame, int part, int parts) {
    SoundFrame slow;
    int16_t *out = slow.samples;
    for (int i = 0, at = part * FRAME_SAMPLES; i < FRAME_SAMPLES; i++, at++) {
        int next = int_min(at / parts + 1, FRAME_SAMPLES - 1);
        for (int channel = 0; channel < SOUND_CHANNELS; channel++) {
            int from = frame->samples[at / parts * SOUND_CHANNELS + channel];
            int to = frame->samples[next * SOUND_CHANNELS + channel];
            *out++ = (int16_t)(from + (to - from) * (at % parts) / parts);
        }
    }
    return slow;
}
