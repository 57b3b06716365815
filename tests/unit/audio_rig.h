/* Compiling scores from strings, playing them, and measuring the samples. */
#pragma once

#include "unit.h"

#include "audio/synth.h"
#include "base/maths.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define assert_between(value, low, high)                                                       \
    do {                                                                                       \
        double value_ = (value);                                                               \
        if (!(value_ >= (low) && value_ <= (high))) {                                          \
            fail_msg("%s is %g, not %g to %g", #value, value_, (double)(low), (double)(high)); \
        }                                                                                      \
    } while (0)
#define assert_about(value, expected, error) \
    assert_between(value, (expected) - (error), (expected) + (error))

enum { TAPE_FRAMES = 240 };

/* A synth and what it has played. The sound or tune added first is score 0. */
typedef struct {
    SoundBank *bank;
    Synth synth;
    int frames;
    int16_t tape[TAPE_FRAMES * FRAME_SAMPLES]; /* in mono */
    int16_t channels[SOUND_CHANNELS][TAPE_FRAMES * FRAME_SAMPLES];
} Rig;

/* Frames `first` up to `end` of a rig's tape. */
typedef struct {
    const int16_t *samples;
    int count;
} Clip;

static inline void add(SoundBank *bank, const char *file_name, const char *text) {
    Error error;
    if (!sound_bank_add(bank, file_name, bytes_of(text), &error)) fail_msg("%s", error.message);
}

static inline void add_fixture(SoundBank *bank, const char *file_name) {
    char path[256], text[4096] = {0};
    snprintf(path, sizeof path, "tests/fixtures/audio/%s", file_name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_true(fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    add(bank, file_name, text);
}

/* There is one rig, which each call empties. */
static inline Rig *new_rig(void) {
    static Rig rig;
    sound_bank_destroy(rig.bank);
    rig.bank = sound_bank_create();
    rig.frames = 0;
    synth_init(&rig.synth);
    return &rig;
}

static inline Rig *run(Rig *rig, int frames) {
    assert_true(rig->frames + frames <= TAPE_FRAMES);
    while (frames-- > 0) {
        SoundFrame frame;
        int first = rig->frames++ * FRAME_SAMPLES;
        synth_render(&rig->synth, rig->bank, &frame);
        sound_frame_to_mono(&frame, &rig->tape[first]);
        for (int i = 0; i < FRAME_SAMPLES * SOUND_CHANNELS; i++) {
            rig->channels[i % SOUND_CHANNELS][first + i / SOUND_CHANNELS] = frame.samples[i];
        }
    }
    return rig;
}

static inline void play(Rig *rig, int score, float transpose, bool loop) {
    synth_play_sound(&rig->synth, rig->bank, score, (SoundSettings){1, transpose, .loop = loop});
}

static inline void play_tune(Rig *rig, int score) {
    music_play(&rig->synth.music, rig->bank, score, 0, !rig->bank->scores[score].once, 0);
    rig->synth.music.settings = (MusicSettings){.volume = 1, .speed = 1};
}

static inline Rig *sound(const char *text) {
    Rig *rig = new_rig();
    add(rig->bank, "sounds/a.sound", text);
    play(rig, 0, 0, false);
    return rig;
}

static inline Rig *tune(const char *text) {
    Rig *rig = new_rig();
    add(rig->bank, "music/a.music", text);
    play_tune(rig, 0);
    return rig;
}

static inline Clip clip(const Rig *rig, int first, int end) {
    assert_true(end <= rig->frames);
    return (Clip){&rig->tape[first * FRAME_SAMPLES], (end - first) * FRAME_SAMPLES};
}

static inline int peak(Clip part) {
    int most = 0;
    for (int i = 0; i < part.count; i++)
        most = int_max(most, int_max(part.samples[i], -part.samples[i]));
    return most;
}

/* The largest change from one sample to the next. */
static inline double jump(Clip part) {
    double most = 0;
    for (int i = 1; i < part.count; i++)
        most = fmax(most, fabs((double)part.samples[i] - part.samples[i - 1]));
    return most;
}

/* In Hz, from the first and last upward crossings of zero. */
static inline double frequency(Clip part) {
    double first = 0, last = 0;
    int crossings = 0;
    for (int i = 1; i < part.count; i++) {
        double before = part.samples[i - 1], after = part.samples[i];
        if (before >= 0 || after < 0) continue;
        last = i - after / (after - before);
        if (crossings++ == 0) first = last;
    }
    return crossings > 1 ? (crossings - 1) * (double)SAMPLE_RATE / (last - first) : 0;
}

/* The amplitude of one frequency, through a Hann window. */
static inline double strength(Clip part, double hertz) {
    double real = 0, imaginary = 0;
    for (int i = 0; i < part.count; i++) {
        double sample = part.samples[i] * (1 - cos(2 * MATHS_PI * i / part.count));
        real += sample * cos(2 * MATHS_PI * hertz * i / SAMPLE_RATE);
        imaginary += sample * sin(2 * MATHS_PI * hertz * i / SAMPLE_RATE);
    }
    return 2 * hypot(real, imaginary) / part.count;
}

static inline double hertz_of(double semitones_above_a4) {
    return 440 * pow(2, semitones_above_a4 / 12);
}
