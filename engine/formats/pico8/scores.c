/* PICO-8 gives each sound a speed of its own, and an effect moves within one note. So a file's step
 * is a number of ticks that divides all of its spans, and a note that moves is a short strike and
 * then a slide. */
#include "formats/pico8/scores.h"

#include "base/text.h"
#include "formats/pico8/spans.h"

#include <stdio.h>

static const double TICK_FRAMES = 183 * 60 / 22050.0;

enum { MOST_LAYERS = 4, STEPS_TO_MOVE = 4, WORDS_A_LINE = 8, LONGEST_BEAT = 48, TOP_TEMPO = 1000 };
enum { TRIANGLE, TILTED, SAW, SQUARE, PULSE, ORGAN, NOISE, PHASER };
enum { LOOP_START, LOOP_END, STOP }; /* which byte of a pattern has each mark */

static const struct {
    const char *name, *settings;
    const char *plain; /* the nearest wave that a step can ask for with '@' */
    double gain;
} WAVES[PICO8_WAVES] = {
    [TRIANGLE] = {"triangle", "wave triangle", "triangle", 1},
    [TILTED] = {"tilted", "table 011223344566778899abbccddeefd962", "saw", 1},
    [SAW] = {"saw", "wave saw", "saw", 0.75},
    [SQUARE] = {"square", "wave pulse", "pulse", 0.6},
    [PULSE] = {"pulse", "wave pulse, duty 32", "pulse", 0.6},
    [ORGAN] = {"organ", "table 02579bdffdb975200134678aa8764310", "triangle", 0.85},
    [NOISE] = {"noise", "wave noise", "noise", 0.75},
    [PHASER] = {"phaser", "wave triangle", "triangle", 0.85},
};

typedef struct {
    const Span *first, *end;
} Spans;

static Spans spans_in(const Buffer *buffer) {
    return (Spans){(const Span *)buffer->data, (const Span *)(buffer->data + buffer->size)};
}

/* A bit for each timbre that is heard. */
static unsigned timbres_of(Spans spans) {
    unsigned timbres = 0;
    for (const Span *span = spans.first; span < spans.end; span++)
        timbres |= (unsigned)!span_is_silent(span) << span->timbre;
    return timbres;
}

/* ---- Instruments ---- */

/* A sound's filters are the digits of one number. Its lowest bit belongs to PICO-8's editor. */
static int reverb_of(const Pico8Sound *sound) {
    return sound->filters / 24 % 3;
}

static int dampen_of(const Pico8Sound *sound) {
    return sound->filters / 72 % 3;
}

static void remark_on(Pico8Cart *cart, const Pico8Sound *sound, unsigned timbres) {
    if (sound->filters % 24 > 1)
        pico8_remark(cart, "The sounds' noiz, buzz and detune filters are left out.");
    if (timbres >> PHASER & 1) pico8_remark(cart, "The phaser wave plays as a triangle.");
}

static void write_drawn_wave(const Pico8Sound *wave, Buffer *out) {
    char digits[sizeof wave->notes + 1] = {0};
    for (size_t i = 0; i < sizeof wave->notes; i++)
        digits[i] = "89abcdef01234567"[wave->notes[i / 2][i % 2] >> 4]; /* they are signed */
    bool flat = strspn(digits, (char[]){digits[0], 0}) == sizeof wave->notes;
    buffer_format(out, flat ? "volume 0" : "table %s", digits);
    if (wave->speed & 1) buffer_format(out, ", transpose -12");
}

static void write_settings(const Pico8Memory *memory, const Pico8Sound *sound, int timbre,
                           Buffer *out) {
    if (timbre < PICO8_WAVES) {
        buffer_format(out, "%s", WAVES[timbre].settings);
    } else {
        write_drawn_wave(&memory->sounds[timbre - PICO8_WAVES], out);
    }
    buffer_format(out, ", release 0.5, vibrato 0 7.5");
    if (reverb_of(sound)) buffer_format(out, ", echo 7 %d", reverb_of(sound));
    if (dampen_of(sound)) buffer_format(out, ", lowpass %d", dampen_of(sound) == 1 ? 2400 : 1000);
    buffer_format(out, "\n");
}

/* ---- Steps ---- */

static bool moves(const Span *span) {
    return !span_is_silent(span) &&
           (span->pitch[0] != span->pitch[1] || span->level[0] != span->level[1]);
}

/* Whether a span is only a slide from where the one before it ended. */
static bool follows(const Span *before, const Span *span) {
    return before && !span_is_silent(before) && before->timbre == span->timbre &&
           before->pitch[1] == span->pitch[0] && before->level[1] == span->level[0] &&
           before->vibrato == span->vibrato;
}

static int common_divisor(int a, int b) {
    return b == 0 ? a : common_divisor(b, a % b);
}

/* The ticks of a step. */
static int choose_unit(Spans spans) {
    int common = 0, unit = UINT8_MAX;
    for (const Span *span = spans.first, *before = NULL; span < spans.end; before = span++) {
        common = common_divisor(span->ticks, common);
        if (moves(span) && !follows(before, span))
            unit = int_min(unit, span->ticks / STEPS_TO_MOVE);
    }
    while (unit > 1 && common % unit != 0) unit--;
    return int_max(unit, 1);
}

typedef char Word[48];

/* Writes steps, and joins those that are the same. */
typedef struct {
    Buffer *out;
    int unit;
    Word marks[PICO8_TIMBRES]; /* what follows a note of each timbre */
    unsigned timbres;          /* those that it plays; it rests for the others */
    Word waiting;
    int count, words;
} Pen;

static void flush(Pen *pen) {
    if (pen->count == 0) return;
    buffer_format(pen->out, "%s%s",
                  pen->words % WORDS_A_LINE ? " "
                  : pen->words              ? "\n  "
                                            : "  ",
                  pen->waiting);
    if (pen->count > 1) buffer_format(pen->out, "*%d", pen->count);
    pen->words++;
    pen->count = 0;
}

static void put(Pen *pen, const char *word, int count) {
    if (*word == '>' || strcmp(word, pen->waiting) != 0) flush(pen);
    snprintf(pen->waiting, sizeof pen->waiting, "%s", word);
    pen->count += count;
}

static void put_note(Pen *pen, const Span *span, int pitch, double level, bool slides, int count) {
    static const char *const NAMES[] = {"C",  "C#", "D",  "D#", "E",  "F",
                                        "F#", "G",  "G#", "A",  "A#", "B"};
    int tenths =
        (int)(level * 150 * (span->timbre < PICO8_WAVES ? WAVES[span->timbre].gain : 1) + 0.5);
    if (tenths > 50) tenths = (tenths + 5) / 10 * 10;
    Buffer word = {0};
    buffer_format(&word, "%s%s%d", slides ? ">" : "", NAMES[pitch % 12], pitch / 12);
    if (tenths < 150 || slides) buffer_format(&word, ":%g", tenths / 10.0);
    if (!slides) buffer_format(&word, "%s%s", span->vibrato ? "~" : "", pen->marks[span->timbre]);
    put(pen, buffer_text(&word), count);
    buffer_free(&word);
}

static void write_steps(Pen *pen, Spans spans) {
    for (const Span *span = spans.first, *before = NULL; span < spans.end; before = span++) {
        int steps = span->ticks / pen->unit;
        if (span_is_silent(span) || !(pen->timbres >> span->timbre & 1)) {
            put(pen, "-", steps);
        } else if (moves(span) && follows(before, span)) {
            put_note(pen, span, span->pitch[1], span->level[1], true, steps);
        } else if (moves(span) && steps > 1) {
            put_note(pen, span, span->pitch[0], span->level[0], false, 1);
            put_note(pen, span, span->pitch[1], span->level[1], true, steps - 1);
        } else {
            put_note(pen, span, (span->pitch[0] + span->pitch[1]) / 2,
                     (span->level[0] + span->level[1]) / 2, false, steps);
        }
    }
    flush(pen);
    if (pen->words > 0) buffer_format(pen->out, "\n");
    pen->words = 0;
}

/* ---- A sound ---- */

/* A layer takes a voice, so only a timbre that needs settings of its own gets one. The first layer
 * also plays the rest, by '@'. Returns how many there are, and gives each one's timbre. */
static int choose_layers(Pico8Cart *cart, unsigned timbres, int layers[MOST_LAYERS]) {
    const unsigned plain = 1 << TRIANGLE | 1 << SAW | 1 << NOISE | 1 << PHASER |
                           (timbres >> PULSE & 1 ? 0 : 1 << SQUARE);
    int count = 0;
    for (int timbre = PICO8_TIMBRES - 1; timbre >= 0; timbre--) {
        if (!((timbres & ~plain) >> timbre & 1)) continue;
        if (count < MOST_LAYERS) {
            layers[count++] = timbre;
        } else {
            pico8_remark(cart, "A sound with many waves plays some as the nearest plain ones.");
        }
    }
    if (count == 0) layers[count++] = __builtin_ctz(timbres);
    return count;
}

static void write_layers(Pico8Cart *cart, const Pico8Sound *sound, Spans spans, Buffer *out) {
    int layers[MOST_LAYERS], count = choose_layers(cart, timbres_of(spans), layers);
    int unit = choose_unit(spans),
        lead_in = pico8_loops(sound) ? sound->loop_start * pico8_speed(sound) : 0;
    const Span *loop = spans.first;
    for (; lead_in > 0; loop++) lead_in -= loop->ticks;
    buffer_format(out, "step %.6g\n", unit * TICK_FRAMES);
    for (int i = 0; i < count; i++) {
        Pen pen = {out, unit, .timbres = i == 0 ? ~0u : 1u << layers[i]};
        for (int other = 1; i == 0 && other < count; other++) pen.timbres &= ~(1u << layers[other]);
        for (int timbre = 0; timbre < PICO8_TIMBRES; timbre++) {
            if (timbre != layers[i])
                snprintf(pen.marks[timbre], sizeof(Word), "@%s",
                         WAVES[timbre < PICO8_WAVES ? timbre : TRIANGLE].plain);
        }
        if (i > 0) buffer_format(out, "\nlayer\n");
        write_settings(&cart->memory, sound, layers[i], out);
        write_steps(&pen, (Spans){spans.first, loop});
        if (loop > spans.first) buffer_format(out, "loop\n");
        write_steps(&pen, (Spans){loop, spans.end});
    }
}

bool pico8_write_sound(Pico8Cart *cart, int index, Buffer *out) {
    const Pico8Sound *sound = &cart->memory.sounds[index];
    Buffer buffer = {0};
    pico8_spans(&cart->memory, index, pico8_length(sound) * pico8_speed(sound), &buffer);
    Spans spans = spans_in(&buffer);
    unsigned timbres = timbres_of(spans);
    if (timbres) {
        while (!pico8_loops(sound) && span_is_silent(spans.end - 1)) spans.end--;
        buffer_format(out, "# PICO-8's sound %d.%s\n", index,
                      pico8_loops(sound) ? " Play it with { loop = true }." : "");
        write_layers(cart, sound, spans, out);
        remark_on(cart, sound, timbres);
    }
    buffer_free(&buffer);
    return timbres != 0;
}

/* ---- A song ---- */

/* A sound, played for as long as some row lasts. It becomes a pattern of the tune. */
typedef struct {
    int sound, ticks;
    size_t start, end; /* among the song's spans */
    Word name;
} Phrase;

typedef struct {
    const Pico8Memory *memory;
    Phrase phrases[PICO8_PATTERNS * PICO8_CHANNELS];
    int phrase_count;
    Buffer spans, rows;
    bool ends;
} Song;

static bool has_mark(const Pico8Memory *memory, int pattern, int mark) {
    return memory->patterns[pattern][mark] & PICO8_PATTERN_MARK;
}

/* -1 if the channel is off. */
static int sound_on(const Pico8Memory *memory, int pattern, int channel) {
    int byte = memory->patterns[pattern][channel];
    return byte & PICO8_CHANNEL_OFF ? -1 : byte % PICO8_SOUNDS;
}

/* The first sound that does not loop sets it, or else the slowest. 0 for an empty pattern. */
static int pattern_ticks(const Pico8Memory *memory, int pattern) {
    int slowest = 0;
    for (int channel = 0; channel < PICO8_CHANNELS; channel++) {
        if (sound_on(memory, pattern, channel) < 0) continue;
        const Pico8Sound *sound = &memory->sounds[sound_on(memory, pattern, channel)];
        if (!pico8_loops(sound)) return pico8_length(sound) * pico8_speed(sound);
        slowest = int_max(slowest, pico8_speed(sound));
    }
    return slowest * PICO8_NOTES;
}

/* -1 if the music stops. */
static int next_pattern(const Pico8Memory *memory, int pattern) {
    if (has_mark(memory, pattern, STOP)) return -1;
    if (has_mark(memory, pattern, LOOP_END)) {
        while (pattern > 0 && !has_mark(memory, pattern, LOOP_START)) pattern--;
    } else {
        pattern++;
    }
    return pattern < PICO8_PATTERNS && pattern_ticks(memory, pattern) > 0 ? pattern : -1;
}

bool pico8_starts_song(const Pico8Memory *memory, int pattern) {
    return pattern_ticks(memory, pattern) > 0 &&
           (pattern == 0 || pattern_ticks(memory, pattern - 1) == 0 ||
            next_pattern(memory, pattern - 1) != pattern);
}

static const char *phrase_name(Song *song, int sound, int ticks) {
    int namesakes = 0;
    Phrase *phrase = song->phrases;
    for (; phrase < song->phrases + song->phrase_count; phrase++) {
        if (phrase->sound == sound && phrase->ticks == ticks) return phrase->name;
        namesakes += phrase->sound == sound;
    }
    song->phrase_count++;
    *phrase = (Phrase){sound, ticks, song->spans.size / sizeof(Span)};
    pico8_spans(song->memory, sound, ticks, &song->spans);
    phrase->end = song->spans.size / sizeof(Span);
    snprintf(phrase->name, sizeof(Word), namesakes ? "sfx%d_%d" : "sfx%d", sound, namesakes + 1);
    return phrase->name;
}

static void gather_rows(Song *song, int first) {
    const Pico8Memory *memory = song->memory;
    bool seen[PICO8_PATTERNS] = {0};
    int order[PICO8_PATTERNS], count = 0, next = first;
    for (; next >= 0 && !seen[next]; next = next_pattern(memory, next))
        seen[order[count++] = next] = true;
    song->ends = next < 0;
    for (int row = 0; row < count; row++) {
        buffer_format(&song->rows, row > 0 && order[row] == next ? "loop\nplay" : "play");
        for (int channel = 0; channel < PICO8_CHANNELS; channel++) {
            int sound = sound_on(memory, order[row], channel);
            buffer_format(&song->rows, " %-7s",
                          sound < 0 ? "-"
                                    : phrase_name(song, sound, pattern_ticks(memory, order[row])));
        }
        buffer_format(&song->rows, " # %d\n", order[row]);
    }
}

/* A beat is four notes of the first sound, or as much of that as a beat can hold. */
static void write_tempo(const Song *song, int unit, Buffer *out) {
    int wanted = int_max(4 * pico8_speed(&song->memory->sounds[song->phrases[0].sound]) / unit, 1);
    int beat = LONGEST_BEAT;
    while (wanted % beat != 0) beat--;
    double steps_a_minute = 60 * 60 / (unit * TICK_FRAMES);
    while (steps_a_minute / beat > TOP_TEMPO) beat *= 2;
    buffer_format(out, "tempo %.7g\nbeat %d\n%s\n", steps_a_minute / beat, beat,
                  song->ends ? "once\n" : "");
}

/* Appends its instrument to `out` if that is not there yet. */
static void name_instrument(const Pico8Memory *memory, const Pico8Sound *sound, int timbre,
                            Word mark, Buffer *out) {
    static const char *const ECHOES[] = {"", "_room", "_hall"}, *const FILTERS[] = {"", "_soft",
                                                                                    "_dull"};
    char drawn[] = "drawn0";
    drawn[strlen("drawn")] += timbre % PICO8_WAVES;
    snprintf(mark, sizeof(Word), "@%s%s%s", timbre < PICO8_WAVES ? WAVES[timbre].name : drawn,
             ECHOES[reverb_of(sound)], FILTERS[dampen_of(sound)]);
    Buffer line = {0};
    buffer_format(&line, "instrument %s, ", mark + 1);
    write_settings(memory, sound, timbre, &line);
    if (!bytes_find(buffer_bytes(out), buffer_text(&line)))
        buffer_append(out, line.data, line.size);
    buffer_free(&line);
}

static void write_patterns(Pico8Cart *cart, const Song *song, int unit, Buffer *out) {
    Buffer patterns = {0};
    const Span *all = spans_in(&song->spans).first;
    for (const Phrase *phrase = song->phrases; phrase < song->phrases + song->phrase_count;
         phrase++) {
        const Pico8Sound *sound = &cart->memory.sounds[phrase->sound];
        Spans spans = {all + phrase->start, all + phrase->end};
        Pen pen = {&patterns, unit, .timbres = timbres_of(spans)};
        for (int timbre = 0; timbre < PICO8_TIMBRES; timbre++) {
            if (pen.timbres >> timbre & 1)
                name_instrument(&cart->memory, sound, timbre, pen.marks[timbre], out);
        }
        char *usual = pen.marks[pen.timbres ? __builtin_ctz(pen.timbres) : 0];
        buffer_format(&patterns, "pattern %s%s%s\n", phrase->name, *usual ? " " : "", usual);
        *usual = '\0';
        write_steps(&pen, spans);
        remark_on(cart, sound, pen.timbres);
    }
    buffer_format(out, "\n%s\n", buffer_text(&patterns));
    buffer_free(&patterns);
}

bool pico8_write_song(Pico8Cart *cart, int first_pattern, Buffer *out) {
    Song song = {&cart->memory};
    gather_rows(&song, first_pattern);
    bool heard = timbres_of(spans_in(&song.spans)) != 0;
    if (heard) {
        int unit = choose_unit(spans_in(&song.spans));
        buffer_format(out,
                      "# PICO-8's music(%d). Each row ends with the number that its pattern had.\n",
                      first_pattern);
        write_tempo(&song, unit, out);
        write_patterns(cart, &song, unit, out);
        buffer_append(out, song.rows.data, song.rows.size);
    }
    buffer_free(&song.spans);
    buffer_free(&song.rows);
    return heard;
}
