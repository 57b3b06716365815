#include "shell/speaker.h"

#include "base/maths.h"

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
    const int16_t *samples = frame ? frame->samples : NULL;
    if (speaker->jumped || speaker->sounding != (samples != NULL)) {
        speaker->offset = speaker->last - (samples ? samples[0] : 0);
    }
    speaker->jumped = false;
    speaker->sounding = samples != NULL;

    double gain = level * level; /* so that the steps sound about even */
    double gain_step = (gain - speaker->gain) / FRAME_SAMPLES;
    for (int i = 0; i < FRAME_SAMPLES; i++) {
        speaker->offset = fabs(speaker->offset) < 0.5 ? 0 : speaker->offset * JUMP_DECAY;
        speaker->last = (samples ? samples[i] : 0) + speaker->offset;
        double mixed =
            (speaker->last + next_blip_sample(speaker)) * (speaker->gain + gain_step * i);
        speaker->out.samples[i] = (int16_t)(mixed > INT16_MAX   ? INT16_MAX
                                            : mixed < INT16_MIN ? INT16_MIN
                                                                : mixed);
    }
    speaker->gain = gain;
}

void speaker_jump(Speaker *speaker) {
    speaker->jumped = true;
}

void speaker_blip(Speaker *speaker) {
    if (speaker->blip_age == 0) speaker->blip_age = 1;
}
