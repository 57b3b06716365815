/* A place in a score, and the voices that follow it. */
#pragma once

#include "audio/voice.h"

/* Moves on a tick at `speed` times the written one, and begins the events passed on the `count`
 * tracks from `first`. At the end of a score that does not loop, releases the voices and
 * returns false. */
bool playhead_advance(Playhead *playhead, const Score *score, float speed, bool loop,
                      Voice voices[], int first, int count);

/* Where a score has got to after `position` steps. Without `loop`, its end at most. */
double playhead_wrap(const Score *score, double position, bool loop);

/* Points the playhead at its score's namesake in `bank`; NULL if there is none. */
const Score *playhead_rebind(Playhead *playhead, const SoundBank *old, const SoundBank *bank,
                             bool loop);

/* Has a voice take up a track where the playhead is, as voice_seek does. */
void playhead_place(const Playhead *playhead, const Score *score, int track, Voice *voice,
                    bool strike);

/* Plays one tick of a voice that follows the playhead, and returns its load. */
static inline float playhead_run(const Playhead *playhead, float speed, bool loop, Voice *voice,
                                 const SoundBank *bank, const Bus *bus) {
    if (!voice->sounding) {
        if (voice_heard(voice)) voice_fade(voice, bank, bus);
    } else if (bank->scores[playhead->score].is_recording) {
        voice_run_recording(voice, bank, playhead, speed, loop, bus);
    } else {
        const Instrument *instruments = bank->scores[playhead->score].instruments;
        voice_run(voice, bank, &instruments[voice->event.instrument], playhead, bus);
    }
    return voice_load(voice);
}
