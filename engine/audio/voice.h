/* One voice: turns a track's events into an oscillator's pitch and level, a tick at a time. */
#pragma once

#include "audio/score.h"

/* Starts as {0}, which is silent. */
typedef struct {
    Event event;      /* the note; a release leaves it in place */
    int next;         /* the track's first event that has not begun */
    int age;          /* ticks since the strike */
    int released_for; /* ticks */
    bool sounding, released;
    float envelope;  /* its latest value */
    float turned_at; /* its value at the strike or release, from which it moves on */
    Oscillator oscillator, hiss;
    Sampler sampler;
    VoiceEffects effects;
} Voice;

/* How a score is being played, as its voices need to know. */
typedef struct {
    int score;       /* in the bank */
    double position; /* in steps */
    float gain, transpose, pan;
} Playhead;

void voice_begin(Voice *voice, const Event *event);
void voice_release(Voice *voice);

/* Drops the note at once. What was heard of it fades in the next tick. */
void voice_cut(Voice *voice);

/* Begins the track's events up to `position`. */
void voice_follow(Voice *voice, const Track *track, double position);

/* Makes the events from `position` on the next to begin. The note is held until then, unless the
 * track is resting there. */
void voice_rewind(Voice *voice, const Track *track, double position);

/* Takes up the note in force at `position`. `strike` sounds it anew; without it, the envelope
 * goes on as it was. */
void voice_seek(Voice *voice, const Track *track, double position, bool strike);

/* Makes it a voice that plays a recording. Without `strike`, one that it was playing goes on. */
void voice_take_recording(Voice *voice, bool strike);

/* Forgets a wave table or a sample that `bank` does not have. */
void voice_rebind(Voice *voice, const SoundBank *old, const SoundBank *bank);

/* Plays one tick of a sounding voice. */
void voice_run(Voice *voice, const SoundBank *bank, const Instrument *instrument,
               const Playhead *playhead, const Bus *bus);

/* The same for the playhead's recording, which `speed` hurries as a higher pitch does. */
void voice_run_recording(Voice *voice, const SoundBank *bank, const Playhead *playhead, float speed,
                         bool loop, const Bus *bus);

/* Plays one tick of a voice that is not sounding. */
void voice_fade(Voice *voice, const SoundBank *bank, const Bus *bus);

/* How much of full scale it took at the end of the last tick. */
static inline float voice_load(const Voice *voice) {
    return voice->oscillator.level + voice->hiss.level + voice->sampler.level * voice->sampler.peak;
}

/* Whether it ended the last tick at any level, and so must at least fade out in the next. */
static inline bool voice_heard(const Voice *voice) {
    return voice->oscillator.level + voice->hiss.level + voice->sampler.level > 0;
}
