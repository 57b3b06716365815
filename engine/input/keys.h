/* Keys by their place on the keyboard, whatever is printed on them. The numbers are the USB HID
 * usages, which SDL's scancodes equal; the names are those of a US keyboard. */
#pragma once

#include "base/buffer.h"

typedef uint8_t Key;

/* clang-format off */
enum {
    KEY_NONE = 0,
    KEY_A = 4, KEY_B, KEY_C, KEY_D, KEY_E, KEY_F, KEY_G, KEY_H, KEY_I, KEY_J, KEY_K, KEY_L, KEY_M,
    KEY_N, KEY_O, KEY_P, KEY_Q, KEY_R, KEY_S, KEY_T, KEY_U, KEY_V, KEY_W, KEY_X, KEY_Y, KEY_Z,
    KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_9, KEY_0,
    KEY_ENTER, KEY_ESCAPE, KEY_BACKSPACE, KEY_TAB, KEY_SPACE, KEY_MINUS, KEY_EQUALS,
    KEY_LEFT_BRACKET, KEY_RIGHT_BRACKET, KEY_BACKSLASH, KEY_HASH, KEY_SEMICOLON, KEY_QUOTE,
    KEY_BACKQUOTE, KEY_COMMA, KEY_PERIOD, KEY_SLASH, KEY_CAPS_LOCK,
    KEY_F1, KEY_F2, KEY_F3, KEY_F4, KEY_F5, KEY_F6, KEY_F7, KEY_F8, KEY_F9, KEY_F10, KEY_F11,
    KEY_F12, KEY_PRINT_SCREEN, KEY_SCROLL_LOCK, KEY_PAUSE,
    KEY_INSERT, KEY_HOME, KEY_PAGE_UP, KEY_DELETE, KEY_END, KEY_PAGE_DOWN,
    KEY_RIGHT, KEY_LEFT, KEY_DOWN, KEY_UP,
    KEY_NUM_LOCK, KEY_NUM_DIVIDE, KEY_NUM_TIMES, KEY_NUM_MINUS, KEY_NUM_PLUS, KEY_NUM_ENTER,
    KEY_NUM_1, KEY_NUM_2, KEY_NUM_3, KEY_NUM_4, KEY_NUM_5, KEY_NUM_6, KEY_NUM_7, KEY_NUM_8,
    KEY_NUM_9, KEY_NUM_0, KEY_NUM_PERIOD, KEY_ANGLE, KEY_MENU,
    KEY_LEFT_CTRL = 224, KEY_LEFT_SHIFT, KEY_LEFT_ALT, KEY_LEFT_SYSTEM,
    KEY_RIGHT_CTRL, KEY_RIGHT_SHIFT, KEY_RIGHT_ALT, KEY_RIGHT_SYSTEM,
    KEY_CLICK, KEY_RIGHT_CLICK, KEY_MIDDLE_CLICK, /* a mouse's buttons, which can be bound as keys */
    KEY_COUNT,
};
/* clang-format on */

/* One word, or NULL for a key that has no name. */
const char *key_name(Key key);

/* Ignores letter case. KEY_NONE if `name` is no key's. */
Key key_named(Bytes name);

/* For the end of a message that `name` is no key's; empty if there is nothing to add. */
const char *key_name_advice(Bytes name);

/* Whether the key writes a character on some layout. */
bool key_types(Key key);

static inline bool key_is_enter(Key key) {
    return key == KEY_ENTER || key == KEY_NUM_ENTER;
}
