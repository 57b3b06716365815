/* Reads a .music file. Each row of the order list is written out as events as soon as it is read,
 * which is why names are defined before they are used. */
#include "audio/draft.h"

enum { MAX_TRANSPOSE = 120, MAX_PART_MARKS = 4, FRAMES_A_MINUTE = 60 * FRAME_RATE };

typedef bool Reader(Draft *draft);
static Reader *find_keyword(Bytes word);

static bool read_loop(Draft *draft) {
    draft->score.loop_start = draft->score.length;
    return TELL(draft, "loopRow");
}

static bool read_once(Draft *draft) {
    draft->score.once = true;
    return TELL(draft, "once");
}

static bool read_name(Draft *draft, const char *what, Bytes *name) {
    Bytes word;
    draft_next_word(draft, &word);
    Bytes rest = word;
    *name = word_take_name(&rest);
    if (name->size > 0 && name->size <= MAX_NAME && rest.size == 0) return true;
    return draft_fail(draft, "%s needs a name of up to %d letters, digits and _, not '%.*s'", what,
                      MAX_NAME, BYTES_ARGS(word));
}

static bool read_instrument(Draft *draft) {
    Bytes name;
    float pitch;
    if (!read_name(draft, "instrument", &name)) return false;
    if (pitch_from_name(name, &pitch) || find_keyword(name) || setting_find(OF_TUNE, name)) {
        return draft_fail(draft, "'%.*s' already has a meaning; give the instrument another name",
                          BYTES_ARGS(name));
    }
    if (draft_find_instrument(draft, name) != UNSET) {
        return draft_fail(draft, "there is already an instrument '%.*s'", BYTES_ARGS(name));
    }
    if (draft->instrument_count > MAX_INSTRUMENTS) {
        return draft_fail(draft, "a tune can have at most %d instruments", MAX_INSTRUMENTS);
    }
    draft_add_instrument(draft, name);
    draft->section = IN_INSTRUMENT;
    return TELL(draft, "instrument");
}

static const Pattern *find_pattern(const Draft *draft, Bytes name) {
    for (int i = 0; i < draft->pattern_count; i++) {
        if (bytes_equal(draft->patterns[i].name, name)) return &draft->patterns[i];
    }
    return NULL;
}

static bool use_instrument(Draft *draft, Bytes name, int *instrument) {
    *instrument = draft_use_instrument(draft, name);
    return *instrument != UNSET ||
           draft_fail(draft, "no instrument '%.*s' is defined above", BYTES_ARGS(name));
}

static bool read_pattern(Draft *draft) {
    Bytes name, word;
    int instrument = 0;
    if (!read_name(draft, "pattern", &name)) return false;
    if (find_pattern(draft, name)) {
        return draft_fail(draft, "there is already a pattern '%.*s'", BYTES_ARGS(name));
    }
    if (draft->pattern_count == MAX_PATTERNS) {
        return draft_fail(draft, "a tune can have at most %d patterns", MAX_PATTERNS);
    }
    Bytes rest = draft->statement;
    if (text_next_word(&rest, &word) && word_take(&word, '@')) {
        if (!use_instrument(draft, word, &instrument)) return false;
        draft_next_word(draft, &word);
    }
    draft_add_pattern(draft, name, instrument);
    draft->section = IN_PATTERN;
    return TELL(draft, "pattern", .text = draft->instrument_names[instrument]);
}

static bool read_part_mark(Bytes *rest, Part *part) {
    if (word_take(rest, '*')) return word_take_count(rest, &part->repeats);
    if (word_take(rest, ':')) return word_take_number(rest, 0, FULL_LEVEL, &part->level);
    bool down = word_take(rest, '-');
    if (!down && !word_take(rest, '+')) return false;
    if (!word_take_number(rest, 0, MAX_TRANSPOSE, &part->transpose)) return false;
    if (down) part->transpose = -part->transpose;
    return true;
}

/* Takes one part, and the '/' after it, off the front of `rest`, which is the end of `cell`. */
static bool read_part(Draft *draft, Bytes cell, Bytes *rest, Part *part) {
    *part = (Part){.repeats = 1, .level = FULL_LEVEL};
    if (!word_take(rest, '-')) {
        Bytes name = word_take_name(rest);
        part->pattern = find_pattern(draft, name);
        if (!part->pattern || part->pattern->count == 0) {
            return draft_fail(draft, "no pattern '%.*s' with steps is defined above",
                              BYTES_ARGS(name.size > 0 ? name : cell));
        }
        part->instrument = part->pattern->instrument;
        TELL(draft, "patterns", .text = name);
    }
    for (int marks = 0; rest->size > 0 && !word_take(rest, '/'); marks++) {
        if (marks == MAX_PART_MARKS) {
            return draft_fail(draft, "'%.*s' gives a pattern the same mark twice",
                              BYTES_ARGS(cell));
        }
        if (word_take(rest, '@')) {
            if (!use_instrument(draft, word_take_name(rest), &part->instrument)) return false;
        } else if (!read_part_mark(rest, part)) {
            return draft_fail(draft,
                              "cannot read '%.*s': a pattern takes marks such as +5, -12, :8 "
                              "(0 to 15), *2 and @lead",
                              BYTES_ARGS(cell));
        }
    }
    part->level /= FULL_LEVEL;
    TELL(draft, "timbre", .text = draft->instrument_names[part->instrument]);
    return TELL(draft, "transpose", .number = part->transpose);
}

/* Reads a cell into `parts`, and moves `end` to the cell's own if that is later. */
static bool read_cell(Draft *draft, Bytes cell, Buffer *parts, int *end) {
    int64_t at = draft->score.length;
    buffer_truncate(parts, 0);
    TELL(draft, "cell");
    for (Bytes rest = cell; rest.size > 0;) {
        Part part;
        if (!read_part(draft, cell, &rest, &part)) return false;
        at += (int64_t)part.repeats * (part.pattern ? part.pattern->length : 1);
        if (at > MAX_STEPS) return draft_fail(draft, "a tune can be at most %d steps", MAX_STEPS);
        buffer_append(parts, &part, sizeof part);
        TELL(draft, "part", .number = part.repeats);
    }
    *end = int_max(*end, (int)at);
    return true;
}

static bool write_cell(Draft *draft, int track, int end) {
    const Part *parts = (const Part *)draft->cells[track].data;
    int count = (int)(draft->cells[track].size / sizeof *parts);
    for (int at = draft->score.length, i = 0; at < end; i++) {
        if (!draft_write_part(draft, track, &parts[i % count], &at, end)) return false;
    }
    return true;
}

static bool read_play(Draft *draft) {
    Bytes word;
    int count = 0, end = 0;
    TELL(draft, "row");
    while (draft_next_word(draft, &word)) {
        if (count == MAX_CHANNELS) {
            return draft_fail(draft, "a tune can have at most %d channels", MAX_CHANNELS);
        }
        if (!read_cell(draft, word, &draft->cells[count++], &end)) return false;
    }
    if (count == 0) return draft_fail(draft, "play needs a pattern for each channel");
    for (int i = 0; i < MAX_CHANNELS; i++) {
        if (i < count ? !write_cell(draft, i, end)
                      : !draft_write_release(draft, i, draft->score.length)) {
            return false;
        }
    }
    draft->score.track_count = int_max(draft->score.track_count, count);
    draft->score.length = end;
    draft->section = IN_ORDER;
    return true;
}

static Reader *find_keyword(Bytes word) {
    static const struct {
        const char *name;
        Reader *read;
    } KEYWORDS[] = {
        {"loop", read_loop}, {"once", read_once},       {"instrument", read_instrument},
        {"play", read_play}, {"pattern", read_pattern},
    };
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        if (text_is_word(word, KEYWORDS[i].name)) return KEYWORDS[i].read;
    }
    return NULL;
}

static bool read_word(Draft *draft, Bytes word) {
    Reader *read = find_keyword(word);
    if (read) return read(draft);
    if (draft->score.length > 0 && text_is_word(word, "swing")) {
        return draft_fail(draft, "swing must come before the first play");
    }
    const Setting *setting = setting_find(OF_TUNE, word);
    if (!setting && draft->section == IN_HEADER) setting = setting_find(OF_TUNE_TOP, word);
    if (!setting && draft->section == IN_INSTRUMENT) setting = setting_find(OF_INSTRUMENT, word);
    if (setting) return draft_read_setting(draft, setting);
    if (draft->section == IN_PATTERN) return draft_read_step(draft, word);
    return draft_fail(
        draft, "'%.*s' is not %stempo, beat, swing, instrument, pattern, play, loop or once",
        BYTES_ARGS(word), draft->section == IN_INSTRUMENT ? "an instrument's setting, or " : "");
}

bool draft_read_music(Draft *draft) {
    Score *score = &draft->score;
    draft_add_instrument(draft, bytes_of(""));
    if (!draft_read_words(draft, read_word)) return false;
    if (score->length == 0)
        return draft_fail(draft, "there is nothing to play: add 'play PATTERN'");
    if (score->loop_start == score->length) return draft_fail(draft, "loop needs a play after it");
    score->beat = draft->header.beat;
    score->step_time = FRAMES_A_MINUTE / ((double)draft->header.tempo * score->beat);
    return true;
}
