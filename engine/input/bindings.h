/* Which key is which player's button, and which of a pad's buttons is which of the game's. No key
 * or pad button has two jobs. */
#pragma once

#include "base/error.h"
#include "input/input.h"
#include "input/keys.h"
#include "input/pad.h"

enum { KEYBOARD_PLAYERS = 2, KEYS_PER_BUTTON = 2 };

/* The pointer's buttons have places here too, which stay empty. */
typedef struct {
    OwnButtons own;
    Key keys[KEYBOARD_PLAYERS][BUTTON_COUNT][KEYS_PER_BUTTON];
    uint8_t pad[BUTTON_COUNT]; /* a PadButton for each, the same on every pad */
} Bindings;

/* One place in Bindings.keys. */
typedef struct {
    int player;
    Button button;
    int slot;
} Binding;

/* What `keys` in a cart.lua asks for. Starts as {0}. */
typedef struct {
    Bindings wanted;
    ButtonSet has_keys[KEYBOARD_PLAYERS], has_pad; /* the parts of `wanted` that were given */
    ButtonSet unused;                              /* those that it says it has no use for */
} CartKeys;

/* What one line of a file, or one string of a cart.lua, gives a button. */
typedef struct {
    Key keys[KEYS_PER_BUTTON];
    int key_count;
    PadButton pad;
} BindingWords;

Bindings bindings_default(void);

/* The `usual` bindings with a cart's laid over them. Each button that the cart adds also gets a
 * free button of the pad. */
Bindings bindings_for_cart(const Bindings *usual, const CartKeys *cart);

/* The buttons that the cart's `keys` names. */
ButtonSet cart_keys_buttons(const CartKeys *cart);

/* Whether a button may have the key. Esc and the function keys belong to the console. */
bool bindings_allow(Key key);

bool bindings_find(const Bindings *bindings, Key key, Binding *found);

/* BUTTON_COUNT if it has no job. */
Button bindings_find_pad(const Bindings *bindings, PadButton pad);

/* If `key` had another place, that one gets the key that `place` had, so that swapping two keys
 * takes one step and leaves no button without. KEY_NONE empties the place. */
void bindings_set(Bindings *bindings, Binding place, Key key);
void bindings_set_pad(Bindings *bindings, Button button, PadButton pad);

/* Reads up to two keys, with "-" for none, and a pad's button. On failure `words` has all those
 * that can be used, and `error` tells of the first that cannot. */
bool binding_words_read(Bytes text, BindingWords *words, Error *error);
