#include "shell/keymap.h"

#include "input/event.h"

#include <string.h>

bool keymap_is_for(const Keymap *keymap, const CartInfo *info) {
    const CartKeys *a = &keymap->cart, *b = &info->keys;
    return memcmp(&a->wanted, &b->wanted, sizeof a->wanted) == 0 &&
           memcmp(a->has_keys, b->has_keys, sizeof a->has_keys) == 0 && a->has_pad == b->has_pad &&
           a->unused == b->unused && strcmp(keymap->id, info->id) == 0;
}

void keymap_make(Keymap *keymap, const CartInfo *info, const Bindings *usual) {
    *keymap =
        (Keymap){bindings_for_cart(usual, &info->keys), .label = keymap->label, .cart = info->keys};
    memcpy(keymap->id, info->id, sizeof info->id);
    keymap->defaults = keymap_is_carts_own(keymap) ? keymap->bindings : bindings_default();
    keymap->used = cart_keys_buttons(&info->keys) & ~info->keys.unused;
}

/* It only grows, so that rewinding takes no button from under a finger. */
bool keymap_follow_use(Keymap *keymap, const Game *game) {
    ButtonSet before = keymap->used;
    ButtonSet used = game->booted ? console_machine(game->console)->input.used : 0;
    keymap->used |= used & (STANDARD_BUTTONS | POINTER_BUTTONS) & ~keymap->cart.unused;
    return keymap->used != before;
}

static bool binds(const Keymap *keymap, Key key) {
    return bindings_find(&keymap->bindings, key, &(Binding){0});
}

int keymap_bound_modifiers(const Keymap *keymap) {
    bool ctrl = binds(keymap, KEY_LEFT_CTRL) || binds(keymap, KEY_RIGHT_CTRL);
    bool alt = binds(keymap, KEY_LEFT_ALT) || binds(keymap, KEY_RIGHT_ALT);
    return (ctrl ? MODIFIER_CTRL : 0) | (alt ? MODIFIER_ALT : 0);
}

const char *keymap_button_name(const Keymap *keymap, Button button) {
    return button_name(&keymap->bindings.own, button);
}

const char *keymap_key_text(const Keymap *keymap, Key key) {
    if (key == KEY_RIGHT_CLICK || key == KEY_MIDDLE_CLICK)
        return key == KEY_RIGHT_CLICK ? "RClick" : "MClick";
    const char *printed = keymap->label ? keymap->label(key) : NULL;
    return printed ? printed : key == KEY_NONE ? "" : key_name(key);
}

const char *keymap_pad_text(const Keymap *keymap, Button button) {
    PadButton pad = keymap->bindings.pad[button];
    return pad == PAD_NONE ? "" : pad_button_label(pad);
}
