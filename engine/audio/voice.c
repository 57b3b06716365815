/* Nothing clicks because the oscillator never jumps: a new note keeps its phase and ramps its
 * level, and where the wave itself must change, the old one fades out under the new. */
#include "audio/voice.h"

#include <limits.h>
#include <math.h>

static const float VOICE_LEVEL = 0.22f;     /* of full scale, for a note at level 15 */
static const float SAMPLE_LEVEL = 0.75f;    /* the most that the mix passes unbent */
static const float MAX_SHIFT = 10 * OCTAVE; /* of a sample from its root */
static const float MARKED_VIBRATO = 0.4f;   /* semitones, the least that "~" gives */
static const float VIBRATO_ONSET = 6;       /* frames to reach full depth after a delay */
static const float MIN_DUTY = 0.02f;
static const float HISS_PITCH = 104;

const Instrument DEFAULT_INSTRUMENT = {
    .wave = WAVE_PULSE,
    .duty = 0.5f,
    .duty_rate = 1,
    .volume = 1,
    .sustain = 1,
    .release = 2,
    .note = PITCH_C4,
    .root = PITCH_C4,
    .vibrato_rate = 6,
    .arpeggio_step = 3,
    .echo_repeats = 3,
};

void voice_begin(Voice *voice, const Event *event) {
    if (event->kind == EVENT_RELEASE) {
        voice_release(voice);
        return;
    }
    voice->event = *event;
    if (event->kind == EVENT_TIE) return;
    voice->turned_at = voice->sounding ? voice->envelope : 0;
    voice->envelope = voice->turned_at;
    voice->age = 0;
    voice->sounding = true;
    voice->released = false;
}

void voice_release(Voice *voice) {
    if (voice->released) return;
    voice->released = true;
    voice->released_for = 0;
    voice->turned_at = voice->envelope;
}

void voice_cut(Voice *voice) {
    voice->sounding = false;
}

void voice_follow(Voice *voice, const Track *track, double position) {
    while (voice->next < track->count && track->events[voice->next].start <= position) {
        voice_begin(voice, &track->events[voice->next++]);
    }
}

static int events_before(const Track *track, double position) {
    int low = 0, high = track->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (track->events[middle].start < position) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void voice_rewind(Voice *voice, const Track *track, double position) {
    voice->next = events_before(track, position);
    bool resting = voice->next == 0 || track->events[voice->next - 1].kind == EVENT_RELEASE;
    if (resting) voice_release(voice);
}

void voice_seek(Voice *voice, const Track *track, double position, bool strike) {
    voice->next = events_before(track, position);
    if (voice->next < track->count && track->events[voice->next].start <= position) voice->next++;
    if (voice->next == 0) {
        voice_cut(voice);
        return;
    }
    const Event *last = &track->events[voice->next - 1];
    bool resting = last->kind == EVENT_RELEASE;
    Event note = resting ? last[-1] : *last;
    note.kind = strike && !resting ? EVENT_STRIKE : EVENT_TIE;
    voice_begin(voice, &note);
    if (resting) voice_release(voice);
}

void voice_take_recording(Voice *voice, bool strike) {
    if (strike) voice->age = 0;
    voice->sounding = true;
    voice->released = false;
}

/* Carts share a sample for as long as its file stays the same. */
static void rebind_sampler(Sampler *sampler, const SoundBank *old, const SoundBank *bank) {
    for (int i = 0; sampler->started && i < bank->sample_count; i++) {
        if (bank->samples[i].sample != old->samples[sampler->sample].sample) continue;
        sampler->sample = i;
        return;
    }
    *sampler = (Sampler){0};
}

void voice_rebind(Voice *voice, const SoundBank *old, const SoundBank *bank) {
    rebind_sampler(&voice->sampler, old, bank);
    if (voice->oscillator.wave == WAVE_TABLE && voice->oscillator.table >= bank->table_count) {
        voice->oscillator.wave = WAVE_SINE;
    }
}

static float within(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

/* From 1 to 0 over `span`, fast at first as a struck thing dies away. */
static float falling(float time, float span) {
    if (time >= span) return 0;
    float left = 1 - time / span;
    return left * left;
}

/* Close to a sine, from two parabolas. */
static float wobble(int ticks, float rate) {
    uint32_t phase = (uint32_t)ticks * (uint32_t)(rate * (0x1p32f / TICK_RATE));
    float x = (float)(int32_t)phase * 0x1p-31f;
    return 4 * x * (1 - fabsf(x));
}

static float frames_of(int ticks) {
    return (float)ticks / FRAME_TICKS;
}

static float held_envelope(const Voice *voice, const Instrument *instrument, float time) {
    if (time < instrument->attack) {
        return voice->turned_at + (1 - voice->turned_at) * time / instrument->attack;
    }
    float decay = falling(time - instrument->attack, instrument->decay);
    return instrument->sustain + (1 - instrument->sustain) * decay;
}

static float arpeggio(const Event *event, const Instrument *instrument, float time) {
    if (event->chord_size == 0 && instrument->arpeggio_count == 0) return 0;
    int turn = (int)(time / instrument->arpeggio_step);
    if (event->chord_size == 0) return instrument->arpeggio[turn % instrument->arpeggio_count];
    unsigned offsets = (unsigned)event->chord << CHORD_BITS; /* the note itself comes first */
    return (float)(offsets >> turn % (event->chord_size + 1) * CHORD_BITS &
                   ((1 << CHORD_BITS) - 1));
}

static float vibrato(const Voice *voice, const Instrument *instrument, float time) {
    float depth = instrument->vibrato, since = time - instrument->vibrato_delay;
    if (voice->event.vibrato) {
        if (depth < MARKED_VIBRATO) depth = MARKED_VIBRATO;
    } else if (depth == 0 || since <= 0) {
        return 0;
    } else if (instrument->vibrato_delay > 0 && since < VIBRATO_ONSET) {
        depth *= since / VIBRATO_ONSET;
    }
    return depth * wobble(voice->age, instrument->vibrato_rate);
}

/* The semitones that the instrument and the step's marks add to the note. */
static float bend(const Voice *voice, const Instrument *instrument, float time) {
    return instrument->transpose + instrument->slide * time * (1.0f / FRAME_RATE) +
           instrument->sweep * falling(time, instrument->sweep_time) +
           arpeggio(&voice->event, instrument, time) + vibrato(voice, instrument, time);
}

static float duty(const Voice *voice, const Instrument *instrument) {
    if (instrument->duty_swing == 0) return instrument->duty;
    float width =
        instrument->duty + instrument->duty_swing * wobble(voice->age, instrument->duty_rate);
    return within(width, MIN_DUTY, 1 - MIN_DUTY);
}

static void run_oscillator(Voice *voice, const SoundBank *bank, const Instrument *instrument,
                           float pitch, float level, TickMix *mix) {
    Oscillator *oscillator = &voice->oscillator, old = *oscillator;
    oscillator->wave = (Wave)voice->event.wave;
    oscillator->table = instrument->table;
    oscillator->duty = duty(voice, instrument);
    oscillator_tune(oscillator, pitch);

    /* A drum starts at the same phase each time, or no two beats would sound alike. */
    bool noise = oscillator->wave == WAVE_NOISE || oscillator->wave == WAVE_METAL;
    bool restart = voice->age == 0 && !noise && (instrument->sweep != 0 || old.level == 0);
    if (restart || oscillator->wave != old.wave || oscillator->table != old.table ||
        oscillator->band != old.band) {
        oscillator_run(&old, bank->tables, 0, mix);
        oscillator->level = 0;
        if (restart) oscillator->phase = 0;
    }
    oscillator_run(oscillator, bank->tables, level, mix);
}

static void fade_sample(Sampler *sampler, const SoundBank *bank, StereoMix *mix) {
    if (sampler->level == 0 || sampler->step == 0) return;
    sampler_run(sampler, bank->samples[sampler->sample].sample, &bank->sinc, 0, mix);
}

static void drop_sample(Voice *voice, const SoundBank *bank, StereoMix *mix) {
    if (!voice->sampler.started) return;
    fade_sample(&voice->sampler, bank, mix);
    voice->sampler = (Sampler){0};
}

/* Starts the sample at `frame` if the note is new or had another, which fades out under it. */
static void cue_sample(Voice *voice, const SoundBank *bank, int index, double frame, float level,
                       StereoMix *mix) {
    if (voice->age > 0 && voice->sampler.started && voice->sampler.sample == index) return;
    drop_sample(voice, bank, mix);
    sampler_start(&voice->sampler, index, frame, level);
}

static void play_sample(Sampler *sampler, const SoundBank *bank, double ratio, bool loop,
                        float level, StereoMix *mix) {
    const Sample *sample = bank->samples[sampler->sample].sample;
    sampler->loop = loop;
    sampler_tune(sampler, sample, ratio);
    sampler_run(sampler, sample, &bank->sinc, level, mix);
}

static void run_sampler(Voice *voice, const SoundBank *bank, const Instrument *instrument,
                        float pitch, float level, StereoMix *mix) {
    if (instrument->sample < 0) {
        drop_sample(voice, bank, mix);
        return;
    }
    bool loop = instrument->sample_loops || bank->samples[instrument->sample].sample->marks_loop;
    double ratio = pitch_ratio(within(pitch - instrument->root, -MAX_SHIFT, MAX_SHIFT));
    cue_sample(voice, bank, instrument->sample, 0, level, mix);
    play_sample(&voice->sampler, bank, ratio, loop, level, mix);
}

static void run_hiss(Voice *voice, float level, TickMix *mix) {
    if (level == 0 && voice->hiss.level == 0) return;
    if (voice->hiss.wave != WAVE_NOISE) {
        voice->hiss.wave = WAVE_NOISE;
        oscillator_tune(&voice->hiss, HISS_PITCH);
    }
    oscillator_run(&voice->hiss, NULL, level, mix);
}

/* How far the event's glide has got, from 0 to 1. When the score loops under a held note, the
 * position falls back to before the event, and the glide counts as over. */
static float glided(const Event *event, double position) {
    float steps = (float)(position - event->start);
    return steps >= 0 && steps < event->glide ? steps / event->glide : 1;
}

static float cutoff(const Instrument *instrument, float time) {
    if (instrument->cutoff == 0) return 0;
    float above = instrument->cutoff_sweep * falling(time, instrument->cutoff_sweep_time);
    return within(instrument->cutoff * (float)pitch_ratio(above), MIN_CUTOFF, MAX_CUTOFF);
}

static EffectSettings effect_settings(const Instrument *instrument, const Playhead *playhead,
                                      float time) {
    return (EffectSettings){
        .pan = within(instrument->pan + playhead->pan, -1, 1),
        .cutoff = cutoff(instrument, time),
        .resonance = instrument->resonance,
        .echo = instrument->echo,
        .echo_delay = instrument_echo_delay(instrument),
        .echo_repeats = (int)instrument->echo_repeats,
    };
}

static TickMix *mid_of(StereoMix *mix) {
    return mix ? &mix->mid : NULL;
}

static StereoMix *begin_tick(Voice *voice, const Bus *bus, StereoMix *scratch) {
    return effects_begin(&voice->effects, bus, !voice_heard(voice), scratch);
}

static void end_tick(Voice *voice, const Bus *bus, StereoMix *mix) {
    effects_end(&voice->effects, bus, mix, voice_load(voice), !voice_heard(voice));
}

void voice_run(Voice *voice, const SoundBank *bank, const Instrument *instrument,
               const Playhead *playhead, const Bus *bus) {
    const Event *event = &voice->event;
    float time = frames_of(voice->age);
    if (instrument->length > 0 && time >= instrument->length) voice_release(voice);

    float hiss = instrument->hiss * falling(time, instrument->hiss_time);
    if (voice->released) {
        float left = falling(frames_of(++voice->released_for), instrument->release);
        voice->envelope = voice->turned_at * left;
        hiss *= left;
    } else {
        voice->envelope = held_envelope(voice, instrument, time);
    }
    if (voice->envelope == 0 && hiss == 0 && (voice->released || time > instrument->attack)) {
        voice_cut(voice);
    }

    float way = glided(event, playhead->position);
    float pitch = event->pitch[0] + (event->pitch[1] - event->pitch[0]) * way;
    float level = event->level[0] + (event->level[1] - event->level[0]) * way;
    pitch += playhead->transpose + bend(voice, instrument, time);
    level *= instrument->volume * playhead->gain * VOICE_LEVEL;

    voice->effects.settings = effect_settings(instrument, playhead, time);
    StereoMix scratch, *mix = begin_tick(voice, bus, &scratch);
    if (event->wave == WAVE_SAMPLE) {
        oscillator_run(&voice->oscillator, bank->tables, 0, mid_of(mix));
        float share = level * voice->envelope * (SAMPLE_LEVEL / VOICE_LEVEL);
        run_sampler(voice, bank, instrument, pitch, share, mix);
    } else {
        drop_sample(voice, bank, mix);
        run_oscillator(voice, bank, instrument, pitch, level * voice->envelope, mid_of(mix));
    }
    run_hiss(voice, level * hiss, mid_of(mix));
    end_tick(voice, bus, mix);
    if (voice->age < INT_MAX) voice->age++;
}

static void fade_waves(Voice *voice, const SoundBank *bank, StereoMix *mix) {
    oscillator_run(&voice->oscillator, bank->tables, 0, mid_of(mix));
    run_hiss(voice, 0, mid_of(mix));
}

void voice_run_recording(Voice *voice, const SoundBank *bank, const Playhead *playhead, float speed,
                         bool loop, const Bus *bus) {
    Sampler *sampler = &voice->sampler;
    float level = playhead->gain * SAMPLE_LEVEL;
    voice->effects.settings = (EffectSettings){.pan = playhead->pan};
    StereoMix scratch, *mix = begin_tick(voice, bus, &scratch);
    fade_waves(voice, bank, mix);
    cue_sample(voice, bank, bank->scores[playhead->score].sample, playhead->position, level, mix);
    if (speed > 0) {
        play_sample(sampler, bank, speed * pitch_ratio(playhead->transpose), loop, level, mix);
    } else { /* a pause fades out on what comes next, but stays where it was */
        Sampler ahead = *sampler;
        fade_sample(&ahead, bank, mix);
        sampler->level = 0;
    }
    end_tick(voice, bus, mix);
    voice->age = 1;
    if (sampler->ended) voice_cut(voice);
}

void voice_fade(Voice *voice, const SoundBank *bank, const Bus *bus) {
    StereoMix scratch, *mix = begin_tick(voice, bus, &scratch);
    fade_waves(voice, bank, mix);
    drop_sample(voice, bank, mix);
    end_tick(voice, bus, mix);
}
