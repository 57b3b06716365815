/* Each line holds one entry, and entries are numbered, so that saving can put each new value on
 * the line that held the old one. */
#include "shell/settings.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

enum { DEVICE_PAD = KEYBOARD_PLAYERS, DEVICE_COUNT }; /* after each player's keys */

enum {
    ENTRY_NONE = -1,
    ENTRY_VERSION,
    ENTRY_VOLUME,
    ENTRY_FULLSCREEN,
    ENTRY_FILL,
    ENTRY_KEYS, /* the first of one for each device and button */
    ENTRY_COUNT = ENTRY_KEYS + DEVICE_COUNT * BUTTON_COUNT,
    DEFAULT_VOLUME = 8,
};

static const char *const DEVICE_NAMES[DEVICE_COUNT] = {"p1", "p2", "pad"};

Settings settings_default(void) {
    return (Settings){.volume = DEFAULT_VOLUME, .bindings = bindings_default()};
}

/* `line` without its comment, and without the spaces before that. */
static Bytes before_comment(Bytes line) {
    const uint8_t *mark = line.size ? memchr(line.data, '#', line.size) : NULL;
    return text_trim(mark ? (Bytes){line.data, (size_t)(mark - line.data)} : line);
}

static bool parse_binding(Bindings *bindings, int device, Bytes rest, int *entry, Error *error) {
    Bytes word;
    text_next_word(&rest, &word);
    Button button = button_named_loosely(&bindings->own, word);
    if (button == BUTTON_COUNT || button_in(POINTER_BUTTONS, button))
        return error_set(error, "no button is '%.*s'", BYTES_ARGS(word));

    BindingWords words;
    bool read = binding_words_read(rest, &words, error);
    if (device == DEVICE_PAD) {
        if (!read || words.keys[0] || words.keys[1])
            return error_set(error, "a pad line takes one pad button, such as PadA or PadRB");
        bindings_set_pad(bindings, button, words.pad);
    } else {
        if (!read) return false;
        if (words.pad != PAD_NONE) return error_set(error, "a pad's button goes on a pad line");
        for (int slot = 0; slot < KEYS_PER_BUTTON; slot++) {
            bindings_set(bindings, (Binding){device, button, slot}, words.keys[slot]);
        }
    }
    *entry = ENTRY_KEYS + device * BUTTON_COUNT + (int)button;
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
    for (int device = 0; device < DEVICE_COUNT; device++) {
        if (text_is_word(name, DEVICE_NAMES[device]))
            return parse_binding(&settings->bindings, device, rest, entry, error);
    }

    Bytes value = text_trim(rest);
    int64_t number;
    if (text_is_word(name, "version")) {
        *entry = ENTRY_VERSION;
        if (!text_to_integer(value, &number) || number < 1 || number > SETTINGS_VERSION) {
            return error_set(error,
                             "this Cairn knows versions up to %d, and uses what lines it can",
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

static bool is_for_all_carts(int entry) {
    return entry > ENTRY_VERSION && entry < ENTRY_KEYS;
}

static Settings parse_text(Settings settings, bool of_cart, Bytes text, const char *name,
                           Buffer *warnings) {
    Buffer storage = {0};
    TextLines lines = text_lines(text_to_utf8(text, &storage));
    for (Bytes line; text_next_line(&lines, &line);) {
        Error error;
        int entry = ENTRY_NONE;
        if (!parse_line(&settings, line, &entry, &error) ||
            (of_cart && is_for_all_carts(entry) &&
             !error_set(&error, "that goes in settings.txt"))) {
            buffer_format(warnings, "%s:%d: %s\n", name, lines.number, error.message);
        }
    }
    buffer_free(&storage);
    return settings;
}

Settings settings_parse(Bytes text, const char *name, Buffer *warnings) {
    return parse_text(settings_default(), false, text, name, warnings);
}

Bindings cart_controls_parse(const Bindings *defaults, Bytes text, const char *name,
                             Buffer *warnings) {
    return parse_text((Settings){.bindings = *defaults}, true, text, name, warnings).bindings;
}

static void format_binding(const Bindings *bindings, int device, Button button, Buffer *out) {
    buffer_format(out, "%s %s ", DEVICE_NAMES[device], button_name(&bindings->own, button));
    if (device == DEVICE_PAD) {
        PadButton pad = bindings->pad[button];
        buffer_format(out, "%s", pad == PAD_NONE ? "-" : pad_button_name(pad));
        return;
    }
    const Key *keys = bindings->keys[device][button];
    buffer_format(out, "%s", keys[0] ? key_name(keys[0]) : "-");
    if (keys[1]) buffer_format(out, " %s", key_name(keys[1]));
}

/* The oldest version that can say it all, since games that older Cairns exported read this file
 * too. */
static int version_needed(const Bindings *bindings) {
    return memcmp(bindings->pad, bindings_default().pad, sizeof bindings->pad) == 0 ? 1 : 2;
}

static void format_entry(const Settings *settings, int entry, Buffer *out) {
    if (entry == ENTRY_VERSION) {
        buffer_format(out, "version %d", version_needed(&settings->bindings));
    } else if (entry == ENTRY_VOLUME) {
        buffer_format(out, "volume %d", settings->volume);
    } else if (entry == ENTRY_FULLSCREEN) {
        buffer_format(out, "fullscreen %s", settings->fullscreen ? "on" : "off");
    } else if (entry == ENTRY_FILL) {
        buffer_format(out, "fill %s", settings->fill ? "on" : "off");
    } else {
        format_binding(&settings->bindings, (entry - ENTRY_KEYS) / BUTTON_COUNT,
                       (entry - ENTRY_KEYS) % BUTTON_COUNT, out);
    }
}

static bool entry_differs(const Settings *a, const Settings *b, int entry) {
    Buffer first = {0}, second = {0};
    format_entry(a, entry, &first);
    format_entry(b, entry, &second);
    bool differs = !bytes_equal(buffer_bytes(&first), buffer_bytes(&second));
    buffer_free(&first);
    buffer_free(&second);
    return differs;
}

Settings settings_merge(Bytes stored, const Settings *before, const Settings *after) {
    Buffer text = {0};
    Settings merged = settings_parse(stored, "", &text);
    for (int entry = 0; entry < ENTRY_COUNT; entry++) {
        if (!entry_differs(before, after, entry)) continue;
        buffer_truncate(&text, 0);
        format_entry(after, entry, &text);
        parse_line(&merged, buffer_bytes(&text), &(int){0}, &(Error){""});
    }
    buffer_free(&text);
    return merged;
}

/* Whether settings.txt has the line even when it says only the default, to show what can be set. */
static bool is_always_listed(int entry) {
    if (entry < ENTRY_KEYS)
        return entry == ENTRY_VERSION || entry == ENTRY_VOLUME || entry == ENTRY_FULLSCREEN;
    return (entry - ENTRY_KEYS) / BUTTON_COUNT != DEVICE_PAD &&
           button_in(STANDARD_BUTTONS, (entry - ENTRY_KEYS) % BUTTON_COUNT);
}

/* A cart's file drops a line that is back at its default, which the cart's author may yet change.
 */
static void format_text(const Settings *settings, const Settings *defaults, bool of_cart, Bytes old,
                        Buffer *out) {
    bool written[ENTRY_COUNT] = {0};
    Buffer storage = {0};
    TextLines lines = text_lines(text_to_utf8(old, &storage));
    /* A UTF-8 byte-order mark is kept, or else what follows it might be read as the mark of another
     * encoding. */
    buffer_append(out, old.data, old.size - text_without_bom(old).size);
    for (Bytes line; text_next_line(&lines, &line);) {
        Settings scratch = *settings;
        Error error;
        int entry = ENTRY_NONE;
        bool usable =
            parse_line(&scratch, line, &entry, &error) && !(of_cart && is_for_all_carts(entry));
        if (entry != ENTRY_NONE) written[entry] = true;
        if (entry != ENTRY_NONE && usable) {
            if (of_cart && entry >= ENTRY_KEYS && !entry_differs(settings, defaults, entry))
                continue;
            format_entry(settings, entry, out);
            Bytes value = before_comment(line);
            const uint8_t *end = value.data + value.size;
            line = (Bytes){end, (size_t)(line.data + line.size - end)};
        }
        buffer_append(out, line.data, line.size);
        buffer_format(out, "\n");
    }
    for (int entry = 0; entry < ENTRY_COUNT; entry++) {
        bool listed = of_cart ? entry == ENTRY_VERSION : is_always_listed(entry);
        if (written[entry] || !(listed || entry_differs(settings, defaults, entry))) continue;
        format_entry(settings, entry, out);
        buffer_format(out, "\n");
    }
    buffer_free(&storage);
}

void settings_format(const Settings *settings, Bytes old, Buffer *out) {
    Settings defaults = settings_default();
    if (old.size == 0) buffer_format(out, "# Cairn's settings. Keys are named by US position.\n");
    format_text(settings, &defaults, false, old, out);
}

void cart_controls_format(const Bindings *defaults, const Bindings *bindings, Bytes old,
                          Buffer *out) {
    format_text(&(Settings){.bindings = *bindings}, &(Settings){.bindings = *defaults}, true, old,
                out);
}
