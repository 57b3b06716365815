/* The playing tune: a voice for each channel, all following one playhead. */
#pragma once

#include "audio/bank.h"
#include "audio/voice.h"

typedef struct {
    float volume, speed;
    float transpose; /* semitones */
    float pan;
} MusicSettings;

/* Starts as {0}. */
typedef struct {
    Voice voices[MAX_CHANNELS];
    Playhead playhead;
    MusicSettings settings; /* may be changed at any time; nothing is heard at speed 0 */
    bool playing;           /* the last notes may ring on after this is cleared */
    bool loop;              /* may be changed at any time too */
    float fade, fade_step;  /* 0 to 1, and its change in a tick */
} Music;

/* Starts a tune at step `from`, in place of any other. */
void music_play(Music *music, const SoundBank *bank, int score, double from, bool loop,
                float fade_frames);
void music_stop(Music *music, float fade_frames);

/* Whether this tune is playing and is not fading out. */
bool music_is_on(const Music *music, int score);

/* Whether a tick would do anything. */
bool music_busy(const Music *music);

/* Plays one tick, and returns its load. The channels past `voices` keep time but are not heard. */
float music_run(Music *music, const SoundBank *bank, int voices, const Bus *bus);

void music_rebind(Music *music, const SoundBank *old, const SoundBank *bank);
