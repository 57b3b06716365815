/* Which key is which player's button. No key has two jobs. */
#pragma once

#include "input/input.h"
#include "input/keys.h"

enum { KEYBOARD_PLAYERS = 2, KEYS_PER_BUTTON = 2 };

typedef struct {
    Key keys[KEYBOARD_PLAYERS][BUTTON_CLICK][KEYS_PER_BUTTON];
} Bindings;

/* One place in Bindings.keys. */
typedef struct {
    int player;
    Button button;
    int slot;
} Binding;

Bindings bindings_default(void);

/* Whether a button may have the key. Esc and the function keys belong to the console. */
bool bindings_allow(Key key);

bool bindings_find(const Bindings *bindings, Key key, Binding *found);

/* If `key` had another place, that one gets the key that `place` had, so that swapping two keys
 * takes one step and leaves no button without. KEY_NONE empties the place. */
void bindings_set(Bindings *bindings, Binding place, Key key);
