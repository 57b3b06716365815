/* What sounds and tunes compile to. Both become a Score: parallel tracks of events, with patterns
 * and the order list written out, so that one player serves both and can start anywhere. */
#pragma once

#include "audio/effects.h"
#include "audio/oscillator.h"
#include "audio/sampler.h"

enum {
    MAX_LAYERS = 4,   /* tracks of a sound */
    MAX_CHANNELS = 6, /* tracks of a tune */
    MAX_ARPEGGIO = 8,
    CHORD_BITS = 4,
};

/* Times are in frames, levels from 0 to 1, and rates in cycles a second. */
typedef struct {
    Wave wave;
    int table;  /* in the bank, for WAVE_TABLE */
    int sample; /* in the bank, for WAVE_SAMPLE; -1 for silence */
    float root; /* the note at which the sample plays as it was recorded */
    bool sample_loops;
    float duty, duty_swing, duty_rate;
    float volume, attack, decay, sustain, release;
    float length; /* 0: until released */
    float note, transpose;
    float sweep, sweep_time, slide;
    float vibrato, vibrato_rate, vibrato_delay;
    float hiss, hiss_time;
    float arpeggio[MAX_ARPEGGIO], arpeggio_step;
    int arpeggio_count;
    float pan;
    float cutoff, resonance; /* a cutoff of 0 is no filter */
    float cutoff_sweep, cutoff_sweep_time;
    float echo, echo_time, echo_repeats;
} Instrument;

extern const Instrument DEFAULT_INSTRUMENT;

/* In ticks, from one repeat to the next. */
static inline int instrument_echo_delay(const Instrument *instrument) {
    return (int)(instrument->echo_time * FRAME_TICKS + 0.5f);
}

/* An Event's `kind`. A tie changes the note that is sounding, without striking it again. */
enum { EVENT_RELEASE, EVENT_STRIKE, EVENT_TIE };

/* All that a track plays from `start` until its next event. Times are in steps. */
typedef struct {
    float start;
    float glide; /* how long it takes from the first pitch and level to the second */
    float pitch[2], level[2];
    uint16_t chord; /* arpeggio offsets, CHORD_BITS each, the first lowest */
    uint8_t chord_size;
    uint8_t kind, instrument, wave;
    bool vibrato;
} Event;

/* In order of time. Ties and releases come only straight after a strike or a tie. */
typedef struct {
    Event *events;
    int count;
} Track;

typedef enum { SCORE_SOUND, SCORE_MUSIC } ScoreKind;

typedef struct {
    ScoreKind kind;
    char *name;
    Track tracks[MAX_CHANNELS];
    int track_count;
    Instrument *instruments;
    int instrument_count;
    int length, loop_start, loop_end; /* in steps */
    double beat;                      /* steps in one */
    double step_time;                 /* in frames */
    float volume;
    bool once;
    /* A recording has one track with no events. Its steps are the frames of this sample. */
    bool is_recording;
    int sample;
} Score;

/* A .wav or .ogg file. It has a sample, or else a problem. */
typedef struct {
    ScoreKind kind;
    char *file_name;
    Bytes name; /* a part of that */
    Sample *sample;
    char *problem;
} SampleFile;

/* Something that the compiler has just read: text, or else a number. The editors' score/model.lua
 * lists the kinds. The column means something only for a word, or for a name where it is used. */
typedef struct {
    const char *what;
    Bytes text;
    double number;
    int line, column; /* from 1, and in bytes from 0 */
} ScoreReport;

/* audio/bank.h makes and fills one. */
typedef struct SoundBank {
    int sharers;      /* besides whoever made it */
    bool is_borrowed; /* its tables, and what its scores point to, are sound_bank_read's bytes */
    Score *scores;
    WaveTable *tables;
    SampleFile *samples;
    int count, table_count, sample_count;
    size_t sample_bytes;
    bool lenient;                  /* about samples that it lacks */
    SincTable sinc;                /* filled once it has a sample */
    int echo_ticks;                /* the size of ring that its longest echo needs, or 0 */
    int event_count;               /* of all its scores, for the limit */
    double sine_cycle[TABLE_SIZE]; /* that its tables are built from */
    void (*listen)(void *listener, const ScoreReport *report); /* for the editors, or NULL */
    void *listener;
} SoundBank;

/* The score's index, or -1. */
int sound_bank_find(const SoundBank *bank, ScoreKind kind, Bytes name);

/* The index of the file among `samples`, or -1. A .wav hides an .ogg. */
int sound_bank_find_sample(const SoundBank *bank, ScoreKind kind, Bytes name);

/* Reads a whole note name, such as "C#4". */
bool pitch_from_name(Bytes name, float *pitch);
