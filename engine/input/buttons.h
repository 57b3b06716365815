/* The buttons that a cart can ask about, and their names. */
#pragma once

#include "base/buffer.h"
#include "base/note.h"

enum { MAX_OWN_BUTTONS = 16, BUTTON_NAME_MAX = 23 };

typedef enum {
    BUTTON_LEFT,
    BUTTON_RIGHT,
    BUTTON_UP,
    BUTTON_DOWN,
    BUTTON_A,
    BUTTON_B,
    BUTTON_X,
    BUTTON_Y,
    BUTTON_START,
    BUTTON_CLICK, /* these three are the pointer's */
    BUTTON_RIGHT_CLICK,
    BUTTON_MIDDLE_CLICK,
    BUTTON_OWN, /* the first of those that a cart adds in its cart.lua */
    BUTTON_COUNT = BUTTON_OWN + MAX_OWN_BUTTONS, /* also stands for none */
} Button;

/* Has bit 1 << Button for each button in it. */
typedef uint32_t ButtonSet;

enum {
    DIRECTION_BUTTONS = 0xf << BUTTON_LEFT,
    FACE_BUTTONS = 0xf << BUTTON_A,
    STANDARD_BUTTONS = DIRECTION_BUTTONS | FACE_BUTTONS | 1 << BUTTON_START,
    POINTER_BUTTONS = 0x7 << BUTTON_CLICK,
};

/* The names of a cart's own buttons. One that is empty is not in use. Starts as {0}. */
typedef struct {
    char names[MAX_OWN_BUTTONS][BUTTON_NAME_MAX + 1];
} OwnButtons;

static inline bool button_in(ButtonSet set, Button button) {
    return set >> button & 1;
}

/* In all of these `own` may be NULL, for none. */

/* Empty for a button that the cart does not have. */
const char *button_name(const OwnButtons *own, Button button);

/* BUTTON_COUNT if `name` is no button's. */
Button button_named(const OwnButtons *own, Bytes name);
/* The same in any letter case, for files that people write. */
Button button_named_loosely(const OwnButtons *own, Bytes name);

/* Says that `name` is no button, and which there are. */
void button_explain_unknown(const OwnButtons *own, Bytes name, Note *note);

/* Whether a new button may be called so: it is a name as Lua has them, and no word that a replay or
 * a settings file uses for something else. */
bool button_name_is_fit(Bytes name);

/* Gives a fit name the first free place. BUTTON_COUNT if there is none. */
Button own_buttons_add(OwnButtons *own, Bytes name);

/* The buttons of `wanted`, with each that `before` has too in the place that it has there. So input
 * that was recorded before an edit means the same after it. */
OwnButtons own_buttons_following(const OwnButtons *before, const OwnButtons *wanted);

/* The buttons of `set`, whose names are those of `from`, as `to` numbers them. */
ButtonSet buttons_translate(ButtonSet set, const OwnButtons *from, const OwnButtons *to);
