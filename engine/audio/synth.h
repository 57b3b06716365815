/* The sound chip: a tune, sounds and tones on eight voices. A Synth holds only indices into a bank,
 * so a copy of it, with one of the ring that its owner gives it for echoes, is a snapshot. */
#pragma once

#include "audio/music.h"

enum { SYNTH_VOICES = 8 };

/* In place of a score's index. */
enum { SOUND_TONE = -1, SOUND_ANY = -2 };

/* One layer of a sound, or a tone. */
typedef struct {
    Voice voice;
    Playhead playhead;
    bool playing; /* the last note may ring on after this is cleared */
    bool loop;
    int layer;      /* of a tone, its wave */
    int age;        /* frames since it was last asked for */
    int tone_ticks; /* left to play */
    float tone_duty;
} SoundSlot;

typedef struct {
    SoundSlot slots[SYNTH_VOICES];
    Music music;
    Echoes echoes;
    float limiter; /* the gain of the whole mix */
} Synth;

typedef struct {
    Wave wave;
    float pitch, frames, volume, duty, pan;
} Tone;

typedef struct {
    float volume;
    float transpose; /* semitones */
    float pan;
    bool loop;
} SoundSettings;

void synth_init(Synth *synth);

/* Replaces the ring, and drops what was echoing. `size` is the bank's `echo_ticks`. */
void synth_set_echo_ring(Synth *synth, EchoTick *ring, int size);

/* Whether a frame would have anything to play. */
bool synth_busy(const Synth *synth);

/* Plays one frame. With `out` NULL it reaches the same state, far faster. */
void synth_render(Synth *synth, const SoundBank *bank, SoundFrame *out);

/* docs/sound.md tells which voices these take. */
void synth_play_sound(Synth *synth, const SoundBank *bank, int score, SoundSettings settings);
void synth_play_tone(Synth *synth, const SoundBank *bank, Tone tone);

/* These take SOUND_ANY too. */
void synth_stop_sound(Synth *synth, int score);
bool synth_sound_playing(const Synth *synth, int score);

/* Carries what is playing from one bank over to another, by name. */
void synth_rebind(Synth *synth, const SoundBank *old, const SoundBank *bank);
