/* Reads steps into patterns, and writes patterns out as a track's events. A step may lean on the
 * one before it (">", "."), but an event stands alone. */
#include "audio/draft.h"

static const char *const STEP_KINDS[] = {"note", "hold", "slide", "release"};

void draft_add_pattern(Draft *draft, Bytes name, int instrument) {
    draft->patterns[draft->pattern_count++] = (Pattern){
        .name = name, .instrument = instrument, .first = (int)(draft->steps.size / sizeof(Step))};
}

static bool read_head(const Draft *draft, Bytes *rest, Step *step) {
    step->kind = word_take(rest, '.')   ? STEP_HOLD
                 : word_take(rest, '-') ? STEP_RELEASE
                 : word_take(rest, '>') ? STEP_SLIDE
                                        : STEP_NOTE;
    TELL(draft, "kind", .text = bytes_of(STEP_KINDS[step->kind]));
    if (step->kind == STEP_HOLD || step->kind == STEP_RELEASE) return true;
    Bytes name = word_take_name(rest);
    if (pitch_from_name(name, &step->pitch)) {
        return TELL(draft, "spelling", .text = name) && TELL(draft, "pitch", .number = step->pitch);
    }
    if (step->kind == STEP_SLIDE) return name.size == 0;
    step->instrument = draft_use_instrument(draft, name);
    if (step->instrument == UNSET) return false;
    step->pitch = draft->instruments[step->instrument].note;
    return TELL(draft, "drum", .text = name);
}

static bool read_chord(const Draft *draft, Bytes *rest, Step *step) {
    const uint8_t *digits = rest->data;
    step->chord = step->chord_size = 0;
    while (rest->size > 0 && text_hex_digit(rest->data[0]) >= 0) {
        if (step->chord_size == MAX_CHORD) return false;
        step->chord |= (uint16_t)(text_hex_digit(rest->data[0]) << step->chord_size++ * CHORD_BITS);
        word_take(rest, (char)rest->data[0]);
    }
    return step->chord_size > 0 && TELL(draft, "chord", .text = {digits, step->chord_size});
}

static bool read_timbre(const Draft *draft, Bytes *rest, Step *step) {
    Bytes name = word_take_name(rest);
    int instrument = draft_use_instrument(draft, name);
    Wave wave;
    TELL(draft, "timbre", .text = name);
    if (instrument != UNSET) {
        step->instrument = instrument;
        return true;
    }
    if (!wave_from_name(name, &wave)) return false;
    step->wave = (int)wave;
    return true;
}

/* NULL, or what is wrong with the mark. */
static const char *read_mark(const Draft *draft, Bytes *rest, Step *step) {
    if (word_take(rest, '*')) {
        return word_take_count(rest, &step->length) ? NULL
                                                    : "'*' needs a whole number from 1 to 65536";
    }
    if (step->kind == STEP_RELEASE) return "the only mark that '-' takes is '*'";
    if (word_take(rest, ':')) {
        return word_take_number(rest, 0, FULL_LEVEL, &step->level)
                   ? NULL
                   : "':' needs a level from 0 to 15";
    }
    if (word_take(rest, '+')) {
        return read_chord(draft, rest, step) ? NULL
                                             : "'+' needs one to three hex digits, as in C4+47";
    }
    if (word_take(rest, '@')) {
        return read_timbre(draft, rest, step)
                   ? NULL
                   : "'@' needs an instrument defined above, or " WAVE_NAME_LIST;
    }
    if (!word_take(rest, '~')) return "marks start with * : + ~ or @, and spaces separate steps";
    step->vibrato = true;
    return NULL;
}

bool draft_read_step(Draft *draft, Bytes word) {
    Step step = {.length = 1, .instrument = UNSET, .wave = UNSET, .pitch = UNSET, .level = UNSET};
    Bytes rest = word;
    if (!read_head(draft, &rest, &step)) {
        return draft_fail(
            draft, "'%.*s' is not %s, or a step such as C4, F#3, '.', '-' or >G4", BYTES_ARGS(word),
            draft->score.kind == SCORE_SOUND ? "a setting" : "an instrument defined above");
    }
    while (rest.size > 0) {
        const char *complaint = read_mark(draft, &rest, &step);
        if (complaint) return draft_fail(draft, "in '%.*s', %s", BYTES_ARGS(word), complaint);
    }
    Pattern *pattern = &draft->patterns[draft->pattern_count - 1];
    pattern->count++;
    pattern->length += step.length;
    if (pattern->length > MAX_STEPS || draft->steps.size / sizeof step >= MAX_BANK_EVENTS) {
        return draft_fail(draft, "too many steps: at most %d in a row and %d in all", MAX_STEPS,
                          MAX_BANK_EVENTS);
    }
    buffer_append(&draft->steps, &step, sizeof step);
    if (step.level != UNSET) TELL(draft, "level", .number = step.level);
    if (step.vibrato) TELL(draft, "vibrato");
    return TELL(draft, "step", .number = step.length);
}

static float swung(const Draft *draft, int step) {
    return (float)step + (step % 2 ? draft->header.swing : 0);
}

/* The note that is held at the end of the track so far, or NULL. */
static const Event *held_note(const Draft *draft, int track) {
    const Buffer *events = &draft->events[track];
    if (events->size == 0) return NULL;
    const Event *last = (const Event *)(events->data + events->size) - 1;
    return last->kind == EVENT_RELEASE ? NULL : last;
}

static bool write_event(Draft *draft, int track, Event event, int at) {
    if (draft->bank->event_count + ++draft->event_count > MAX_BANK_EVENTS) {
        return draft_fail(draft, "a cart can have at most %d notes", MAX_BANK_EVENTS);
    }
    event.start = swung(draft, at);
    buffer_append(&draft->events[track], &event, sizeof event);
    return true;
}

bool draft_write_release(Draft *draft, int track, int at) {
    return !held_note(draft, track) ||
           write_event(draft, track, (Event){.kind = EVENT_RELEASE}, at);
}

static void apply_step(const Draft *draft, const Part *part, const Step *step, Event *event) {
    if (step->instrument != UNSET) {
        event->instrument = (uint8_t)step->instrument;
        event->wave = (uint8_t)draft->instruments[step->instrument].wave;
    }
    if (step->wave != UNSET) event->wave = (uint8_t)step->wave;
    if (step->pitch != UNSET) event->pitch[1] = step->pitch + part->transpose;
    if (step->level != UNSET) event->level[1] = step->level / FULL_LEVEL * part->level;
    if (step->chord_size > 0) event->chord = step->chord, event->chord_size = step->chord_size;
    event->vibrato |= step->vibrato;
}

static bool changes_nothing(const Step *step) {
    return step->pitch == UNSET && step->level == UNSET && step->instrument == UNSET &&
           step->wave == UNSET && step->chord_size == 0 && !step->vibrato;
}

static bool write_step(Draft *draft, int track, const Part *part, const Step *step, int at) {
    if (step->kind == STEP_RELEASE) return draft_write_release(draft, track, at);
    const Event *held = step->kind == STEP_NOTE ? NULL : held_note(draft, track);
    if (held ? changes_nothing(step) : step->pitch == UNSET) return true;

    /* A slide with nothing to slide from strikes its note. */
    Event event = {.kind = EVENT_STRIKE,
                   .instrument = (uint8_t)part->instrument,
                   .wave = (uint8_t)draft->instruments[part->instrument].wave,
                   .level[1] = part->level};
    if (held) {
        event = *held;
        event.kind = EVENT_TIE;
        event.pitch[0] = held->pitch[1];
        event.level[0] = held->level[1];
        event.glide =
            step->kind == STEP_SLIDE ? swung(draft, at + step->length) - swung(draft, at) : 0;
    }
    apply_step(draft, part, step, &event);
    if (!held) event.pitch[0] = event.pitch[1], event.level[0] = event.level[1];
    return write_event(draft, track, event, at);
}

bool draft_write_part(Draft *draft, int track, const Part *part, int *at, int end) {
    if (!part->pattern) {
        int start = *at;
        *at += part->repeats;
        return draft_write_release(draft, track, start);
    }
    const Step *steps = (const Step *)draft->steps.data + part->pattern->first;
    for (int repeat = 0; repeat < part->repeats && *at < end; repeat++) {
        for (int i = 0; i < part->pattern->count && *at < end; *at += steps[i++].length) {
            if (!write_step(draft, track, part, &steps[i], *at)) return false;
        }
    }
    return true;
}
