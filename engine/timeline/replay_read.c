/* Reading a replay's text. Lines may come in any order, so those of input are gathered and sorted
 * before they are recorded. */
#include "base/text.h"
#include "formats/save_data.h"
#include "timeline/replay.h"

#include <stdlib.h>
#include <string.h>

enum { SHOWN_WORD = 40 };

#define WORD_ARGS(word) int_min((int)(word).size, SHOWN_WORD), (const char *)(word).data

typedef enum { SETS_BUTTONS, SETS_POINTER, SETS_TYPED } LineKind;

typedef struct {
    int frame, number, player;
    LineKind kind;
    PlayerInput input;
} InputLine;

typedef struct {
    Replay replay;
    Buffer lines; /* of InputLine */
    bool has_end;
    int number;
    Error *error;
} Reader;

/* As text_next_word, but a comment ends the line. */
static bool next_word(Bytes *line, Bytes *word) {
    if (text_next_word(line, word) && word->data[0] != '#') return true;
    *line = *word = (Bytes){0};
    return false;
}

static bool read_integer(Reader *reader, Bytes *line, const char *what, int64_t low, int64_t high,
                         int64_t *value) {
    Bytes word;
    next_word(line, &word);
    if (text_to_integer(word, value) && *value >= low && *value <= high) return true;
    if (low == INT64_MIN) return error_set(reader->error, "%s must be a whole number", what);
    return error_set(reader->error, "%s must be a whole number from %lld to %lld", what,
                     (long long)low, (long long)high);
}

static bool read_hex(Reader *reader, Bytes word, Buffer *out) {
    for (size_t i = 0; i < word.size; i += 2) {
        int high = text_hex_digit(word.data[i]);
        int low = i + 1 < word.size ? text_hex_digit(word.data[i + 1]) : -1;
        if (high < 0 || low < 0) return error_set(reader->error, "expected pairs of hex digits");
        *buffer_extend(out, 1) = (uint8_t)(high << 4 | low);
    }
    return true;
}

static bool read_cart_hash(Reader *reader, Bytes word) {
    Buffer bytes = {0};
    bool ok = read_hex(reader, word, &bytes) && bytes.size == sizeof(uint64_t);
    for (size_t i = 0; i < bytes.size; i++) {
        reader->replay.cart_hash = reader->replay.cart_hash << 8 | bytes.data[i];
    }
    buffer_free(&bytes);
    reader->replay.has_cart_hash = true;
    return ok || error_set(reader->error, "a cart's hash is 16 hex digits");
}

static bool read_setting(Reader *reader, Bytes name, Bytes *line) {
    Replay *replay = &reader->replay;
    int64_t number;
    Bytes word;
    if (text_is_word(name, "cairn-replay")) {
        if (!read_integer(reader, line, "the version", 1, INT32_MAX, &number)) return false;
        return number <= REPLAY_VERSION ||
               error_set(reader->error, "version %d of the format needs a newer Cairn",
                         (int)number);
    } else if (text_is_word(name, "seed")) {
        replay->has_seed = true;
        return read_integer(reader, line, "the seed", INT64_MIN, INT64_MAX, &replay->seed);
    } else if (text_is_word(name, "players")) {
        if (!read_integer(reader, line, "players", 1, MAX_PLAYERS, &number)) return false;
        replay->player_count = (int)number;
    } else if (text_is_word(name, "end")) {
        if (!read_integer(reader, line, "the end", 0, MAX_REPLAY_FRAME, &number)) return false;
        replay->end = (int)number;
        reader->has_end = true;
    } else if (text_is_word(name, "cart")) {
        next_word(line, &word);
        return read_cart_hash(reader, word);
    } else if (text_is_word(name, "save")) {
        replay->has_save = true;
        next_word(line, &word);
        return bytes_is(word, "-") || read_hex(reader, word, &replay->save);
    } else if (text_is_word(name, "online")) {
        replay->online = true;
    } else if (text_is_word(name, "edited")) {
        replay->edited = true;
    } else {
        return error_set(reader->error,
                         "a line starts with a frame number or a setting such as "
                         "'seed', not with '%.*s'",
                         WORD_ARGS(name));
    }
    return true;
}

static bool read_buttons(Reader *reader, Bytes word, Bytes *line, PlayerInput *input) {
    do {
        if (bytes_is(word, "-")) continue;
        Button button = button_named_loosely(word);
        if (button == BUTTON_COUNT) {
            return error_set(reader->error,
                             "'%.*s' is no button: they are " BUTTON_NAME_LIST ", or - for none",
                             WORD_ARGS(word));
        }
        input->buttons |= (uint16_t)(1u << button);
    } while (next_word(line, &word));
    return true;
}

static bool read_pointer(Reader *reader, Bytes *line, PlayerInput *input) {
    int64_t x, y;
    if (!read_integer(reader, line, "the pointer's x", INT16_MIN, INT16_MAX, &x) ||
        !read_integer(reader, line, "the pointer's y", INT16_MIN, INT16_MAX, &y)) {
        return false;
    }
    Bytes word;
    input->pointer_x = (int16_t)x;
    input->pointer_y = (int16_t)y;
    input->pointer_down = next_word(line, &word) && !text_is_word(word, "up");
    return !input->pointer_down || text_is_word(word, "down") ||
           error_set(reader->error, "a pointer is 'down' or 'up', not '%.*s'", WORD_ARGS(word));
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

static bool read_typed(Reader *reader, Bytes *line, PlayerInput *input) {
    Bytes text = text_trim(*line);
    size_t size = 0;
    for (size_t at = 1; at < text.size && text.data[0] == '"'; at++) {
        if (text.data[at] == '"') {
            *line = (Bytes){text.data + at + 1, text.size - at - 1};
            return true;
        }
        int character = text.data[at] == '\\' ? read_escape(text, &at) : text.data[at];
        if (character == 0) break;
        if (size == TYPED_MAX) {
            return error_set(reader->error, "at most %d bytes are typed in a frame", TYPED_MAX);
        }
        input->typed[size++] = (char)character;
    }
    return error_set(reader->error, "typed text goes in double quotes, and its escapes are "
                                    "\\n \\b \\\" \\\\ and \\xNN");
}

static bool read_input(Reader *reader, Bytes *line) {
    int64_t frame;
    if (!read_integer(reader, line, "a frame", 1, MAX_REPLAY_FRAME, &frame)) return false;
    InputLine read = {.frame = (int)frame, .number = reader->number};
    Bytes word;
    next_word(line, &word);
    int64_t player;
    if (word.size > 1 && (word.data[0] == 'p' || word.data[0] == 'P') &&
        text_to_integer(bytes_after(word, 1), &player)) {
        if (player < 1 || player > MAX_PLAYERS) {
            return error_set(reader->error, "the players are p1 to p%d", MAX_PLAYERS);
        }
        read.player = (int)player - 1;
        next_word(line, &word);
    }
    read.kind = text_is_word(word, "pointer") ? SETS_POINTER
                : text_is_word(word, "typed") ? SETS_TYPED
                                              : SETS_BUTTONS;
    bool ok = read.kind == SETS_POINTER ? read_pointer(reader, line, &read.input)
              : read.kind == SETS_TYPED
                  ? read_typed(reader, line, &read.input)
                  : word.size == 0 || read_buttons(reader, word, line, &read.input);
    buffer_append(&reader->lines, &read, sizeof read);
    return ok;
}

static bool read_line(Reader *reader, Bytes line) {
    Bytes rest = line, word;
    if (!next_word(&rest, &word)) return true;
    if (strchr("-0123456789", word.data[0])) {
        rest = line;
        if (!read_input(reader, &rest)) return false;
    } else if (!read_setting(reader, word, &rest)) {
        return false;
    }
    return !next_word(&rest, &word) ||
           error_set(reader->error, "'%.*s' is one word too many", WORD_ARGS(word));
}

static int compare_lines(const void *first, const void *second) {
    const InputLine *a = first, *b = second;
    return a->frame != b->frame ? a->frame - b->frame : a->number - b->number;
}

static void record_lines(Reader *reader) {
    InputLine *lines = (InputLine *)reader->lines.data;
    size_t count = reader->lines.size / sizeof *lines;
    if (count == 0) return;
    qsort(lines, count, sizeof *lines, compare_lines);
    for (const InputLine *line = lines; line < lines + count; line++) {
        ReplayTrack *track = &reader->replay.tracks[line->player];
        PlayerInput input = replay_track_input(track, line->frame);
        if (line->kind == SETS_BUTTONS) input.buttons = line->input.buttons;
        if (line->kind == SETS_TYPED) memcpy(input.typed, line->input.typed, sizeof input.typed);
        if (line->kind == SETS_POINTER) {
            input.pointer_x = line->input.pointer_x;
            input.pointer_y = line->input.pointer_y;
            input.pointer_down = line->input.pointer_down;
        }
        replay_track_record(track, line->frame, &input);
    }
    if (!reader->has_end) reader->replay.end = lines[count - 1].frame;
}

bool replay_parse(Replay *replay, const char *name, Bytes text, Error *error) {
    Reader reader = {.error = error};
    Buffer converted = {0};
    TextLines lines = text_lines(text_to_utf8(text, &converted));
    bool ok = true;
    for (Bytes line; ok && text_next_line(&lines, &line);) {
        reader.number = lines.number;
        ok = read_line(&reader, line) ||
             error_set(error, "%s:%d: %s", name, lines.number, error->message);
    }
    Bytes save = buffer_bytes(&reader.replay.save);
    if (ok && save.size > 0 && !save_data_check(save, error)) {
        ok = error_set(error, "%s: its save data is unusable: %s", name, error->message);
    }
    if (ok) record_lines(&reader);
    replay_free(ok ? replay : &reader.replay);
    if (ok) *replay = reader.replay;
    buffer_free(&reader.lines);
    buffer_free(&converted);
    return ok;
}
