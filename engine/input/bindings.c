#include "input/bindings.h"

#include "base/text.h"

#include <string.h>

/* clang-format off */
/* In the order that a cart's own buttons get those that are free. */
static const PadButton SPARE_PAD_BUTTONS[] = {
    PAD_A, PAD_B, PAD_X, PAD_Y, PAD_RIGHT_BUMPER, PAD_LEFT_BUMPER, PAD_RIGHT_TRIGGER,
    PAD_LEFT_TRIGGER, PAD_RIGHT_STICK, PAD_LEFT_STICK,
    PAD_SHIFTED + PAD_A, PAD_SHIFTED + PAD_B, PAD_SHIFTED + PAD_X, PAD_SHIFTED + PAD_Y,
    PAD_SHIFTED + PAD_RIGHT_BUMPER, PAD_SHIFTED + PAD_LEFT_BUMPER, PAD_SHIFTED + PAD_RIGHT_TRIGGER,
    PAD_SHIFTED + PAD_UP, PAD_SHIFTED + PAD_DOWN, PAD_SHIFTED + PAD_LEFT, PAD_SHIFTED + PAD_RIGHT,
    PAD_SHIFTED + PAD_RIGHT_STICK, PAD_SHIFTED + PAD_LEFT_STICK, PAD_SHIFTED + PAD_START,
};
/* clang-format on */

enum { SPARE_UNSHIFTED = 10 };

/* Player 1's second keys lie beside the arrows, which leaves the left half to player 2. */
Bindings bindings_default(void) {
    /* clang-format off */
    Bindings bindings = {.keys = {
        {{KEY_LEFT}, {KEY_RIGHT}, {KEY_UP}, {KEY_DOWN},
         {KEY_Z, KEY_N}, {KEY_X, KEY_M}, {KEY_C, KEY_COMMA}, {KEY_V, KEY_PERIOD},
         {KEY_ENTER, KEY_NUM_ENTER}},
        {{KEY_A}, {KEY_D}, {KEY_W}, {KEY_S},
         {KEY_F}, {KEY_G}, {KEY_R}, {KEY_T},
         {KEY_TAB}},
    }};
    /* clang-format on */
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        bindings.pad[button] = button <= BUTTON_START ? button : PAD_NONE;
    }
    return bindings;
}

static bool lacks_pad_button(const Bindings *bindings, Button button) {
    return button_name(&bindings->own, button)[0] && bindings->pad[button] == PAD_NONE;
}

/* If the plain ones will not do for all, the left trigger is kept for shifting the others. */
static void deal_pad_buttons(Bindings *bindings) {
    int lacking = 0;
    for (Button button = BUTTON_OWN; button < BUTTON_COUNT; button++) {
        lacking += lacks_pad_button(bindings, button);
    }
    for (int i = 0; i < SPARE_UNSHIFTED; i++) {
        lacking -= bindings_find_pad(bindings, SPARE_PAD_BUTTONS[i]) == BUTTON_COUNT;
    }
    for (Button button = BUTTON_OWN; button < BUTTON_COUNT; button++) {
        for (size_t i = 0; i < COUNT_OF(SPARE_PAD_BUTTONS) && lacks_pad_button(bindings, button);
             i++) {
            PadButton spare = SPARE_PAD_BUTTONS[i];
            if (spare == PAD_LEFT_TRIGGER && lacking > 0) continue;
            if (bindings_find_pad(bindings, spare) == BUTTON_COUNT) bindings->pad[button] = spare;
        }
    }
}

/* Each place is emptied first, so that whoever loses a key to the cart gets none in return. */
Bindings bindings_for_cart(const Bindings *usual, const CartKeys *cart) {
    Bindings bindings = *usual;
    bindings.own = cart->wanted.own;
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        for (int i = 0; i < KEYBOARD_PLAYERS * KEYS_PER_BUTTON; i++) {
            Binding place = {i / KEYS_PER_BUTTON, button, i % KEYS_PER_BUTTON};
            if (!button_in(cart->has_keys[place.player], button)) continue;
            bindings_set(&bindings, place, KEY_NONE);
            bindings_set(&bindings, place, cart->wanted.keys[place.player][button][place.slot]);
        }
        if (!button_in(cart->has_pad, button)) continue;
        bindings_set_pad(&bindings, button, PAD_NONE);
        bindings_set_pad(&bindings, button, cart->wanted.pad[button]);
    }
    deal_pad_buttons(&bindings);
    return bindings;
}

ButtonSet cart_keys_buttons(const CartKeys *cart) {
    ButtonSet named = cart->has_keys[0] | cart->has_keys[1] | cart->has_pad;
    for (int i = 0; i < MAX_OWN_BUTTONS; i++) {
        if (cart->wanted.own.names[i][0]) named |= 1u << (BUTTON_OWN + i);
    }
    return named;
}

bool bindings_allow(Key key) {
    return key_name(key) && key != KEY_ESCAPE && (key < KEY_F1 || key > KEY_F12);
}

bool bindings_find(const Bindings *bindings, Key key, Binding *found) {
    if (key == KEY_NONE) return false;
    for (int player = 0; player < KEYBOARD_PLAYERS; player++) {
        for (Button button = 0; button < BUTTON_COUNT; button++) {
            for (int slot = 0; slot < KEYS_PER_BUTTON; slot++) {
                if (bindings->keys[player][button][slot] != key) continue;
                *found = (Binding){player, button, slot};
                return true;
            }
        }
    }
    return false;
}

Button bindings_find_pad(const Bindings *bindings, PadButton pad) {
    const uint8_t *found = pad == PAD_NONE ? NULL : memchr(bindings->pad, pad, BUTTON_COUNT);
    return found ? (Button)(found - bindings->pad) : BUTTON_COUNT;
}

void bindings_set(Bindings *bindings, Binding place, Key key) {
    Key *target = &bindings->keys[place.player][place.button][place.slot];
    Binding other;
    if (bindings_find(bindings, key, &other)) {
        bindings->keys[other.player][other.button][other.slot] = *target;
    }
    *target = key;
}

void bindings_set_pad(Bindings *bindings, Button button, PadButton pad) {
    Button other = bindings_find_pad(bindings, pad);
    if (other < BUTTON_COUNT) bindings->pad[other] = bindings->pad[button];
    bindings->pad[button] = pad;
}

static bool read_word(Bytes word, BindingWords *words, Error *error) {
    PadButton pad = pad_button_named(word);
    if (pad != PAD_NONE) {
        if (words->pad != PAD_NONE) return error_set(error, "a button has one pad button at most");
        words->pad = pad;
        return true;
    }
    if (words->key_count == KEYS_PER_BUTTON)
        return error_set(error, "a button has two keys at most");
    Key key = key_named(word);
    if (!key && !bytes_is(word, "-")) {
        return error_set(error, "no key is '%.*s'%s", WORD_ARGS(word), key_name_advice(word));
    }
    if (key && !bindings_allow(key)) {
        return error_set(error, "%s belongs to the console", key_name(key));
    }
    words->keys[words->key_count++] = key;
    return true;
}

bool binding_words_read(Bytes text, BindingWords *words, Error *error) {
    *words = (BindingWords){.pad = PAD_NONE};
    bool fine = true;
    Error later;
    for (Bytes word; text_next_word(&text, &word);)
        fine &= read_word(word, words, fine ? error : &later);
    return fine;
}
