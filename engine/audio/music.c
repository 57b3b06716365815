#include "audio/music.h"

#include "audio/playhead.h"

static float fade_step(float frames) {
    return frames * FRAME_TICKS > 1 ? 1 / (frames * FRAME_TICKS) : 1;
}

static void cut(Music *music) {
    music->playing = false;
    for (int i = 0; i < MAX_CHANNELS; i++) voice_cut(&music->voices[i]);
}

void music_play(Music *music, const SoundBank *bank, int score, double from, bool loop,
                float fade_frames) {
    const Score *tune = &bank->scores[score];
    cut(music);
    from = playhead_wrap(tune, from, loop);
    if (from >= tune->length) return;
    music->playhead = (Playhead){.score = score, .position = from};
    music->playing = true;
    music->loop = loop;
    music->fade = fade_frames > 0 ? 0 : 1;
    music->fade_step = fade_step(fade_frames);
    for (int i = 0; i < tune->track_count; i++) {
        playhead_place(&music->playhead, tune, i, &music->voices[i], true);
    }
}

void music_stop(Music *music, float fade_frames) {
    music->fade_step = -fade_step(fade_frames);
    if (fade_frames <= 0) cut(music);
}

bool music_is_on(const Music *music, int score) {
    return music->playing && music->playhead.score == score && music->fade_step > 0;
}

bool music_busy(const Music *music) {
    for (int i = 0; i < MAX_CHANNELS; i++) {
        if (music->voices[i].sounding || voice_heard(&music->voices[i])) return true;
    }
    return music->playing;
}

float music_run(Music *music, const SoundBank *bank, int voices, const Bus *bus) {
    Playhead *playhead = &music->playhead;
    music->fade = music->fade + music->fade_step < 1 ? music->fade + music->fade_step : 1;
    if (music->fade <= 0) cut(music);

    float load = 0, gain = music->settings.speed > 0 ? music->settings.volume * music->fade : 0;
    playhead->transpose = music->settings.transpose;
    playhead->pan = music->settings.pan;
    for (int i = 0; i < MAX_CHANNELS; i++) {
        Voice *voice = &music->voices[i];
        bool heard = voice->sounding && i < voices;
        playhead->gain = heard ? gain * bank->scores[playhead->score].volume : 0;
        load += playhead_run(playhead, music->settings.speed, music->loop, voice, bank, bus);
    }
    if (!music->playing) return load;
    const Score *tune = &bank->scores[playhead->score];
    music->playing = playhead_advance(playhead, tune, music->settings.speed, music->loop,
                                      music->voices, 0, tune->track_count);
    return load;
}

void music_rebind(Music *music, const SoundBank *old, const SoundBank *bank) {
    const Score *tune = NULL;
    if (music->playing) tune = playhead_rebind(&music->playhead, old, bank, music->loop);
    if (!tune) cut(music);
    for (int i = 0; i < MAX_CHANNELS; i++) {
        Voice *voice = &music->voices[i];
        voice_rebind(voice, old, bank);
        if (tune && i < tune->track_count) {
            playhead_place(&music->playhead, tune, i, voice, false);
        } else {
            voice_cut(voice);
        }
    }
}
