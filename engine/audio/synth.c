/* Shares the voices among sounds, and runs them and the tune a tick at a time. Heard and unheard
 * frames take the same path down to the oscillators, which is why their states agree. */
#include "audio/synth.h"

#include "audio/playhead.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum {
    MIN_SOUND_VOICES = 4,
    MAX_AGE = 60 * 60 * FRAME_RATE, /* an hour: older sounds count as equally old */
};
static_assert((int)MAX_LAYERS <= MIN_SOUND_VOICES, "a sound's layers never replace each other");

/* In semitones, how near a repeat must be to count as the same note, and as that note bending. */
static const float SAME_PITCH = 0.25f, NEAR_PITCH = 2.5f;
static const float NEAR_PAN = 0.25f; /* further apart, two sounds come from two things */

void synth_init(Synth *synth) {
    memset(synth, 0, sizeof *synth);
    synth->limiter = 1;
}

void synth_set_echo_ring(Synth *synth, EchoTick *ring, int size) {
    if (size > 0) memset(ring, 0, (size_t)size * sizeof *ring);
    synth->echoes = (Echoes){ring, size};
}

static bool in_use(const SoundSlot *slot) {
    return slot->playing || slot->voice.sounding;
}

static int slots_in_use(const Synth *synth) {
    int count = 0;
    for (int i = 0; i < SYNTH_VOICES; i++) count += in_use(&synth->slots[i]);
    return count;
}

static bool plays(const SoundSlot *slot, int score) {
    return in_use(slot) && (score == SOUND_ANY || slot->playhead.score == score);
}

static void stop(SoundSlot *slot) {
    slot->playing = false;
    voice_cut(&slot->voice);
}

/* The slot that a request repeats, and so should renew and not overlap; NULL if there is none. */
static SoundSlot *find_repeated(Synth *synth, const Playhead *asked, int layer, bool loop) {
    int score = asked->score;
    SoundSlot *nearest = NULL;
    float least = INFINITY;
    for (SoundSlot *slot = synth->slots; slot < synth->slots + SYNTH_VOICES; slot++) {
        if (!plays(slot, score) || slot->layer != layer || slot->loop != loop) continue;
        if (!loop && fabsf(slot->playhead.pan - asked->pan) > NEAR_PAN) continue;
        float distance = fabsf(slot->playhead.transpose - asked->transpose);
        bool held = slot->age == 0 || (score == SOUND_TONE && slot->playing);
        bool repeated =
            loop || (held && distance < SAME_PITCH) || (slot->age == 1 && distance < NEAR_PITCH);
        if (repeated && distance < least) nearest = slot, least = distance;
    }
    return nearest;
}

/* Dying notes go first and loops last; among equals, the oldest. */
static int expendability(const SoundSlot *slot) {
    int rank = !slot->playing ? 2 : slot->loop ? 0 : 1;
    return rank * (MAX_AGE + 1) + slot->age;
}

/* A free slot if the sounds may have another voice, or else one to replace. Bit n of `spared`
 * protects slot n. */
static SoundSlot *claim(Synth *synth, const SoundBank *bank, unsigned spared) {
    const Music *music = &synth->music;
    int channels = music->playing ? bank->scores[music->playhead.score].track_count : 0;
    bool full = slots_in_use(synth) >= int_max(SYNTH_VOICES - channels, MIN_SOUND_VOICES);
    SoundSlot *best = NULL;
    for (int i = 0; i < SYNTH_VOICES; i++) {
        SoundSlot *slot = &synth->slots[i];
        if (in_use(slot) != full || spared & 1u << i) continue;
        if (!best || expendability(slot) > expendability(best)) best = slot;
    }
    stop(best);
    return best;
}

static void start(SoundSlot *slot, Playhead playhead, int layer, bool loop) {
    slot->playhead = playhead;
    slot->playing = true;
    slot->loop = loop;
    slot->layer = layer;
    slot->age = 0;
}

void synth_play_sound(Synth *synth, const SoundBank *bank, int score, SoundSettings settings) {
    const Score *sound = &bank->scores[score];
    Playhead playhead = {score, 0, settings.volume, settings.transpose, settings.pan};
    unsigned taken = 0;
    for (int layer = 0; layer < sound->track_count; layer++) {
        SoundSlot *slot = find_repeated(synth, &playhead, layer, settings.loop);
        if (slot && settings.loop) {
            double position = slot->playhead.position;
            slot->playhead = playhead;
            slot->playhead.position = position;
        } else {
            if (!slot) slot = claim(synth, bank, taken);
            start(slot, playhead, layer, settings.loop);
            playhead_place(&playhead, sound, layer, &slot->voice, true);
        }
        taken |= 1u << (slot - synth->slots);
    }
}

void synth_play_tone(Synth *synth, const SoundBank *bank, Tone tone) {
    int ticks = (int)(tone.frames * FRAME_TICKS + 0.5f);
    if (ticks <= 0) return;
    Playhead playhead = {SOUND_TONE, 0, tone.volume, tone.pitch, tone.pan};
    SoundSlot *slot = find_repeated(synth, &playhead, (int)tone.wave, false);
    if (!slot) slot = claim(synth, bank, 0);
    start(slot, playhead, (int)tone.wave, false);
    slot->tone_ticks = ticks;
    slot->tone_duty = tone.duty;
    voice_begin(&slot->voice,
                &(Event){.kind = EVENT_STRIKE, .wave = (uint8_t)tone.wave, .level = {1, 1}});
}

void synth_stop_sound(Synth *synth, int score) {
    for (int i = 0; i < SYNTH_VOICES; i++) {
        if (plays(&synth->slots[i], score)) stop(&synth->slots[i]);
    }
}

bool synth_sound_playing(const Synth *synth, int score) {
    for (int i = 0; i < SYNTH_VOICES; i++) {
        if (plays(&synth->slots[i], score)) return true;
    }
    return false;
}

bool synth_busy(const Synth *synth) {
    return music_busy(&synth->music) || slots_in_use(synth) > 0 || synth->echoes.pending > 0;
}

static float run_tone(SoundSlot *slot, const SoundBank *bank, const Bus *bus) {
    Instrument instrument = DEFAULT_INSTRUMENT;
    instrument.duty = slot->tone_duty;
    voice_run(&slot->voice, bank, &instrument, &slot->playhead, bus);
    if (slot->playing && --slot->tone_ticks == 0) {
        slot->playing = false;
        voice_release(&slot->voice);
    }
    return voice_load(&slot->voice);
}

static float run_slot(SoundSlot *slot, const SoundBank *bank, const Bus *bus) {
    if (plays(slot, SOUND_TONE)) return run_tone(slot, bank, bus);
    float load = playhead_run(&slot->playhead, 1, slot->loop, &slot->voice, bank, bus);
    if (slot->playing) {
        slot->playing = playhead_advance(&slot->playhead, &bank->scores[slot->playhead.score], 1,
                                         slot->loop, &slot->voice, slot->layer, 1);
    }
    return load;
}

void synth_render(Synth *synth, const SoundBank *bank, SoundFrame *out) {
    SoundSlot *busy[SYNTH_VOICES];
    int busy_count = 0, music_voices = SYNTH_VOICES - slots_in_use(synth);
    for (SoundSlot *slot = synth->slots; slot < synth->slots + SYNTH_VOICES; slot++) {
        if (!in_use(slot) && !voice_heard(&slot->voice)) continue;
        busy[busy_count++] = slot;
        slot->age = int_min(slot->age + 1, MAX_AGE);
    }
    bool music = music_busy(&synth->music);
    if (busy_count == 0 && !music && synth->echoes.pending == 0) {
        synth->limiter = 1;
        if (out) memset(out, 0, sizeof *out);
        return;
    }
    for (int tick = 0; tick < FRAME_TICKS; tick++) {
        StereoMix sum;
        Bus bus = {out ? stereo_mix_clear(&sum) : NULL, &synth->echoes};
        float load = music ? music_run(&synth->music, bank, music_voices, &bus) : 0;
        for (int i = 0; i < busy_count; i++) load += run_slot(busy[i], bank, &bus);
        load += echoes_run(&bus);
        float gain = mix_limit(synth->limiter, load);
        if (out) {
            int16_t *samples = &out->samples[tick * TICK_SAMPLES * SOUND_CHANNELS];
            mix_output(&sum, synth->limiter, gain, samples);
        }
        synth->limiter = gain;
    }
}

void synth_rebind(Synth *synth, const SoundBank *old, const SoundBank *bank) {
    music_rebind(&synth->music, old, bank);
    for (SoundSlot *slot = synth->slots; slot < synth->slots + SYNTH_VOICES; slot++) {
        voice_rebind(&slot->voice, old, bank);
        if (!in_use(slot) || slot->playhead.score == SOUND_TONE) continue;
        const Score *sound = playhead_rebind(&slot->playhead, old, bank, slot->loop);
        if (sound && slot->layer < sound->track_count) {
            playhead_place(&slot->playhead, sound, slot->layer, &slot->voice, false);
        } else {
            stop(slot);
        }
    }
}
