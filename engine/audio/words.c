/* Cuts a score's text into statements, words and the parts of words. */
#include "audio/draft.h"

#include <stdarg.h>
#include <string.h>

static bool is_letter(int character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

static bool is_digit(int character) {
    return character >= '0' && character <= '9';
}

static Bytes take(Bytes *text, size_t size) {
    Bytes front = {text->data, size};
    *text = bytes_after(*text, size);
    return front;
}

bool draft_fail(Draft *draft, const char *format, ...) {
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&cause, format, arguments);
    va_end(arguments);
    return error_set(draft->error, "%s:%d: %s", draft->file_name, int_max(draft->lines.number, 1),
                     cause.message);
}

/* Within a word, '#' is a sharp or a mistake, such as "C4#", that must not pass in silence. */
static Bytes without_comment(Bytes line) {
    line = text_trim(line);
    for (size_t i = 0; i < line.size; i++) {
        if (line.data[i] != '#') continue;
        Bytes before = {line.data, i}, trimmed = text_trim(before);
        bool spaced = trimmed.size == 0 || trimmed.data + trimmed.size != line.data + i;
        if (spaced || line.data[i - 1] == ',') return before;
    }
    return line;
}

bool draft_next_statement(Draft *draft) {
    do {
        while (draft->line.size == 0) {
            if (!text_next_line(&draft->lines, &draft->line)) return false;
            draft->line_start = draft->line.data;
            draft->line = without_comment(draft->line);
        }
        const uint8_t *comma = memchr(draft->line.data, ',', draft->line.size);
        size_t size = comma ? (size_t)(comma - draft->line.data) : draft->line.size;
        draft->statement = text_trim(take(&draft->line, size));
        word_take(&draft->line, ',');
    } while (draft->statement.size == 0);
    return true;
}

bool draft_next_word(Draft *draft, Bytes *word) {
    while (text_next_word(&draft->statement, word)) {
        if (!bytes_is(*word, "|")) return TELL(draft, "word", .text = *word);
    }
    *word = bytes_of("");
    return false;
}

bool draft_has_number(const Draft *draft) {
    Bytes rest = draft->statement, word;
    double number;
    return text_next_word(&rest, &word) && text_to_number(word, &number);
}

bool draft_number(Draft *draft, const Field *field, float *value) {
    Bytes word;
    double number, low = field->low, high = field->high;
    int64_t integer;
    const char *kind = field->whole ? "a whole number" : "a number";
    if (!draft_next_word(draft, &word)) {
        return draft_fail(draft, "%s needs %s from %g to %g", field->what, kind, low, high);
    }
    bool valid = field->whole ? text_to_integer(word, &integer) : text_to_number(word, &number);
    if (valid && field->whole) number = (double)integer;
    if (!valid || number < low || number > high) {
        return draft_fail(draft, "%s must be %s from %g to %g, not '%.*s'", field->what, kind, low,
                          high, BYTES_ARGS(word));
    }
    *value = (float)number;
    return true;
}

bool draft_tell(const Draft *draft, ScoreReport report) {
    if (!draft->bank->listen) return true;
    report.line = draft->lines.number;
    report.column = (int)((uintptr_t)report.text.data - (uintptr_t)draft->line_start);
    draft->bank->listen(draft->bank->listener, &report);
    return true;
}

bool draft_read_words(Draft *draft, bool (*read)(Draft *draft, Bytes word)) {
    do {
        for (Bytes word; draft_next_word(draft, &word);) {
            if (!read(draft, word)) return false;
        }
    } while (draft_next_statement(draft));
    return true;
}

bool word_take(Bytes *word, char character) {
    if (word->size == 0 || word->data[0] != (uint8_t)character) return false;
    take(word, 1);
    return true;
}

/* Takes sharps too, so that a note is a name. */
Bytes word_take_name(Bytes *word) {
    size_t size = 0;
    for (; size < word->size; size++) {
        int character = word->data[size];
        bool inner = is_digit(character) || character == '_' || character == '#';
        if (!is_letter(character) && !(size > 0 && inner)) break;
    }
    return take(word, size);
}

bool word_take_number(Bytes *word, double low, double high, float *value) {
    size_t size = 0;
    while (size < word->size && (is_digit(word->data[size]) || word->data[size] == '.')) size++;
    double number;
    if (!text_to_number(take(word, size), &number) || number < low || number > high) return false;
    *value = (float)number;
    return true;
}

bool word_take_count(Bytes *word, int *count) {
    float number;
    if (!word_take_number(word, 1, MAX_STEPS, &number)) return false;
    *count = (int)number;
    return (float)*count == number;
}

bool pitch_from_name(Bytes name, float *pitch) {
    static const int ABOVE_C[] = {9, 11, 0, 2, 4, 5, 7};
    if (name.size < 2) return false;
    int letter = (take(&name, 1).data[0] | ('a' - 'A')) - 'a';
    int accidental = word_take(&name, '#') ? 1 : word_take(&name, 'b') ? -1 : 0;
    if (letter < 0 || letter >= (int)COUNT_OF(ABOVE_C)) return false;
    if (name.size != 1 || !is_digit(name.data[0])) return false;
    *pitch = (float)(PITCH_C4 + (name.data[0] - '4') * OCTAVE + ABOVE_C[letter] + accidental);
    return true;
}
