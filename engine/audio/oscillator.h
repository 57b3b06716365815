/* Band-limited waves. Each sample is a function of the phase alone, with no filter memory, so
 * skipping any number of samples is one multiplication. */
#pragma once

#include "audio/mix.h"
#include "base/buffer.h"

/* Pitches are in semitones, numbered as in MIDI. */
enum { PITCH_C4 = 60, PITCH_A4 = 69, HERTZ_A4 = 440, OCTAVE = 12 };

/* How many times faster a wave is when it is that much higher. Exactly 1 for 0. */
double pitch_ratio(float semitones);

typedef enum {
    WAVE_PULSE,
    WAVE_TRIANGLE,
    WAVE_SAW,
    WAVE_SINE,
    WAVE_NOISE,
    WAVE_METAL,
    WAVE_TABLE,  /* has no name: an instrument supplies the table */
    WAVE_SAMPLE, /* nor has this, which a voice gives to its sampler */
} Wave;

bool wave_from_name(Bytes name, Wave *wave);
#define WAVE_NAME_LIST "pulse, triangle, saw, sine, noise or metal"

enum { TABLE_HARMONICS = 16, TABLE_BANDS = 5, TABLE_BITS = 8, TABLE_SIZE = 1 << TABLE_BITS };

/* One cycle, with half as many harmonics in each band as in the one before. */
typedef struct {
    float bands[TABLE_BANDS][TABLE_SIZE + 1];
} WaveTable;

void sine_cycle_fill(double sine[TABLE_SIZE]);

/* From that cycle, and the amplitudes of each harmonic's sine and cosine. False if they are all
 * zero. */
bool wave_table_build(WaveTable *table, const double sine[TABLE_SIZE],
                      const double sines[TABLE_HARMONICS], const double cosines[TABLE_HARMONICS]);

typedef struct {
    Wave wave;
    int table, band;      /* for WAVE_TABLE */
    uint32_t phase, step; /* a cycle is 2^32 */
    float duty, level;
    float thinning; /* of noise: how much of its bass is taken out, 0 to 1 */
} Oscillator;

/* Sets `step`, `band` and `thinning` for the oscillator's wave. */
void oscillator_tune(Oscillator *oscillator, float pitch);

/* Adds one tick to `mix`, unless that is NULL, while moving to `level`. */
void oscillator_run(Oscillator *oscillator, const WaveTable *tables, float level, TickMix *mix);
