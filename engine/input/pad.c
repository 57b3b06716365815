#include "input/pad.h"

#include "base/text.h"

#include <string.h>

/* clang-format off */
#define NAMES_AFTER(start)                                                                         \
    start "Left", start "Right", start "Up", start "Down", start "A", start "B", start "X",        \
    start "Y", start "Start", start "LB", start "RB", start "RT", start "LS", start "RS"

static const char *const NAMES[PAD_NONE] = {NAMES_AFTER("Pad"), "PadLT", NAMES_AFTER("PadLT+")};
/* clang-format on */

const char *pad_button_name(PadButton button) {
    return NAMES[button];
}

const char *pad_button_label(PadButton button) {
    return NAMES[button] + strlen("Pad");
}

PadButton pad_button_named(Bytes name) {
    PadButton button = 0;
    while (button < PAD_NONE && !text_is_word(name, NAMES[button])) button++;
    return button;
}
