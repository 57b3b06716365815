#include "formats/pico8/spans.h"

#include <math.h>

enum { NONE, SLIDE, VIBRATO, DROP, FADE_IN, FADE_OUT, FAST_ARPEGGIO, SLOW_ARPEGGIO };
enum {
    LOWEST_PITCH = 24,   /* of key 0, which PICO-8 calls C-0 and is 65 Hz */
    HIGHEST_PITCH = 119, /* B9 */
    PLAIN_KEY = 24,      /* leaves an instrument's pitch as it is; a first note slides from it */
    DROP_SEMITONES = 30,
    FULL_VOLUME = 7,
    WAVE_MARK = 0x80, /* in loop_start */
};

typedef struct {
    int key, wave, volume, effect;
    bool custom; /* its wave is the number of a sound, which it plays as an instrument */
} Note;

int pico8_speed(const Pico8Sound *sound) {
    return int_max(sound->speed, 1);
}

bool pico8_loops(const Pico8Sound *sound) {
    return sound->loop_end > sound->loop_start;
}

int pico8_length(const Pico8Sound *sound) {
    if (pico8_loops(sound)) return sound->loop_end;
    bool shortened = sound->loop_end == 0 && sound->loop_start > 0;
    return shortened ? int_min(sound->loop_start, PICO8_NOTES) : PICO8_NOTES;
}

/* Whether its notes are the samples of a drawn wave. */
static bool is_wave(const Pico8Memory *memory, int index) {
    return index < PICO8_WAVES && memory->sounds[index].loop_start & WAVE_MARK;
}

static Note note_at(const Pico8Sound *sound, int place) {
    if (place < 0 || place >= PICO8_NOTES) return (Note){.key = PLAIN_KEY};
    int bits = sound->notes[place][0] | sound->notes[place][1] << 8;
    return (Note){bits & 63, bits >> 6 & 7, bits >> 9 & 7, bits >> 12 & 7, bits >> 15};
}

/* Which note sounds once this many have, or -1. */
static int place_after(const Pico8Sound *sound, int count) {
    if (count < pico8_length(sound)) return count;
    if (!pico8_loops(sound)) return -1;
    return sound->loop_start + (count - sound->loop_end) % (sound->loop_end - sound->loop_start);
}

/* The ticks of each note of an arpeggio, or 0 for any other effect. */
static int arpeggio_ticks(const Pico8Sound *sound, Note note) {
    if (note.effect < FAST_ARPEGGIO) return 0;
    return (note.effect == FAST_ARPEGGIO ? 2 : 4) * (sound->speed <= 8 ? 1 : 2);
}

/* A sound, so many ticks after its start. */
typedef struct {
    const Pico8Sound *sound;
    int time, place;
    Note note, before;
} Cursor;

static Cursor cursor_at(const Pico8Sound *sound, int time) {
    int count = time / pico8_speed(sound), place = place_after(sound, count);
    return (Cursor){sound, time, place, note_at(sound, place),
                    note_at(sound, place_after(sound, count - 1))};
}

static int ticks_to_change(const Cursor *at) {
    int speed = pico8_speed(at->sound), arpeggio = arpeggio_ticks(at->sound, at->note);
    int left = speed - at->time % speed;
    return arpeggio ? int_min(left, arpeggio - at->time % arpeggio) : left;
}

typedef struct {
    double key, level;
} Tone;

/* `later` is no more than ticks_to_change. */
static Tone tone_at(const Cursor *at, int later) {
    int speed = pico8_speed(at->sound), arpeggio = arpeggio_ticks(at->sound, at->note);
    double way = (double)(at->time % speed + later) / speed;
    Note note = at->note, before = at->before;
    double key = note.key, volume = note.volume;
    if (arpeggio) key = note_at(at->sound, (at->place & ~3) + at->time / arpeggio % 4).key;
    if (note.effect == SLIDE) key += (before.key - key) * (1 - way);
    if (note.effect == SLIDE && volume > 0 && before.volume > 0)
        volume += (before.volume - volume) * (1 - way);
    if (note.effect == DROP) key -= DROP_SEMITONES * way;
    if (note.effect == FADE_IN) volume *= way;
    if (note.effect == FADE_OUT) volume *= 1 - way;
    return (Tone){key, volume / FULL_VOLUME};
}

/* An instrument goes on from the note before if that was the same. DROP asks for the opposite. */
static bool restarts_instrument(const Cursor *at) {
    Note note = at->note, before = at->before;
    if (!before.custom || before.wave != note.wave) return true;
    return (before.key != note.key || before.volume == 0) != (note.effect == DROP);
}

/* `instrument` is NULL unless the note plays one. */
static Span make_span(const Cursor *at, const Cursor *instrument, int most) {
    Span span = {int_min(ticks_to_change(at), most), at->note.wave,
                 .vibrato = at->note.effect == VIBRATO};
    if (instrument) {
        span.ticks = int_min(span.ticks, ticks_to_change(instrument));
        span.timbre = instrument->note.wave;
        span.vibrato |= instrument->note.effect == VIBRATO;
    }
    for (int end = 0; end < 2; end++) {
        Tone tone = tone_at(at, end * span.ticks);
        Tone inner = instrument ? tone_at(instrument, end * span.ticks) : (Tone){PLAIN_KEY, 1};
        int pitch = (int)floor(LOWEST_PITCH + tone.key + inner.key - PLAIN_KEY + 0.5);
        span.pitch[end] = int_clamp(pitch, 0, HIGHEST_PITCH);
        span.level[end] = tone.level * inner.level;
    }
    return span;
}

void pico8_spans(const Pico8Memory *memory, int index, int ticks, Buffer *out) {
    const Pico8Sound *sound = &memory->sounds[index];
    for (int time = 0, started = 0; time < ticks;) {
        Cursor at = cursor_at(sound, time);
        if (is_wave(memory, index)) at.note.volume = 0;
        Span span;
        if (at.note.custom && at.note.volume > 0 && !is_wave(memory, at.note.wave)) {
            if (time % pico8_speed(sound) == 0 && restarts_instrument(&at)) started = time;
            if (at.note.effect == DROP) at.note.effect = NONE;
            Cursor instrument = cursor_at(&memory->sounds[at.note.wave], time - started);
            span = make_span(&at, &instrument, ticks - time);
        } else {
            span = make_span(&at, NULL, ticks - time);
            if (at.note.custom) span.timbre += PICO8_WAVES;
        }
        buffer_append(out, &span, sizeof span);
        time += span.ticks;
    }
}
