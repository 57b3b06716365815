#include "shell/speaker.h"

#include "base/maths.h"
#include "base/util.h"

#include <math.h>

enum { BLIP_SAMPLES = SAMPLE_RATE / 14, BLIP_HERTZ = 660, BLIP_PEAK = 7000 };

static const double JUMP_DECAY = 0.995; /* a sample: about 5 ms */

static double next_blip_sample(Speaker *speaker) {
    if (speaker->blip_age == 0) return 0;
    double age = speaker->blip_age;
    speaker->blip_age = (speaker->blip_age + 1) % BLIP_SAMPLES;
    return BLIP_PEAK * sin(MATHS_PI * age / BLIP_SAMPLES) *
           sin(2 * MATHS_PI * BLIP_HERTZ * age / SAMPLE_RATE);
}

void speaker_mix(Speaker *speaker, const SoundFrame *frame, double level) {
    static const SoundFrame SILENCE;
    const int16_t *in = frame ? frame->samples : SILENCE.samples;
    double *last = speaker->last, *offset = speaker->offset;
    if (speaker->jumped || speaker->sounding != (frame != NULL)) {
        for (int c = 0; c < SOUND_CHANNELS; c++) offset[c] = last[c] - in[c];
    }
    speaker->jumped = false;
    speaker->sounding = frame != NULL;

    double gain = level * level; /* so that the steps sound about even */
    double gain_step = (gain - speaker->gain) / FRAME_SAMPLES;
    int16_t *out = speaker->out.samples;
    for (int i = 0; i < FRAME_SAMPLES; i++) {
        double blip = next_blip_sample(speaker);
        for (int c = 0; c < SOUND_CHANNELS; c++) {
            offset[c] = fabs(offset[c]) < 0.5 ? 0 : offset[c] * JUMP_DECAY;
            last[c] = *in++ + offset[c];
            int mixed = (int)((last[c] + blip) * (speaker->gain + gain_step * i));
            *out++ = (int16_t)int_clamp(mixed, INT16_MIN, INT16_MAX);
        }
    }
    speaker->gain = gain;
}

void speaker_jump(Speaker *speaker) {
    speaker->jumped = true;
}

void speaker_blip(Speaker *speaker) {
    if (speaker->blip_age == 0) speaker->blip_age = 1;
}
