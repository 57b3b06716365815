#include "input/bindings.h"

/* Game 1's second keys lie beside the arrows, which leaves the left half to player 2. */
Bindings bindings_default(void) {
    /* clang-format off */
    return (Bindings){{
        {{KEY_LEFT}, {KEY_RIGHT}, {KEY_UP}, {KEY_DOWN},
         {KEY_Z, KEY_N}, {KEY_X, KEY_M}, {KEY_C, KEY_COMMA}, {KEY_V, KEY_PERIOD},
         {KEY_ENTER, KEY_NUM_ENTER}},
        {{KEY_A}, {KEY_D}, {KEY_W}, {KEY_S},
         {KEY_F}, {KEY_G}, {KEY_R}, {KEY_T},
         {KEY_TAB}},
    }};
    /* clang-format on */
}

bool bindings_allow(Key key) {
    return key_name(key) && key != KEY_ESCAPE && (key < KEY_F1 || key > KEY_F12);
}

bool bindings_find(const Bindings *bindings, Key key, Binding *found) {
    if (key == KEY_NONE) return false;
    for (int player = 0; player < KEYBOARD_PLAYERS; player++) {
        for (Button button = 0; button < BUTTON_CLICK; button++) {
            for (int slot = 0; slot < KEYS_PER_BUTTON; slot++) {
                if (bindings->keys[player][button][slot] != key) continue;
                *found = (Binding){player, button, slot};
                return true;
            }
        }
    }
    return false;
}

void bindings_set(Bindings *bindings, Binding place, Key key) {
    Key *target = &bindings->keys[place.player][place.button][place.slot];
    Binding other;
    if (bindings_find(bindings, key, &other)) {
        bindings->keys[other.player][other.button][other.slot] = *target;
    }
    *target = key;
}
