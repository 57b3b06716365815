#include "input/buttons.h"

#include "base/text.h"

#include <assert.h>
#include <string.h>

static const char *const NAMES[BUTTON_OWN] = {
    "left", "right", "up",    "down",  "a",          "b",
    "x",    "y",     "start", "click", "rightClick", "middleClick",
};

const char *button_name(const OwnButtons *own, Button button) {
    if (button < BUTTON_OWN) return NAMES[button];
    return own ? own->names[button - BUTTON_OWN] : "";
}

Button button_named(const OwnButtons *own, Bytes name) {
    if (name.size == 0) return BUTTON_COUNT;
    for (Button button = 0; button < (own ? BUTTON_COUNT : BUTTON_OWN); button++) {
        const char *its = button_name(own, button);
        if ((uint8_t)*its == *name.data && bytes_is(name, its)) return button;
    }
    return BUTTON_COUNT;
}

Button button_named_loosely(const OwnButtons *own, Bytes name) {
    Button button = name.size > 0 ? 0 : BUTTON_COUNT;
    while (button < BUTTON_COUNT && !text_is_word(name, button_name(own, button))) button++;
    return button;
}

void button_explain_unknown(const OwnButtons *own, Bytes name, Note *note) {
    note_format(note, "'%.*s' is no button: they are", WORD_ARGS(name));
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        if (button_name(own, button)[0]) note_format(note, " %s", button_name(own, button));
    }
    note_format(note, ", and `keys` in cart.lua adds others");
}

bool button_name_is_fit(Bytes name) {
    if (name.size == 0 || name.size > BUTTON_NAME_MAX) return false;
    for (size_t i = 0; i < name.size; i++) {
        int lower = name.data[i] | 0x20;
        bool digit = name.data[i] >= '0' && name.data[i] <= '9';
        if ((lower < 'a' || lower > 'z') && name.data[i] != '_' && (!digit || i == 0)) return false;
    }
    bool player =
        text_opens_with(name, "p") && text_to_integer(bytes_after(name, 1), &(int64_t){0});
    return !player && !text_is_word(name, "pointer") && !text_is_word(name, "typed");
}

Button own_buttons_add(OwnButtons *own, Bytes name) {
    assert(own);
    Button button = BUTTON_OWN;
    while (button < BUTTON_COUNT && button_name(own, button)[0]) button++;
    if (button < BUTTON_COUNT) memcpy(own->names[button - BUTTON_OWN], name.data, name.size);
    return button;
}

OwnButtons own_buttons_following(const OwnButtons *before, const OwnButtons *wanted) {
    OwnButtons own = {0};
    for (int i = 0; i < MAX_OWN_BUTTONS; i++) {
        Button was = button_named_loosely(before, bytes_of(wanted->names[i]));
        if (was == BUTTON_COUNT) continue;
        memcpy(own.names[was - BUTTON_OWN], wanted->names[i], sizeof wanted->names[i]);
    }
    for (int i = 0; i < MAX_OWN_BUTTONS; i++) {
        Bytes name = bytes_of(wanted->names[i]);
        if (name.size > 0 && button_named(&own, name) == BUTTON_COUNT) own_buttons_add(&own, name);
    }
    return own;
}

ButtonSet buttons_translate(ButtonSet set, const OwnButtons *from, const OwnButtons *to) {
    ButtonSet translated = set & ((1u << BUTTON_OWN) - 1);
    for (Button button = BUTTON_OWN; set >> button; button++) {
        if (!button_in(set, button)) continue;
        Button same = button_named_loosely(to, bytes_of(button_name(from, button)));
        if (same < BUTTON_COUNT) translated |= 1u << same;
    }
    return translated;
}
