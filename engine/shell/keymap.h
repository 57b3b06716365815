/* The bindings that are in force for the cart being played, and which of its buttons it uses.
 *
 * A cart with no `keys` plays with the bindings in the user's settings. One that has them gets its
 * own laid over those, and the user's changes for that cart over both. */
#pragma once

#include "timeline/game.h"

/* What is printed on a key in the user's layout; NULL to use its US name. */
typedef const char *(*KeyLabel)(Key key);

/* Starts as {0}. */
typedef struct {
    Bindings bindings;
    Bindings defaults; /* what the Controls page goes back to */
    ButtonSet used;
    KeyLabel label;
    /* The `keys` and the id of the cart that it was made for. */
    CartKeys cart;
    char id[INFO_TEXT_MAX + 1];
} Keymap;

static inline bool keymap_is_carts_own(const Keymap *keymap) {
    return cart_keys_buttons(&keymap->cart) != 0;
}

bool keymap_is_for(const Keymap *keymap, const CartInfo *info);

/* Makes it afresh, without the user's changes for that cart. */
void keymap_make(Keymap *keymap, const CartInfo *info, const Bindings *usual);

/* Adds the buttons that the game has come to use. Returns whether there were any. */
bool keymap_follow_use(Keymap *keymap, const Game *game);

/* Which of MODIFIER_CTRL and MODIFIER_ALT have a key that is bound to a button. */
int keymap_bound_modifiers(const Keymap *keymap);

const char *keymap_button_name(const Keymap *keymap, Button button);

/* What to call a key or a pad's button on the screen; empty for none. */
const char *keymap_key_text(const Keymap *keymap, Key key);
const char *keymap_pad_text(const Keymap *keymap, Button button);
