#include "audio/mix.h"

static const float MAX_LOAD = 1.1f; /* over full scale, since voices seldom peak together */
static const float RECOVERY = 1.5f / TICK_RATE;
static const float KNEE = 0.75f; /* samples below it pass unchanged */
static const float FULL_SCALE = 32000;

float mix_limit(float gain, float load) {
    gain = gain + RECOVERY < 1 ? gain + RECOVERY : 1;
    return gain * load > MAX_LOAD ? MAX_LOAD / load : gain;
}

/* A parabola leaves the straight line at KNEE and levels out at 1. */
static Samples soft_clip(Samples x) {
    Samples size = samples_abs(x);
    Samples bent = samples_positive(size - KNEE), flat = samples_positive(size - (2 - KNEE));
    return samples_flip(size - (bent * bent - flat * flat) * (0.25f / (1 - KNEE)), x);
}

static Integers to_integers(Samples x) {
    return __builtin_convertvector(soft_clip(x) * FULL_SCALE, Integers);
}

void mix_output(const StereoMix *mix, float gain_from, float gain_to,
                int16_t out[TICK_SAMPLES * SOUND_CHANNELS]) {
    static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the low half of a pair is the left");
    Phases pairs[TICK_VECTORS];
    Ramp ramp = ramp_between(gain_from, gain_to);
    for (int i = 0; i < TICK_VECTORS; i++) {
        Samples gain = ramp_next(&ramp), mid = mix->mid.vectors[i];
        Integers left, right;
        if (mix->wide) {
            left = to_integers((mid + mix->side.vectors[i]) * gain);
            right = to_integers((mid - mix->side.vectors[i]) * gain);
        } else {
            left = right = to_integers(mid * gain);
        }
        pairs[i] = ((Phases)left & UINT16_MAX) | (Phases)right << 16;
    }
    memcpy(out, pairs, sizeof *out * TICK_SAMPLES * SOUND_CHANNELS);
}
