#include "audio/playhead.h"

#include <math.h>

/* A sum of rounded fractions may fall just short of a whole step, and begin it a tick late. */
static const double NUDGE = 1 + 0x1p-36;

double playhead_wrap(const Score *score, double position, bool loop) {
    if (!loop) return position < score->length ? position : score->length;
    if (position < score->loop_end) return position;
    return score->loop_start +
           fmod(position - score->loop_end, score->loop_end - score->loop_start);
}

void playhead_place(const Playhead *playhead, const Score *score, int track, Voice *voice,
                    bool strike) {
    if (score->is_recording) {
        voice_take_recording(voice, strike);
    } else {
        voice_seek(voice, &score->tracks[track], playhead->position, strike);
    }
}

bool playhead_advance(Playhead *playhead, const Score *score, float speed, bool loop,
                      Voice voices[], int first, int count) {
    if (score->is_recording) { /* its sampler keeps the time */
        playhead->position = sampler_frame(&voices->sampler);
        return voices->sounding;
    }
    const Track *tracks = &score->tracks[first];
    double position = playhead->position + speed * (NUDGE / FRAME_TICKS) / score->step_time;
    playhead->position = playhead_wrap(score, position, loop);
    bool past_end = position >= score->length;
    for (int i = 0; i < count; i++) {
        voice_follow(&voices[i], &tracks[i], position);
        if (past_end && loop) {
            voice_rewind(&voices[i], &tracks[i], score->loop_start);
            voice_follow(&voices[i], &tracks[i], playhead->position);
        } else if (past_end) {
            voice_release(&voices[i]);
        }
    }
    return loop || !past_end;
}

const Score *playhead_rebind(Playhead *playhead, const SoundBank *old, const SoundBank *bank,
                             bool loop) {
    const Score *was = &old->scores[playhead->score];
    int index = sound_bank_find(bank, was->kind, bytes_of(was->name));
    if (index < 0) return NULL;
    const Score *score = &bank->scores[index];
    if (was->is_recording || score->is_recording)
        playhead->position *= was->step_time / score->step_time;
    playhead->score = index;
    playhead->position = playhead_wrap(score, playhead->position, loop);
    return score;
}
