#include "input/keys.h"

#include "base/text.h"

/* clang-format off */
static const char *const KEY_NAMES[KEY_COUNT] = {
    [KEY_A] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    [KEY_1] = "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    [KEY_ENTER] = "Enter", "Esc", "Backspace", "Tab", "Space", "Minus", "Equals",
    "LBracket", "RBracket", "Backslash", "Hash", "Semicolon", "Quote",
    "Backquote", "Comma", "Period", "Slash", "CapsLock",
    [KEY_F1] = "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Print", "Scroll", "Pause",
    [KEY_INSERT] = "Insert", "Home", "PageUp", "Delete", "End", "PageDown",
    [KEY_RIGHT] = "Right", "Left", "Down", "Up",
    [KEY_NUM_LOCK] = "NumLock", "NumDivide", "NumTimes", "NumMinus", "NumPlus", "NumEnter",
    "Num1", "Num2", "Num3", "Num4", "Num5", "Num6", "Num7", "Num8", "Num9", "Num0",
    "NumPeriod", "Angle", "Menu",
    [KEY_LEFT_CTRL] = "LCtrl", "LShift", "LAlt", "LSystem", "RCtrl", "RShift", "RAlt", "RSystem",
    [KEY_CLICK] = "Click", "RightClick", "MiddleClick",
};
/* clang-format on */

const char *key_name(Key key) {
    return key < KEY_COUNT ? KEY_NAMES[key] : NULL;
}

Key key_named(Bytes name) {
    for (int key = 0; key < KEY_COUNT; key++) {
        if (KEY_NAMES[key] && text_is_word(name, KEY_NAMES[key])) return (Key)key;
    }
    return KEY_NONE;
}

const char *key_name_advice(Bytes name) {
    static const char *const SLIPS[][2] = {
        {"Shift", ": write LShift or RShift"},
        {"Ctrl", ": write LCtrl or RCtrl"},
        {"Alt", ": write LAlt or RAlt"},
        {"Return", ": write Enter"},
        {"Mouse", ": write Click, RightClick or MiddleClick"},
    };
    if (name.size > 1 && memchr(name.data, ',', name.size)) return ": put only spaces between keys";
    for (size_t i = 0; i < COUNT_OF(SLIPS); i++) {
        if (text_opens_with(name, SLIPS[i][0])) return SLIPS[i][1];
    }
    return "";
}

bool key_types(Key key) {
    return (key >= KEY_A && key <= KEY_0) || (key >= KEY_SPACE && key <= KEY_SLASH) ||
           (key >= KEY_NUM_DIVIDE && key <= KEY_ANGLE && key != KEY_NUM_ENTER);
}
