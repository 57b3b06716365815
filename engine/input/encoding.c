#include "input/encoding.h"

#include "base/text.h"
#include "base/wire.h"

enum { POINTER_BIT = 1 << 15 }; /* travels among the buttons */

static bool same_pointer(const Held *a, const Held *b) {
    return a->pointer_x == b->pointer_x && a->pointer_y == b->pointer_y &&
           a->pointer_down == b->pointer_down;
}

bool player_input_equal(const PlayerInput *a, const PlayerInput *b) {
    return a->held.buttons == b->held.buttons && same_pointer(&a->held, &b->held) &&
           strcmp(a->typed, b->typed) == 0;
}

/* ---- Bytes ---- */

void player_input_put(Buffer *out, const PlayerInput *input) {
    const Held *held = &input->held;
    wire_put(out, held->buttons | (held->pointer_down ? POINTER_BIT : 0), sizeof(uint16_t));
    wire_put(out, (uint16_t)held->pointer_x, sizeof(uint16_t));
    wire_put(out, (uint16_t)held->pointer_y, sizeof(uint16_t));
    wire_put(out, strlen(input->typed), 1);
    buffer_append(out, input->typed, strlen(input->typed));
}

bool player_input_take(Bytes *in, PlayerInput *input) {
    uint64_t buttons, x, y, size;
    Bytes typed;
    if (!wire_take(in, sizeof(uint16_t), &buttons) || !wire_take(in, sizeof(uint16_t), &x) ||
        !wire_take(in, sizeof(uint16_t), &y) || !wire_take(in, 1, &size) ||
        !wire_take_bytes(in, size, &typed) || size > TYPED_MAX || memchr(typed.data, 0, size)) {
        return false;
    }
    *input = (PlayerInput){.held = {(uint16_t)(buttons & ~(uint64_t)POINTER_BIT), (int16_t)x,
                                    (int16_t)y, buttons & POINTER_BIT}};
    memcpy(input->typed, typed.data, size);
    return input->held.buttons >> BUTTON_COUNT == 0;
}

/* ---- Writing words ---- */

static void format_typed(const char *typed, Buffer *out) {
    buffer_format(out, " typed \"");
    for (Bytes rest = bytes_of(typed); rest.size > 0;) {
        const uint8_t *start = rest.data;
        uint32_t character = utf8_next(&rest);
        if (character == '\n' || character == '\b') {
            buffer_format(out, character == '\n' ? "\\n" : "\\b");
        } else if (character == '"' || character == '\\') {
            buffer_format(out, "\\%c", *start);
        } else if (character < ' ' || (character == UTF8_REPLACEMENT && rest.data == start + 1)) {
            buffer_format(out, "\\x%02x", *start);
        } else {
            buffer_append(out, start, (size_t)(rest.data - start));
        }
    }
    buffer_format(out, "\"\n");
}

void player_input_format(const Held *before, const PlayerInput *now, const char *start,
                         Buffer *out) {
    const Held *held = &now->held;
    if (held->buttons != before->buttons) {
        buffer_format(out, "%s", start);
        for (Button button = 0; button < BUTTON_COUNT; button++) {
            if (held->buttons >> button & 1) buffer_format(out, " %s", button_name(button));
        }
        buffer_format(out, held->buttons ? "\n" : " -\n");
    }
    if (!same_pointer(held, before)) {
        buffer_format(out, "%s pointer %d %d%s\n", start, held->pointer_x, held->pointer_y,
                      held->pointer_down ? " down" : "");
    }
    if (now->typed[0]) {
        buffer_format(out, "%s", start);
        format_typed(now->typed, out);
    }
}

/* ---- Reading words ---- */

bool replay_next_word(Bytes *line, Bytes *word) {
    if (text_next_word(line, word) && word->data[0] != '#') return true;
    *line = *word = (Bytes){0};
    return false;
}

bool replay_read_integer(Bytes *line, const char *what, int64_t low, int64_t high, int64_t *value,
                         Error *error) {
    Bytes word;
    replay_next_word(line, &word);
    if (text_to_integer(word, value) && *value >= low && *value <= high) return true;
    if (low == INT64_MIN) return error_set(error, "%s must be a whole number", what);
    return error_set(error, "%s must be a whole number from %lld to %lld", what, (long long)low,
                     (long long)high);
}

static bool read_buttons(Bytes word, Bytes *line, PlayerInput *input, Error *error) {
    input->held.buttons = 0;
    for (bool more = word.size > 0; more; more = replay_next_word(line, &word)) {
        if (bytes_is(word, "-")) continue;
        Button button = button_named_loosely(word);
        if (button == BUTTON_COUNT) {
            return error_set(error,
                             "'%.*s' is no button: they are " BUTTON_NAME_LIST ", or - for none",
                             WORD_ARGS(word));
        }
        input->held.buttons |= (uint16_t)(1u << button);
    }
    return true;
}

static bool read_pointer(Bytes *line, PlayerInput *input, Error *error) {
    int64_t x, y;
    if (!replay_read_integer(line, "the pointer's x", INT16_MIN, INT16_MAX, &x, error) ||
        !replay_read_integer(line, "the pointer's y", INT16_MIN, INT16_MAX, &y, error)) {
        return false;
    }
    Bytes word;
    input->held.pointer_x = (int16_t)x;
    input->held.pointer_y = (int16_t)y;
    input->held.pointer_down = replay_next_word(line, &word) && !text_is_word(word, "up");
    return !input->held.pointer_down || text_is_word(word, "down") ||
           error_set(error, "a pointer is 'down' or 'up', not '%.*s'", WORD_ARGS(word));
}

/* The character of the escape that starts at text[*at], or 0 if it is a bad one. */
static int read_escape(Bytes text, size_t *at) {
    int letter = ++*at < text.size ? text.data[*at] : 0;
    if (letter == 'x' && *at + 2 < text.size) {
        int high = text_hex_digit(text.data[++*at]), low = text_hex_digit(text.data[++*at]);
        return high < 0 || low < 0 ? 0 : high << 4 | low;
    }
    return letter == 'n'                     ? '\n'
           : letter == 'b'                   ? '\b'
           : letter == '"' || letter == '\\' ? letter
                                             : 0;
}

static bool read_typed(Bytes *line, PlayerInput *input, Error *error) {
    Bytes text = text_trim(*line);
    size_t size = 0;
    memset(input->typed, 0, sizeof input->typed);
    for (size_t at = 1; at < text.size && text.data[0] == '"'; at++) {
        if (text.data[at] == '"') {
            *line = (Bytes){text.data + at + 1, text.size - at - 1};
            return true;
        }
        int character = text.data[at] == '\\' ? read_escape(text, &at) : text.data[at];
        if (character == 0) break;
        if (size == TYPED_MAX) {
            return error_set(error, "at most %d bytes are typed in a frame", TYPED_MAX);
        }
        input->typed[size++] = (char)character;
    }
    return error_set(error, "typed text goes in double quotes, and its escapes are "
                            "\\n \\b \\\" \\\\ and \\xNN");
}

bool player_input_parse(Bytes *line, PlayerInput *input, Error *error) {
    Bytes word;
    replay_next_word(line, &word);
    if (text_is_word(word, "pointer")) return read_pointer(line, input, error);
    if (text_is_word(word, "typed")) return read_typed(line, input, error);
    return read_buttons(word, line, input, error);
}
