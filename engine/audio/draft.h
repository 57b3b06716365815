/* A score while its text is being read: what the parts of the compiler share. The editors have no
 * parser of their own. They take its table of settings, and listen to what it reads. */
#pragma once

#include "audio/score.h"
#include "base/error.h"
#include "base/text.h"

enum {
    MAX_NAME = 31,
    MAX_INSTRUMENTS = 64,
    MAX_PATTERNS = 256,
    MAX_STEPS = 65536,
    MAX_BANK_EVENTS = 1 << 20,
    MAX_BANK_TABLES = 1024,
    MAX_CHORD = 3,
    FULL_LEVEL = 15,
    UNSET = -1,
};

typedef enum { STEP_NOTE, STEP_HOLD, STEP_SLIDE, STEP_RELEASE } StepKind;

/* A step as written. Its instrument, wave, pitch and level may be UNSET. */
typedef struct {
    StepKind kind;
    int length, instrument, wave;
    float pitch, level;
    uint16_t chord;
    uint8_t chord_size;
    bool vibrato;
} Step;

typedef struct {
    Bytes name;
    int instrument;
    int first, count; /* among the draft's steps */
    int length;
} Pattern;

/* A pattern as one cell of the order list plays it. */
typedef struct {
    const Pattern *pattern; /* NULL for a rest of one step */
    int instrument, repeats;
    float transpose, level;
} Part;

/* The settings of a whole file. */
typedef struct {
    float step, tempo, beat, swing, volume;
} Header;

typedef struct {
    const SoundBank *bank; /* that the score is to join */
    const char *file_name;
    Error *error;
    TextLines lines;
    Bytes line, statement; /* what is left of each */
    const uint8_t *line_start;

    Score score; /* without its name, tracks and instruments, which are below */
    Header header;
    enum { IN_HEADER, IN_INSTRUMENT, IN_PATTERN, IN_ORDER } section; /* of a tune */
    Instrument instruments[MAX_INSTRUMENTS + 1]; /* a tune's first is the default */
    Bytes instrument_names[MAX_INSTRUMENTS + 1];
    Pattern patterns[MAX_PATTERNS];
    int instrument_count, pattern_count, event_count;
    bool sustain_given;          /* for the last instrument */
    Buffer steps, tables;        /* of Step and WaveTable */
    Buffer events[MAX_CHANNELS]; /* of Event */
    Buffer cells[MAX_CHANNELS];  /* of Part, for the row that is being read */
} Draft;

/* One of a setting's numbers, which is a float in an Instrument or in the Header. */
typedef struct {
    const char *what; /* for errors; NULL ends the list */
    size_t offset;
    double low, high;
    float unit; /* the written number that is stored as 1 */
    bool whole;
    struct {
        const char *label, *hint; /* no label: the editors have no slider for it */
        double low, high, step;
        float start;    /* what the editors write for a required number, if not its default */
        bool is_effect; /* it is shown apart from those of the tone */
        bool is_cutoff; /* it moves by semitones, and its top takes the setting away */
    } slider;
} Field;

/* What a setting belongs to. An OF_TUNE setting may stand anywhere in a tune, so its name is
 * reserved. An OF_TUNE_TOP one must come before the first instrument or pattern, which leaves its
 * name free for those. New settings of a tune must be of that kind, or old tunes could break. */
typedef enum { OF_INSTRUMENT, OF_SOUND, OF_TUNE, OF_TUNE_TOP } Scope;

/* A setting is named by its first field. */
typedef struct {
    Scope scope;
    int required; /* of its fields */
    Field fields[3];
    bool (*read)(Draft *draft, Instrument *instrument); /* in place of the fields' numbers */
} Setting;

/* Each function that returns false here, but for the `next` ones, has set the draft's error. */

/* words.c: statements end at a comma or the end of the line. */
bool draft_fail(Draft *draft, const char *format, ...) PRINTF_LIKE(2, 3);
bool draft_next_statement(Draft *draft);
bool draft_next_word(Draft *draft, Bytes *word);
bool draft_has_number(const Draft *draft);

/* Calls `read` with each word that is left. It may take more. */
bool draft_read_words(Draft *draft, bool (*read)(Draft *draft, Bytes word));

/* Gives the bank's listener a ScoreReport with these members. Returns true, to end a reader. */
#define TELL(draft, ...) draft_tell(draft, (ScoreReport){.what = __VA_ARGS__})
bool draft_tell(const Draft *draft, ScoreReport report);

/* Reads the statement's next word, as it is written and not in the field's unit. */
bool draft_number(Draft *draft, const Field *field, float *value);

/* These take a part off the front of a word such as "C4:9*2". */
bool word_take(Bytes *word, char character);
Bytes word_take_name(Bytes *word);
bool word_take_number(Bytes *word, double low, double high, float *value);
bool word_take_count(Bytes *word, int *count);

/* settings.c */
extern const Setting SCORE_SETTINGS[]; /* ends with one that has no name */
extern const Header DEFAULT_HEADER;
const Setting *setting_find(Scope scope, Bytes word);          /* or NULL */
bool draft_read_setting(Draft *draft, const Setting *setting); /* of the file or last instrument */
void draft_add_instrument(Draft *draft, Bytes name);
int draft_find_instrument(const Draft *draft, Bytes name); /* or UNSET */
int draft_use_instrument(const Draft *draft, Bytes name);  /* also tells the listener */

/* pattern.c */
void draft_add_pattern(Draft *draft, Bytes name, int instrument);
bool draft_read_step(Draft *draft, Bytes word); /* of the last pattern */

/* Writes a part's events on a track from step `*at`, which it advances, up to step `end`. */
bool draft_write_part(Draft *draft, int track, const Part *part, int *at, int end);
bool draft_write_release(Draft *draft, int track, int at);

/* sound_file.c and music_file.c: all the statements after the version. */
bool draft_read_sound(Draft *draft);
bool draft_read_music(Draft *draft);
