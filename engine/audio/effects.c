#include "audio/effects.h"

#include "base/maths.h"
#include "base/util.h"

#include <math.h>
#include <string.h>

static const float ECHO_SCALE = 16384;   /* what full scale is stored as */
static const float FLAT_DAMPING = 1.41f; /* of a filter that makes nothing louder */
static const float LEAST_DAMPING = 0.25f;
static const float NOTHING = 1e-9f; /* far smaller numbers are slow on some processors */

static bool filters(const VoiceEffects *effects) {
    return effects->settings.cutoff > 0 || effects->wet > 0;
}

static bool remembers(const VoiceEffects *effects) {
    return filters(effects) || effects->settings.echo > 0;
}

StereoMix *effects_begin(VoiceEffects *effects, const Bus *bus, bool silent, StereoMix *scratch) {
    if (silent) {
        effects->pan = effects->settings.pan;
        effects->wet = effects->settings.cutoff > 0;
        effects->dry = 1 - effects->wet;
    }
    bool pans = effects->pan != 0 || effects->settings.pan != 0;
    return remembers(effects) || (pans && bus->mix) ? stereo_mix_clear(scratch) : bus->mix;
}

/* A state-variable filter with trapezoidal integrators, which is stable however fast it is retuned.
 * It falls by 12 dB an octave. */
static void low_pass(TickMix *signal, float memory[2], float tuning, float damping, Ramp dry,
                     Ramp wet) {
    float gain = 1 / (1 + tuning * (tuning + damping));
    for (int i = 0; i < TICK_VECTORS; i++) {
        Samples in = signal->vectors[i], out = {0};
        for (int lane = 0; lane < LANES && i * LANES + lane < TICK_SAMPLES; lane++) {
            float band = gain * (memory[0] + tuning * (in[lane] - memory[1]));
            out[lane] = memory[1] + tuning * band;
            memory[0] = 2 * band - memory[0];
            memory[1] = 2 * out[lane] - memory[1];
        }
        signal->vectors[i] = in * ramp_next(&dry) + out * ramp_next(&wet);
    }
    if (fabsf(memory[0]) + fabsf(memory[1]) < NOTHING) memory[0] = memory[1] = 0;
}

/* The filter fades in and out over a tick, and its ringing fades with the voice's last tick. */
static void filter(VoiceEffects *effects, StereoMix *signal, bool silent) {
    const EffectSettings *settings = &effects->settings;
    bool on = settings->cutoff > 0;
    if (on) effects->tuned_to = settings->cutoff;
    float tuning = (float)maths_tan(MATHS_PI / SAMPLE_RATE * effects->tuned_to);
    float damping = FLAT_DAMPING + (LEAST_DAMPING - FLAT_DAMPING) * settings->resonance;
    Ramp dry = ramp_between(effects->dry, !on), wet = ramp_between(effects->wet, on && !silent);
    low_pass(&signal->mid, effects->memory[0], tuning, damping, dry, wet);
    if (signal->wide || effects->memory[1][0] != 0 || effects->memory[1][1] != 0) {
        low_pass(stereo_mix_side(signal), effects->memory[1], tuning, damping, dry, wet);
    }
    effects->dry = !on;
    effects->wet = on && !silent;
    if (effects->wet == 0) memset(effects->memory, 0, sizeof effects->memory);
}

/* The far speaker is turned down, and what only it had moves over to the near one. */
static void pan(StereoMix *signal, float from, float to) {
    TickMix *side = stereo_mix_side(signal);
    Ramp place = ramp_between(from, to);
    for (int i = 0; i < TICK_VECTORS; i++) {
        Samples right = from == to ? to + (Samples){0} : ramp_next(&place);
        Samples away = samples_abs(right), mid = signal->mid.vectors[i];
        signal->mid.vectors[i] = mid * (1 - away * 0.5f);
        side->vectors[i] = side->vectors[i] * (1 - away) - mid * right * 0.5f;
    }
}

static void store(int16_t *stored, const TickMix *signal, float level) {
    const float most = INT16_MAX;
    for (int i = 0; i < TICK_VECTORS; i++, stored += LANES) {
        Samples sum = samples_load(stored) + signal->vectors[i] * (level * ECHO_SCALE);
        Samples size = samples_abs(sum);
        Shorts shorts = samples_to_shorts(samples_flip(size - samples_positive(size - most), sum));
        memcpy(stored, &shorts, sizeof shorts);
    }
}

static void send_echoes(Echoes *echoes, const EffectSettings *settings, const StereoMix *signal,
                        float load) {
    float level = 1;
    for (int repeat = 1; repeat <= settings->echo_repeats; repeat++) {
        int ahead = repeat * settings->echo_delay;
        if (ahead >= echoes->size) break;
        EchoTick *tick = &echoes->ring[(echoes->now + ahead) % echoes->size];
        level *= settings->echo;
        store(tick->mid, &signal->mid, level);
        if (signal->wide) store(tick->side, &signal->side, level);
        tick->load += load * level;
        tick->used = true;
        tick->wide |= signal->wide;
        echoes->pending = int_max(echoes->pending, ahead + 1);
    }
}

static void add(TickMix *sum, const TickMix *part) {
    for (int i = 0; i < TICK_VECTORS; i++) sum->vectors[i] += part->vectors[i];
}

void effects_end(VoiceEffects *effects, const Bus *bus, StereoMix *signal, float load,
                 bool silent) {
    float from = effects->pan, to = effects->settings.pan;
    effects->pan = to;
    if (!signal || signal == bus->mix) return;
    if (filters(effects)) filter(effects, signal, silent);
    if (from != 0 || to != 0) pan(signal, from, to);
    if (effects->settings.echo > 0) send_echoes(bus->echoes, &effects->settings, signal, load);
    if (!bus->mix) return;
    add(&bus->mix->mid, &signal->mid);
    if (signal->wide) add(stereo_mix_side(bus->mix), &signal->side);
}

static void add_stored(TickMix *sum, const int16_t *stored) {
    for (int i = 0; i < TICK_VECTORS; i++, stored += LANES) {
        sum->vectors[i] += samples_load(stored) * (1 / ECHO_SCALE);
    }
}

float echoes_run(const Bus *bus) {
    Echoes *echoes = bus->echoes;
    if (echoes->pending == 0) return 0;
    EchoTick *tick = &echoes->ring[echoes->now];
    echoes->now = (echoes->now + 1) % echoes->size;
    echoes->pending--;
    if (!tick->used) return 0;
    if (bus->mix) add_stored(&bus->mix->mid, tick->mid);
    if (bus->mix && tick->wide) add_stored(stereo_mix_side(bus->mix), tick->side);
    float load = tick->load;
    memset(tick, 0, sizeof *tick);
    return load;
}
