#include "input/encoding.h"

#include "base/text.h"
#include "base/wire.h"

#include <math.h>
#include <string.h>

/* The first two bytes hold the buttons below BUTTON_OWN, and these. All but the last say that more
 * bytes follow, so that input which few carts use costs the others nothing. */
enum {
    HAS_OWN_BUTTONS = 1 << BUTTON_OWN,
    HAS_STICKS = HAS_OWN_BUTTONS << 1,
    HAS_WHEEL_OR_MENU = HAS_OWN_BUTTONS << 2,
    POINTER_DOWN = HAS_OWN_BUTTONS << 3,
};

static const char *const STICK_WORDS[STICK_COUNT] = {"stick", "rightStick"};

static bool same_pointer(const Held *a, const Held *b) {
    return a->pointer_x == b->pointer_x && a->pointer_y == b->pointer_y &&
           a->pointer_down == b->pointer_down;
}

static bool same_sticks(const Held *a, const Held *b) {
    return memcmp(a->sticks, b->sticks, sizeof a->sticks) == 0;
}

bool player_input_equal(const PlayerInput *a, const PlayerInput *b) {
    return a->held.buttons == b->held.buttons && same_pointer(&a->held, &b->held) &&
           same_sticks(&a->held, &b->held) && a->wheel == b->wheel &&
           a->menu_item == b->menu_item && strcmp(a->typed, b->typed) == 0;
}

/* The bits of the first two bytes. */
static unsigned head_of(const PlayerInput *input) {
    const Held *held = &input->held;
    return (held->buttons & (HAS_OWN_BUTTONS - 1)) |
           (held->buttons >> BUTTON_OWN ? HAS_OWN_BUTTONS : 0) |
           (same_sticks(held, &(Held){0}) ? 0 : HAS_STICKS) |
           (input->wheel || input->menu_item ? HAS_WHEEL_OR_MENU : 0) |
           (held->pointer_down ? POINTER_DOWN : 0);
}

int player_input_version(const PlayerInput *input) {
    return head_of(input) & (POINTER_BUTTONS | HAS_OWN_BUTTONS | HAS_STICKS | HAS_WHEEL_OR_MENU)
               ? 2
               : 1;
}

/* ---- Bytes ---- */

void player_input_put(Buffer *out, const PlayerInput *input) {
    const Held *held = &input->held;
    unsigned head = head_of(input);
    wire_put(out, head, sizeof(uint16_t));
    wire_put(out, (uint16_t)held->pointer_x, sizeof(uint16_t));
    wire_put(out, (uint16_t)held->pointer_y, sizeof(uint16_t));
    wire_put(out, strlen(input->typed), 1);
    buffer_append(out, input->typed, strlen(input->typed));
    if (head & HAS_OWN_BUTTONS) wire_put(out, held->buttons >> BUTTON_OWN, sizeof(uint16_t));
    for (StickSide side = 0; head & HAS_STICKS && side < STICK_COUNT; side++) {
        wire_put(out, (uint8_t)held->sticks[side].x, 1);
        wire_put(out, (uint8_t)held->sticks[side].y, 1);
    }
    if (head & HAS_WHEEL_OR_MENU) {
        wire_put(out, (uint8_t)input->wheel, 1);
        wire_put(out, input->menu_item, 1);
    }
}

/* A signed byte that lies within `most` either way. */
static bool take_small(Bytes *in, int most, int8_t *value) {
    uint64_t byte = 0;
    bool taken = wire_take(in, 1, &byte);
    *value = (int8_t)byte;
    return taken && *value >= -most && *value <= most;
}

bool player_input_take(Bytes *in, PlayerInput *input) {
    uint64_t head, x, y, size, own = 0, item = 0;
    Bytes typed;
    if (!wire_take(in, sizeof(uint16_t), &head) || !wire_take(in, sizeof(uint16_t), &x) ||
        !wire_take(in, sizeof(uint16_t), &y) || !wire_take(in, 1, &size) ||
        !wire_take_bytes(in, size, &typed) || size > TYPED_MAX || memchr(typed.data, 0, size) ||
        (head & HAS_OWN_BUTTONS && !wire_take(in, sizeof(uint16_t), &own))) {
        return false;
    }
    ButtonSet buttons = (ButtonSet)((head & (HAS_OWN_BUTTONS - 1)) | own << BUTTON_OWN);
    *input = (PlayerInput){.held = {buttons, (int16_t)x, (int16_t)y, head & POINTER_DOWN}};
    memcpy(input->typed, typed.data, size);
    for (StickSide side = 0; head & HAS_STICKS && side < STICK_COUNT; side++) {
        Tilt *tilt = &input->held.sticks[side];
        if (!take_small(in, TILT_MAX, &tilt->x) || !take_small(in, TILT_MAX, &tilt->y))
            return false;
    }
    if (head & HAS_WHEEL_OR_MENU &&
        (!take_small(in, WHEEL_MAX, &input->wheel) || !wire_take(in, 1, &item))) {
        return false;
    }
    input->menu_item = (uint8_t)item;
    return item <= MAX_MENU_ITEMS;
}

/* ---- Writing words ---- */

void replay_format_text(const char *word, const char *text, Buffer *out) {
    buffer_format(out, "%s \"", word);
    for (Bytes rest = bytes_of(text); rest.size > 0;) {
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

static void format_buttons(ButtonSet buttons, const OwnButtons *own, Buffer *out) {
    size_t start = out->size;
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        const char *name = button_name(own, button);
        if (button_in(buttons, button) && name[0]) buffer_format(out, " %s", name);
    }
    buffer_format(out, out->size > start ? "\n" : " -\n");
}

void player_input_format(const Held *before, const PlayerInput *now, const OwnButtons *own,
                         const char *start, Buffer *out) {
    const Held *held = &now->held;
    if (held->buttons != before->buttons) {
        buffer_format(out, "%s", start);
        format_buttons(held->buttons, own, out);
    }
    if (!same_pointer(held, before)) {
        buffer_format(out, "%s pointer %d %d%s\n", start, held->pointer_x, held->pointer_y,
                      held->pointer_down ? " down" : "");
    }
    for (StickSide side = 0; side < STICK_COUNT; side++) {
        Tilt tilt = held->sticks[side];
        if (tilt.x == before->sticks[side].x && tilt.y == before->sticks[side].y) continue;
        buffer_format(out, "%s %s %g %g\n", start, STICK_WORDS[side], (double)tilt.x / TILT_MAX,
                      (double)tilt.y / TILT_MAX);
    }
    if (now->wheel) buffer_format(out, "%s wheel %d\n", start, now->wheel);
    if (now->menu_item) buffer_format(out, "%s menu %d\n", start, now->menu_item);
    if (now->typed[0]) {
        buffer_format(out, "%s", start);
        replay_format_text(" typed", now->typed, out);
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

static bool read_buttons(Bytes word, Bytes *line, OwnButtons *own, PlayerInput *input,
                         Error *error) {
    input->held.buttons = 0;
    for (bool more = word.size > 0; more; more = replay_next_word(line, &word)) {
        if (bytes_is(word, "-")) continue;
        Button button = button_named_loosely(own, word);
        if (button == BUTTON_COUNT && button_name_is_fit(word)) button = own_buttons_add(own, word);
        if (button == BUTTON_COUNT) {
            Note note = NOTE_IN(error->message);
            button_explain_unknown(own, word, &note);
            return false;
        }
        input->held.buttons |= 1u << button;
    }
    return true;
}

static bool read_tilt(Bytes *line, int8_t *tilt, Error *error) {
    Bytes word;
    double number;
    replay_next_word(line, &word);
    if (!text_to_number(word, &number) || !(fabs(number) <= 1)) {
        return error_set(error, "a stick has an x and a y, each from -1 to 1");
    }
    *tilt = (int8_t)lround(number * TILT_MAX);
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

bool replay_read_text(Bytes *line, const char *what, char *out, size_t most, Error *error) {
    Bytes text = text_trim(*line);
    size_t size = 0;
    memset(out, 0, most + 1);
    for (size_t at = 1; at < text.size && text.data[0] == '"'; at++) {
        if (text.data[at] == '"') {
            *line = (Bytes){text.data + at + 1, text.size - at - 1};
            return true;
        }
        int character = text.data[at] == '\\' ? read_escape(text, &at) : text.data[at];
        if (character == 0) break;
        if (size == most) return error_set(error, "at most %d bytes are %s", (int)most, what);
        out[size++] = (char)character;
    }
    return error_set(error, "text goes in double quotes, and its escapes are "
                            "\\n \\b \\\" \\\\ and \\xNN");
}

bool player_input_parse(Bytes *line, OwnButtons *own, PlayerInput *input, Error *error) {
    Bytes word, next;
    replay_next_word(line, &word);
    if (text_is_word(word, "pointer")) return read_pointer(line, input, error);
    if (text_is_word(word, "typed")) {
        return replay_read_text(line, "typed in a frame", input->typed, TYPED_MAX, error);
    }

    /* A cart may call a button "wheel" or "menu" too, but no number follows a button. */
    Bytes rest = *line;
    if (!replay_next_word(&rest, &next) || button_name_is_fit(next) || bytes_is(next, "-")) {
        return read_buttons(word, line, own, input, error);
    }
    for (StickSide side = 0; side < STICK_COUNT; side++) {
        Tilt *tilt = &input->held.sticks[side];
        if (text_is_word(word, STICK_WORDS[side]))
            return read_tilt(line, &tilt->x, error) && read_tilt(line, &tilt->y, error);
    }
    int64_t number;
    if (text_is_word(word, "wheel")) {
        if (!replay_read_integer(line, "the wheel's turn", -WHEEL_MAX, WHEEL_MAX, &number, error))
            return false;
        input->wheel = (int8_t)number;
    } else if (text_is_word(word, "menu")) {
        if (!replay_read_integer(line, "the menu's item", 1, MAX_MENU_ITEMS, &number, error))
            return false;
        input->menu_item = (uint8_t)number;
    } else {
        return read_buttons(word, line, own, input, error);
    }
    return true;
}
