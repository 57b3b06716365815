/* Each line holds one entry, and entries are numbered, so that saving can put each new value on
 * the line that held the old one. */
#include "shell/settings.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

enum {
    ENTRY_NONE = -1,
    ENTRY_VERSION,
    ENTRY_VOLUME,
    ENTRY_FULLSCREEN,
    ENTRY_FILL,
    ENTRY_KEYS, /* the first of one for each player and button */
    ENTRY_COUNT = ENTRY_KEYS + KEYBOARD_PLAYERS * BUTTON_CLICK,
    DEFAULT_VOLUME = 8,
};

Settings settings_default(void) {
    return (Settings){.volume = DEFAULT_VOLUME, .bindings = bindings_default()};
}

/* `line` without its comment, and without the spaces before that. */
static Bytes before_comment(Bytes line) {
    const uint8_t *mark = line.size ? memchr(line.data, '#', line.size) : NULL;
    return text_trim(mark ? (Bytes){line.data, (size_t)(mark - line.data)} : line);
}

static bool parse_keys(Settings *settings, int player, Bytes rest, int *entry, Error *error) {
    Bytes word;
    text_next_word(&rest, &word);
    Button button = button_named_loosely(NULL, word);
    if (button >= BUTTON_CLICK) return error_set(error, "no button is '%.*s'", BYTES_ARGS(word));

    Key keys[KEYS_PER_BUTTON] = {0};
    for (int slot = 0; text_next_word(&rest, &word); slot++) {
        if (slot == KEYS_PER_BUTTON) return error_set(error, "a button has two keys at most");
        if (bytes_is(word, "-")) continue;
        keys[slot] = key_named(word);
        if (!keys[slot]) return error_set(error, "no key is '%.*s'", BYTES_ARGS(word));
        if (!bindings_allow(keys[slot])) {
            return error_set(error, "%s belongs to the console", key_name(keys[slot]));
        }
    }
    for (int slot = 0; slot < KEYS_PER_BUTTON; slot++) {
        bindings_set(&settings->bindings, (Binding){player, button, slot}, keys[slot]);
    }
    *entry = ENTRY_KEYS + player * BUTTON_CLICK + (int)button;
    return true;
}

static bool parse_switch(const char *name, Bytes value, bool *on, Error *error) {
    if (!text_is_word(value, "on") && !text_is_word(value, "off")) {
        return error_set(error, "%s must be on or off", name);
    }
    *on = text_is_word(value, "on");
    return true;
}

/* Sets `entry` for a line that holds a usable one, and for any version. */
static bool parse_line(Settings *settings, Bytes line, int *entry, Error *error) {
    Bytes rest = before_comment(line), name;
    if (!text_next_word(&rest, &name)) return true;
    if (text_is_word(name, "p1")) return parse_keys(settings, 0, rest, entry, error);
    if (text_is_word(name, "p2")) return parse_keys(settings, 1, rest, entry, error);

    Bytes value = text_trim(rest);
    int64_t number;
    if (text_is_word(name, "version")) {
        *entry = ENTRY_VERSION;
        if (!text_to_integer(value, &number) || number != SETTINGS_VERSION) {
            return error_set(error, "this Cairn knows version %d only, and uses what lines it can",
                             SETTINGS_VERSION);
        }
    } else if (text_is_word(name, "volume")) {
        if (!text_to_integer(value, &number) || number < 0 || number > VOLUME_MAX) {
            return error_set(error, "volume must be a whole number from 0 to %d", VOLUME_MAX);
        }
        settings->volume = (int)number;
        *entry = ENTRY_VOLUME;
    } else if (text_is_word(name, "fullscreen")) {
        if (!parse_switch("fullscreen", value, &settings->fullscreen, error)) return false;
        *entry = ENTRY_FULLSCREEN;
    } else if (text_is_word(name, "fill")) {
        if (!parse_switch("fill", value, &settings->fill, error)) return false;
        *entry = ENTRY_FILL;
    } else {
        return error_set(error, "no setting is '%.*s'", BYTES_ARGS(name));
    }
    return true;
}

Settings settings_parse(Bytes text, const char *name, Buffer *warnings) {
    Settings settings = settings_default();
    Buffer storage = {0};
    TextLines lines = text_lines(text_to_utf8(text, &storage));
    for (Bytes line; text_next_line(&lines, &line);) {
        Error error;
        int entry;
        if (!parse_line(&settings, line, &entry, &error)) {
            buffer_format(warnings, "%s:%d: %s\n", name, lines.number, error.message);
        }
    }
    buffer_free(&storage);
    return settings;
}

static void format_entry(const Settings *settings, int entry, Buffer *out) {
    if (entry == ENTRY_VERSION) {
        buffer_format(out, "version %d", SETTINGS_VERSION);
    } else if (entry == ENTRY_VOLUME) {
        buffer_format(out, "volume %d", settings->volume);
    } else if (entry == ENTRY_FULLSCREEN) {
        buffer_format(out, "fullscreen %s", settings->fullscreen ? "on" : "off");
    } else if (entry == ENTRY_FILL) {
        buffer_format(out, "fill %s", settings->fill ? "on" : "off");
    } else {
        int player = (entry - ENTRY_KEYS) / BUTTON_CLICK;
        Button button = (entry - ENTRY_KEYS) % BUTTON_CLICK;
        const Key *keys = settings->bindings.keys[player][button];
        buffer_format(out, "p%d %s %s", player + 1, button_name(NULL, button),
                      keys[0] ? key_name(keys[0]) : "-");
        if (keys[1]) buffer_format(out, " %s", key_name(keys[1]));
    }
}

Settings settings_merge(Bytes stored, const Settings *before, const Settings *after) {
    Buffer old = {0}, new = {0};
    Settings merged = settings_parse(stored, "", &old);
    for (int entry = 0; entry < ENTRY_COUNT; entry++) {
        buffer_truncate(&old, 0);
        buffer_truncate(&new, 0);
        format_entry(before, entry, &old);
        format_entry(after, entry, &new);
        Error ignored;
        if (!bytes_equal(buffer_bytes(&old), buffer_bytes(&new)))
            parse_line(&merged, buffer_bytes(&new), &(int){0}, &ignored);
    }
    buffer_free(&old);
    buffer_free(&new);
    return merged;
}

void settings_format(const Settings *settings, Bytes old, Buffer *out) {
    bool written[ENTRY_COUNT] = {0};
    Buffer storage = {0};
    TextLines lines = text_lines(text_to_utf8(old, &storage));
    /* Without its byte-order mark, what follows that could be taken for another encoding's. */
    buffer_append(out, old.data, old.size - text_without_bom(old).size);
    if (old.size == 0) buffer_format(out, "# Cairn's settings. Keys are named by US position.\n");
    for (Bytes line; text_next_line(&lines, &line);) {
        Settings scratch = *settings;
        Error error;
        int entry = ENTRY_NONE;
        bool usable = parse_line(&scratch, line, &entry, &error);
        if (entry != ENTRY_NONE) written[entry] = true;
        if (entry != ENTRY_NONE && usable) {
            format_entry(settings, entry, out);
            Bytes value = before_comment(line);
            const uint8_t *end = value.data + value.size;
            line = (Bytes){end, (size_t)(line.data + line.size - end)};
        }
        buffer_append(out, line.data, line.size);
        buffer_format(out, "\n");
    }
    for (int entry = 0; entry < ENTRY_COUNT; entry++) {
        /* Games exported by the first Cairn read this file too, and warn of a `fill` line. */
        if (written[entry] || (entry == ENTRY_FILL && !settings->fill)) continue;
        format_entry(settings, entry, out);
        buffer_format(out, "\n");
    }
    buffer_free(&storage);
}
