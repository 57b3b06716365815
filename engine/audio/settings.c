/* The settings of instruments and of whole files. One row of SCORE_SETTINGS gives a setting its
 * name, ranges and errors, and its sliders in the editors. */
#include "audio/draft.h"

#include "base/maths.h"

enum {
    MAX_TIME = 60 * FRAME_RATE,
    MAX_BEND = 120,
    MAX_SLIDE = MAX_BEND * FRAME_RATE,
    MAX_RATE = 60
};
enum { MIN_TABLE_DIGITS = 4, MAX_TABLE_DIGITS = 64 };
enum { MAX_ECHO_TIME = FRAME_RATE, MAX_ECHO_REPEATS = 8 };

const Header DEFAULT_HEADER = {.step = 2, .tempo = 120, .beat = 4, .volume = 1};

static bool read_wave(Draft *draft, Instrument *instrument) {
    Bytes word;
    if (draft_next_word(draft, &word) && wave_from_name(word, &instrument->wave)) return true;
    return draft_fail(draft, "wave must be " WAVE_NAME_LIST ", not '%.*s'", BYTES_ARGS(word));
}

static bool read_pitch(Draft *draft, const char *what, float *pitch) {
    Bytes word;
    if (draft_next_word(draft, &word) && pitch_from_name(word, pitch)) return true;
    return draft_fail(draft, "%s such as C4 or F#2, not '%.*s'", what, BYTES_ARGS(word));
}

static bool read_note(Draft *draft, Instrument *instrument) {
    return read_pitch(draft, "note must be one", &instrument->note);
}

static bool read_root(Draft *draft, Instrument *instrument) {
    return read_pitch(draft, "root must be a note", &instrument->root);
}

static bool read_sample(Draft *draft, Instrument *instrument) {
    const SoundBank *bank = draft->bank;
    Bytes name;
    if (!draft_next_word(draft, &name))
        return draft_fail(draft, "sample needs the NAME of a sounds/NAME.wav or .ogg");
    TELL(draft, "replaces", .text = bytes_of("wave"));
    instrument->wave = WAVE_SAMPLE;
    instrument->sample = sound_bank_find_sample(bank, SCORE_SOUND, name);
    if (instrument->sample < 0) {
        return bank->lenient ||
               draft_fail(draft, "the cart has no sounds/%.*s.wav or .ogg", BYTES_ARGS(name));
    }
    const char *problem = bank->samples[instrument->sample].problem;
    return !problem || draft_fail(draft, "%s", problem);
}

static bool read_sample_loop(Draft *draft, Instrument *instrument) {
    (void)draft;
    instrument->sample_loops = true;
    return true;
}

/* Reads one number or more, and returns how many; 0 on failure. */
static int read_list(Draft *draft, const char *what, int low, int high, float values[], int most) {
    Field field = {.what = what, .low = low, .high = high};
    int count = 0;
    do {
        if (count == most) return draft_fail(draft, "%s takes at most %d numbers", what, most);
        if (!draft_number(draft, &field, &values[count++])) return 0;
    } while (draft_has_number(draft));
    return count;
}

static bool read_arpeggio(Draft *draft, Instrument *instrument) {
    instrument->arpeggio_count =
        read_list(draft, "arpeggio", -MAX_BEND, MAX_BEND, instrument->arpeggio, MAX_ARPEGGIO);
    return instrument->arpeggio_count > 0;
}

static bool add_table(Draft *draft, Instrument *instrument, const double sines[TABLE_HARMONICS],
                      const double cosines[TABLE_HARMONICS]) {
    WaveTable table;
    TELL(draft, "replaces", .text = bytes_of("wave"));
    instrument->wave = WAVE_TABLE;
    instrument->table = draft->bank->table_count + (int)(draft->tables.size / sizeof table);
    if (instrument->table >= MAX_BANK_TABLES) {
        return draft_fail(draft, "a cart can have at most %d drawn or mixed waves",
                          MAX_BANK_TABLES);
    }
    if (!wave_table_build(&table, draft->bank->sine_cycle, sines, cosines)) {
        return draft_fail(draft, "this wave is flat, so it makes no sound");
    }
    buffer_append(&draft->tables, &table, sizeof table);
    return true;
}

static bool read_harmonics(Draft *draft, Instrument *instrument) {
    float levels[TABLE_HARMONICS];
    double sines[TABLE_HARMONICS] = {0}, cosines[TABLE_HARMONICS] = {0};
    int count = read_list(draft, "harmonics", 0, FULL_LEVEL, levels, TABLE_HARMONICS);
    for (int i = 0; i < count; i++) sines[i] = levels[i];
    return count > 0 && add_table(draft, instrument, sines, cosines);
}

/* The Fourier series of the digits as a staircase: each stair adds its exact integral. */
static bool read_table(Draft *draft, Instrument *instrument) {
    Bytes digits;
    draft_next_word(draft, &digits);
    bool valid = digits.size >= MIN_TABLE_DIGITS && digits.size <= MAX_TABLE_DIGITS;
    for (size_t i = 0; i < digits.size; i++) valid &= text_hex_digit(digits.data[i]) >= 0;
    if (!valid) {
        return draft_fail(draft, "table must be %d to %d hex digits with no spaces, not '%.*s'",
                          MIN_TABLE_DIGITS, MAX_TABLE_DIGITS, BYTES_ARGS(digits));
    }
    double sines[TABLE_HARMONICS] = {0}, cosines[TABLE_HARMONICS] = {0};
    for (size_t i = 0; i < digits.size; i++) {
        uint8_t before = digits.data[(i + digits.size - 1) % digits.size];
        int rise = text_hex_digit(digits.data[i]) - text_hex_digit(before);
        for (int n = 1; n <= TABLE_HARMONICS; n++) {
            double angle = 2 * MATHS_PI * n * (double)i / (double)digits.size;
            sines[n - 1] += rise * maths_cos(angle) / n;
            cosines[n - 1] -= rise * maths_sin(angle) / n;
        }
    }
    return add_table(draft, instrument, sines, cosines);
}

#define NUMBER(name, type, member, from, to, one) \
    .what = name, .offset = offsetof(type, member), .low = from, .high = to, .unit = one
#define FIELD(name, member, from, to, one) NUMBER(name, Instrument, member, from, to, one)
#define HEADER(member, from, to, one) NUMBER(#member, Header, member, from, to, one)
#define TIME(name, member) FIELD(name, member, 0, MAX_TIME, 1)
#define LEVEL(name, member) FIELD(name, member, 0, FULL_LEVEL, FULL_LEVEL)
#define BEND(name, member) FIELD(name, member, -MAX_BEND, MAX_BEND, 1)
#define RATE(name, member) FIELD(name, member, 0, MAX_RATE, 1)
#define SLIDER(name, from, to, help) \
    .slider.label = name, .slider.low = from, .slider.high = to, .slider.hint = help
#define EFFECT(name, from, to, help) SLIDER(name, from, to, help), .slider.is_effect = true

/* The editors show the sliders in this order. */
/* clang-format off */
const Setting SCORE_SETTINGS[] = {
    {OF_INSTRUMENT, .fields = {{.what = "wave"}}, .read = read_wave},
    {OF_INSTRUMENT, .fields = {{.what = "table"}}, .read = read_table},
    {OF_INSTRUMENT, .fields = {{.what = "harmonics"}}, .read = read_harmonics},
    {OF_INSTRUMENT, .fields = {{.what = "sample"}}, .read = read_sample},
    {OF_INSTRUMENT, .fields = {{.what = "root"}}, .read = read_root},
    {OF_INSTRUMENT, .fields = {{.what = "sampleloop"}}, .read = read_sample_loop},
    {OF_INSTRUMENT, .fields = {{.what = "arpeggio"}}, .read = read_arpeggio},
    {OF_INSTRUMENT, .fields = {{.what = "note"}}, .read = read_note},
    {OF_INSTRUMENT, 1, .fields = {{FIELD("arpstep", arpeggio_step, 0.25, MAX_TIME, 1)}}},
    {OF_INSTRUMENT, 1, .fields = {{LEVEL("volume", volume),
        SLIDER("Volume", 0, FULL_LEVEL, "How loud it is")}}},
    {OF_INSTRUMENT, 1, .fields = {{FIELD("duty", duty, 1, 99, 100),
        SLIDER("Width", 1, 99, "The pulse's width, in percent")},
        {FIELD("duty's swing", duty_swing, 0, 50, 100)}, {RATE("duty's rate", duty_rate)}}},
    {OF_INSTRUMENT, 1, .fields = {{BEND("transpose", transpose),
        SLIDER("Transpose", -24, 24, "Semitones up or down")}}},
    {OF_INSTRUMENT, 1, .fields = {{TIME("attack", attack),
        SLIDER("Attack", 0, 60, "Frames for a note to swell")}}},
    {OF_INSTRUMENT, 1, .fields = {{TIME("decay", decay),
        SLIDER("Decay", 0, 90, "Frames for it to fall to the sustain level")}}},
    {OF_INSTRUMENT, 1, .fields = {{LEVEL("sustain", sustain),
        SLIDER("Sustain", 0, FULL_LEVEL, "The level while it is held")}}},
    {OF_INSTRUMENT, 1, .fields = {{TIME("release", release),
        SLIDER("Release", 0, 60, "Frames for it to fade once let go")}}},
    {OF_INSTRUMENT, 1, .fields = {{TIME("length", length),
        SLIDER("Length", 0, 60, "Lets each note go after this many frames")}}},
    {OF_INSTRUMENT, 1, .fields = {{FIELD("slide", slide, -MAX_SLIDE, MAX_SLIDE, 1),
        SLIDER("Bend", -240, 240, "Semitones a second, for as long as it sounds"),
        .slider.step = 4}}},
    {OF_INSTRUMENT, 2, .fields = {{BEND("sweep", sweep),
        SLIDER("Sweep", -48, 48, "Swoops to each note from this many semitones away")},
        {TIME("sweep's time", sweep_time),
        SLIDER("Sweep time", 0, 60, "Frames that the swoop takes"), .slider.start = 6}}},
    {OF_INSTRUMENT, 1, .fields = {{FIELD("vibrato", vibrato, 0, MAX_BEND, 1),
        SLIDER("Vibrato", 0, 3, "Its depth in semitones"), .slider.step = 0.05},
        {RATE("vibrato's rate", vibrato_rate), SLIDER("Vibrato rate", 0, 30, "Times a second")},
        {TIME("vibrato's delay", vibrato_delay)}}},
    {OF_INSTRUMENT, 2, .fields = {{LEVEL("hiss", hiss),
        SLIDER("Hiss", 0, FULL_LEVEL, "A burst of noise with each note")},
        {TIME("hiss's time", hiss_time), .slider.start = 6}}},
    {OF_INSTRUMENT, 1, .fields = {{FIELD("lowpass", cutoff, MIN_CUTOFF, MAX_CUTOFF, 1),
        EFFECT("Filter", 40, MAX_CUTOFF, "Dulls what is above this many hertz"),
        .slider.start = 1200, .slider.is_cutoff = true},
        {LEVEL("lowpass's resonance", resonance),
        EFFECT("Resonance", 0, FULL_LEVEL, "Makes the filter ring")}}},
    {OF_INSTRUMENT, 2, .fields = {{BEND("lowsweep", cutoff_sweep),
        EFFECT("Wah", -60, 60, "Swoops the filter from this many semitones away, at each note")},
        {TIME("lowsweep's time", cutoff_sweep_time),
        EFFECT("Wah time", 0, 60, "Frames that the filter's swoop takes"), .slider.start = 12}}},
    {OF_INSTRUMENT, 2, .fields = {{LEVEL("echo", echo),
        EFFECT("Echo", 0, FULL_LEVEL, "The level of each repeat, against the one before"),
        .slider.start = 6},
        {FIELD("echo's delay", echo_time, 1, MAX_ECHO_TIME, 1),
        EFFECT("Echo delay", 1, MAX_ECHO_TIME, "Frames between repeats"), .slider.start = 12},
        {FIELD("echo's repeats", echo_repeats, 1, MAX_ECHO_REPEATS, 1), .whole = true,
        EFFECT("Repeats", 1, MAX_ECHO_REPEATS, "How many echoes there are")}}},
    {OF_INSTRUMENT, 1, .fields = {{FIELD("pan", pan, -1, 1, 1),
        EFFECT("Pan", -1, 1, "From the left speaker to the right"), .slider.step = 0.05}}},
    {OF_SOUND, 1, .fields = {{HEADER(step, 0.25, MAX_TIME, 1),
        SLIDER("Step", 1, 16, "Frames that each step lasts")}}},
    {OF_TUNE, 1, .fields = {{HEADER(tempo, 1, 1000, 1),
        SLIDER("Tempo", 40, 240, "Beats a minute")}}},
    {OF_TUNE, 1, .fields = {{HEADER(beat, 1, 48, 1), .whole = true,
        SLIDER("Beat", 1, 12, "Steps in a beat")}}},
    {OF_TUNE, 1, .fields = {{HEADER(swing, 0, 75, 100),
        SLIDER("Swing", 0, 60, "Delays every second step")}}},
    {OF_TUNE_TOP, 1, .fields = {{HEADER(volume, 0, FULL_LEVEL, FULL_LEVEL)}}},
    {0},
};
/* clang-format on */

const Setting *setting_find(Scope scope, Bytes word) {
    for (const Setting *setting = SCORE_SETTINGS; setting->fields[0].what; setting++) {
        if (setting->scope == scope && text_is_word(word, setting->fields[0].what)) return setting;
    }
    return NULL;
}

static bool read_fields(Draft *draft, const Setting *setting, void *owner) {
    for (int i = 0; i < (int)COUNT_OF(setting->fields) && setting->fields[i].what; i++) {
        const Field *field = &setting->fields[i];
        float *value = (float *)((char *)owner + field->offset);
        if (i >= setting->required && !draft_has_number(draft)) break;
        if (!draft_number(draft, field, value)) return false;
        *value /= field->unit;
    }
    return true;
}

bool draft_read_setting(Draft *draft, const Setting *setting) {
    if (setting->scope != OF_INSTRUMENT) {
        return read_fields(draft, setting, &draft->header) && TELL(draft, "header");
    }
    Instrument *instrument = &draft->instruments[draft->instrument_count - 1];
    if (setting->read ? !setting->read(draft, instrument)
                      : !read_fields(draft, setting, instrument))
        return false;
    float usual_sustain = instrument->decay > 0 ? 0 : 1;
    draft->sustain_given |= setting->fields[0].offset == offsetof(Instrument, sustain);
    if (!draft->sustain_given) instrument->sustain = usual_sustain;
    /* The editors reset the sustain slider to this. */
    return TELL(draft, "setting", .number = usual_sustain * FULL_LEVEL);
}

void draft_add_instrument(Draft *draft, Bytes name) {
    draft->instrument_names[draft->instrument_count] = name;
    draft->instruments[draft->instrument_count++] = DEFAULT_INSTRUMENT;
    draft->sustain_given = false;
}

int draft_find_instrument(const Draft *draft, Bytes name) {
    for (int i = 0; i < draft->instrument_count && name.size > 0; i++) {
        if (bytes_equal(draft->instrument_names[i], name)) return i;
    }
    return UNSET;
}

int draft_use_instrument(const Draft *draft, Bytes name) {
    int instrument = draft_find_instrument(draft, name);
    if (instrument != UNSET) TELL(draft, "instruments", .text = name);
    return instrument;
}
