/* A score while its text is being read: what the parts of the compiler share. */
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

typedef struct {
    const SoundBank *bank; /* that the score is to join */
    const char *file_name;
    Error *error;
    TextLines lines;
    Bytes line, statement; /* what is left of each */

    Score score; /* without its name, tracks and instruments, which are below */
    float swing;
    Instrument instruments[MAX_INSTRUMENTS + 1]; /* a tune's first is the default */
    Bytes instrument_names[MAX_INSTRUMENTS + 1];
    Pattern patterns[MAX_PATTERNS];
    int instrument_count, pattern_count, event_count;
    bool sustain_given;          /* for the last instrument */
    Buffer steps, tables;        /* of Step and WaveTable */
    Buffer events[MAX_CHANNELS]; /* of Event */
} Draft;

/* Each function that returns false here, but for the `next` ones, has set the draft's error. */

/* words.c: statements end at a comma or the end of the line. */
bool draft_fail(Draft *draft, const char *format, ...) PRINTF_LIKE(2, 3);
bool draft_next_statement(Draft *draft);
bool draft_next_word(Draft *draft, Bytes *word);
bool draft_has_number(const Draft *draft);

/* Reads the statement's next word. `what` names the number in an error. */
bool draft_number(Draft *draft, const char *what, double low, double high, float *value);
bool draft_integer(Draft *draft, const char *what, int low, int high, int *value);

/* These take a part off the front of a word such as "C4:9*2". */
bool word_take(Bytes *word, char character);
Bytes word_take_name(Bytes *word);
bool word_take_number(Bytes *word, double low, double high, float *value);
bool word_take_count(Bytes *word, int *count);

/* instrument.c */
void draft_add_instrument(Draft *draft, Bytes name);
int draft_find_instrument(const Draft *draft, Bytes name); /* or UNSET */
bool is_instrument_setting(Bytes word);
bool draft_read_setting(Draft *draft, Bytes word); /* of the last instrument */

/* pattern.c */
void draft_add_pattern(Draft *draft, Bytes name, int instrument);
bool draft_read_step(Draft *draft, Bytes word); /* of the last pattern */

/* Writes a part's events on a track from step `*at`, which it advances, up to step `end`. */
bool draft_write_part(Draft *draft, int track, const Part *part, int *at, int end);
bool draft_write_release(Draft *draft, int track, int at);

/* sound_file.c and music_file.c: all the statements after the version. */
bool draft_read_sound(Draft *draft);
bool draft_read_music(Draft *draft);
