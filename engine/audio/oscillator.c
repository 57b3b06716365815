/* A sharp edge or corner has harmonics above half the sample rate, which fold back as a whine.
 * So each is replaced by itself smoothed with a cubic B-spline four samples wide (polyBLEP and
 * polyBLAMP): the plain wave, less a polynomial in the distance to the nearest edge. Tables drop
 * their upper harmonics instead, and noise is a hash of the position, joined by straight lines. */
#include "audio/oscillator.h"

#include "base/maths.h"
#include "base/text.h"

#include <math.h>

#define CYCLE 0x1p32f

enum {
    PITCH_MIN = -24, /* 2 Hz */
    PITCH_MAX = 124, /* just under a quarter of the sample rate, where smoothed edges would meet */
    NOISE_VALUES_PER_CYCLE = 16,
    NOISE_BITS = 12,      /* of a noise's phase, for the way from one value to the next */
    PITCH_THINNING = 100, /* noise has a new value each sample from about here, so cannot rise */
    METAL_HALF_BITS = 6,  /* metal is 64 values and then their negatives, so it has no offset */
};

double pitch_ratio(float semitones) {
    static const double LOG_OF_2 = 0.6931471805599453;
    return semitones == 0 ? 1 : maths_exp(semitones * (LOG_OF_2 / OCTAVE));
}

bool wave_from_name(Bytes name, Wave *wave) {
    static const char *const NAMES[] = {"pulse", "triangle", "saw", "sine", "noise", "metal"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (!text_is_word(name, NAMES[i])) continue;
        *wave = (Wave)i;
        return true;
    }
    return false;
}

void sine_cycle_fill(double sine[TABLE_SIZE]) {
    for (int i = 0; i < TABLE_SIZE; i++) sine[i] = maths_sin(2 * MATHS_PI * i / TABLE_SIZE);
}

/* The bands are built from the last, each adding its further harmonics to the sums so far. */
bool wave_table_build(WaveTable *table, const double sine[TABLE_SIZE],
                      const double sines[TABLE_HARMONICS], const double cosines[TABLE_HARMONICS]) {
    double sums[TABLE_SIZE + 1] = {0}, peak = 0;
    unsigned n = 1;
    for (int band = TABLE_BANDS - 1; band >= 0; band--) {
        for (; n <= (unsigned)TABLE_HARMONICS >> band; n++) {
            if (sines[n - 1] == 0 && cosines[n - 1] == 0) continue;
            for (unsigned i = 0; i <= TABLE_SIZE; i++) {
                sums[i] += sines[n - 1] * sine[n * i % TABLE_SIZE] +
                           cosines[n - 1] * sine[(n * i + TABLE_SIZE / 4) % TABLE_SIZE];
            }
        }
        for (int i = 0; i <= TABLE_SIZE; i++) {
            table->bands[band][i] = (float)sums[i];
            if (fabs(sums[i]) > peak) peak = fabs(sums[i]);
        }
    }
    if (peak < 1e-6) return false;
    for (int band = 0; band < TABLE_BANDS; band++) {
        for (int i = 0; i <= TABLE_SIZE; i++) table->bands[band][i] /= (float)peak;
    }
    return true;
}

/* Whole octaves by a shift and the rest by the series for 2^x, good to a hundredth of a cent. */
static float cycles_per_sample(float pitch) {
    enum { OCTAVES_DOWN = 8 }; /* from A4 to below PITCH_MIN */
    float octaves = (pitch - PITCH_A4) * (1.0f / OCTAVE) + OCTAVES_DOWN;
    int whole = (int)(octaves + 0.5f);
    float x = (octaves - (float)whole) * 0.69314718f;
    float rest = 1 + x * (1 + x * (1 / 2.0f + x * (1 / 6.0f + x * (1 / 24.0f + x * (1 / 120.0f)))));
    return (float)(1 << whole) * rest * ((float)HERTZ_A4 / SAMPLE_RATE / (1 << OCTAVES_DOWN));
}

void oscillator_tune(Oscillator *oscillator, float pitch) {
    pitch = pitch < PITCH_MIN ? PITCH_MIN : pitch > PITCH_MAX ? PITCH_MAX : pitch;
    float cycles = cycles_per_sample(pitch);
    oscillator->band = 0;
    if (oscillator->wave == WAVE_NOISE || oscillator->wave == WAVE_METAL) {
        int step = (int)(cycles * (NOISE_VALUES_PER_CYCLE << NOISE_BITS));
        float thinning = (pitch - PITCH_THINNING) * (1.0f / OCTAVE);
        oscillator->step = (uint32_t)int_min(step, 1 << NOISE_BITS);
        oscillator->thinning = thinning < 0 ? 0 : thinning > 1 ? 1 : thinning;
        if (step >= 1 << NOISE_BITS) oscillator->phase &= ~0u << NOISE_BITS;
        return;
    }
    oscillator->step = (uint32_t)(cycles * CYCLE);
    if (oscillator->wave != WAVE_TABLE) return;
    while (cycles * (float)(TABLE_HARMONICS >> oscillator->band) > 0.5f) oscillator->band++;
}

/* Rises from -1 to 1 and jumps back, half way through the cycle. */
static inline Samples plain_saw(Phases phase) {
    return __builtin_convertvector((Integers)phase, Samples) * (2 / CYCLE);
}

static inline Samples plain_triangle(Phases phase) {
    return 1 - 2 * samples_abs(plain_saw(phase - (1u << 30)));
}

/* `period` is in samples. */
static inline Samples saw(Phases phase, float period) {
    Samples plain = plain_saw(phase);
    Samples distance = (1 - samples_abs(plain)) * (period / 2);
    Samples far = samples_positive(2 - distance), near = samples_positive(1 - distance);
    far *= far, near *= near;
    return plain - samples_flip(far * far * (1 / 12.0f) - near * near * (1 / 3.0f), plain);
}

static inline Samples triangle(Phases phase, float period) {
    Samples plain = plain_triangle(phase);
    Samples distance = (1 - samples_abs(plain)) * (period / 4);
    Samples far = samples_positive(2 - distance), near = samples_positive(1 - distance);
    Samples excess = (far * far) * (far * far) * far - 4 * (near * near) * (near * near) * near;
    return plain - samples_flip(excess * (1 / (15 * period)), plain);
}

/* sin(x pi / 2), within a millionth. */
static inline Samples sine(Phases phase) {
    Samples x = plain_triangle(phase), square = x * x;
    return x * (1.5707910f + square * (-0.6458928f + square * (0.0794343f - square * 0.0043331f)));
}

static inline Samples white(Phases index) {
    index *= 0x9e3779b1u;
    index ^= index >> 15;
    return plain_saw(index * 0x85ebca6bu);
}

static inline Samples metal(Phases index) {
    Samples half = white((index & ((1 << METAL_HALF_BITS) - 1)) + 1);
    return samples_flip(half, (Samples)(index << (31 - METAL_HALF_BITS)));
}

static inline Samples noise(Phases phase, float thinning, Samples (*value)(Phases index)) {
    Samples from = value(phase >> NOISE_BITS);
    Samples to = value((phase + (1 << NOISE_BITS)) >> NOISE_BITS);
    Samples way = __builtin_convertvector((Integers)(phase & ((1 << NOISE_BITS) - 1)), Samples);
    return from + (to - from) * way * (1.0f / (1 << NOISE_BITS)) -
           (to * 0.7f + from * 0.3f) * thinning;
}

static inline Samples look_up(Phases phase, const float *cycle) {
    Phases at = phase >> (32 - TABLE_BITS);
    Samples from = {cycle[at[0]], cycle[at[1]], cycle[at[2]], cycle[at[3]]};
    Samples to = {cycle[at[0] + 1], cycle[at[1] + 1], cycle[at[2] + 1], cycle[at[3] + 1]};
    Samples way = __builtin_convertvector((Integers)(phase << TABLE_BITS >> 1), Samples);
    return from + (to - from) * way * (2 / CYCLE);
}

static void render(const Oscillator *oscillator, const WaveTable *tables, Ramp level,
                   TickMix *mix) {
    const uint32_t step = oscillator->step, width = (uint32_t)(oscillator->duty * CYCLE);
    const float period = CYCLE / (float)step, thinning = oscillator->thinning;
    Phases phase = oscillator->phase + step * (Phases){0, 1, 2, 3};

/* A loop for each wave keeps the choice out of the loop. */
#define ADD(samples)                                              \
    for (int i = 0; i < TICK_VECTORS; i++, phase += step * LANES) \
    mix->vectors[i] += ramp_next(&level) * (samples)

    switch (oscillator->wave) {
    case WAVE_PULSE: ADD(saw(phase, period) - saw(phase + width, period)); break;
    case WAVE_TRIANGLE: ADD(triangle(phase, period)); break;
    case WAVE_SAW: ADD(saw(phase, period)); break;
    case WAVE_SINE: ADD(sine(phase)); break;
    case WAVE_NOISE: ADD(noise(phase, thinning, white)); break;
    case WAVE_METAL: ADD(noise(phase, thinning, metal)); break;
    case WAVE_TABLE: {
        const float *cycle = tables[oscillator->table].bands[oscillator->band];
        ADD(look_up(phase, cycle));
        break;
    }
    case WAVE_SAMPLE: break;
    }
#undef ADD
}

void oscillator_run(Oscillator *oscillator, const WaveTable *tables, float level, TickMix *mix) {
    if (mix && (level > 0 || oscillator->level > 0)) {
        render(oscillator, tables, ramp_between(oscillator->level, level), mix);
    }
    oscillator->phase += oscillator->step * TICK_SAMPLES;
    oscillator->level = level;
}
