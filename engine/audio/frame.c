#include "audio/frame.h"

#include "base/util.h"

void sound_frame_add(SoundFrame *frame, const SoundFrame *other) {
    for (int i = 0; i < FRAME_SAMPLES; i++) {
        int sum = frame->samples[i] + other->samples[i];
        frame->samples[i] = (int16_t)int_clamp(sum, INT16_MIN, INT16_MAX);
    }
}

SoundFrame sound_frame_stretch(const SoundFrame *frame, int part, int parts) {
    SoundFrame slow;
    for (int i = 0, at = part * FRAME_SAMPLES; i < FRAME_SAMPLES; i++, at++) {
        int from = frame->samples[at / parts];
        int to = frame->samples[int_min(at / parts + 1, FRAME_SAMPLES - 1)];
        slow.samples[i] = (int16_t)(from + (to - from) * (at % parts) / parts);
    }
    return slow;
}
