/* The buttons of a game pad, by their place on it. */
#pragma once

#include "base/buffer.h"

/* The first nine are numbered like the Buttons that they are by default. */
typedef enum {
    PAD_MENU = -1, /* the console's own */
    PAD_LEFT,
    PAD_RIGHT,
    PAD_UP,
    PAD_DOWN,
    PAD_A,
    PAD_B,
    PAD_X,
    PAD_Y,
    PAD_START,
    PAD_LEFT_BUMPER,
    PAD_RIGHT_BUMPER,
    PAD_RIGHT_TRIGGER,
    PAD_LEFT_STICK, /* pressed in */
    PAD_RIGHT_STICK,
    PAD_LEFT_TRIGGER,
    /* A cart can have more buttons than a pad. This plus any but the last of those above is that
     * button, pressed while the left trigger is held. */
    PAD_SHIFTED,
    PAD_NONE = PAD_SHIFTED + PAD_LEFT_TRIGGER,
} PadButton;

/* As files write it, such as "PadRB" or "PadLT+A". */
const char *pad_button_name(PadButton button);

/* The same without the "Pad", for the screen. */
const char *pad_button_label(PadButton button);

/* Ignores letter case. PAD_NONE if `name` is no button's. */
PadButton pad_button_named(Bytes name);
