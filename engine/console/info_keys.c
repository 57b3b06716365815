#include "console/info_keys.h"

#include "console/info_warning.h"
#include "script/values.h"

#include <lstate.h>
#include <string.h>

#define WARN(L, name, ...) info_warn(L, name, "keys: " __VA_ARGS__)

/* BUTTON_COUNT, after a warning, if the name cannot be a button's. */
static Button find_or_add(lua_State *L, OwnButtons *own, const char *name) {
    Button button = button_named_loosely(own, bytes_of(name));
    if (button < BUTTON_COUNT && strcmp(name, button_name(own, button)) != 0) {
        WARN(L, name, "%s is ignored: did you mean %s?", name, button_name(own, button));
    } else if (button_in(POINTER_BUTTONS, button)) {
        WARN(L, name, "%s is the pointer's alone: add a button, as in fire = \"Click Space\"",
             name);
    } else if (button == BUTTON_COUNT && !button_name_is_fit(bytes_of(name))) {
        WARN(L, name,
             "'%.40s' is ignored: a button's name is up to %d letters, digits and _, and "
             "not pointer, typed or p1",
             name, BUTTON_NAME_MAX);
    } else if (button < BUTTON_COUNT ||
               (button = own_buttons_add(own, bytes_of(name))) < BUTTON_COUNT) {
        return button;
    } else {
        WARN(L, name, "%s is ignored: a cart can add %d buttons", name, MAX_OWN_BUTTONS);
    }
    return BUTTON_COUNT;
}

/* The value is on top of the stack. */
static void read_button(lua_State *L, CartKeys *keys, int player, const char *name) {
    Button standard = button_named(NULL, bytes_of(name));
    if (lua_isboolean(L, -1) && !lua_toboolean(L, -1) && button_in(STANDARD_BUTTONS, standard)) {
        for (int each = 0; each < KEYBOARD_PLAYERS; each++) keys->has_keys[each] |= 1u << standard;
        keys->has_pad |= 1u << standard;
        keys->unused |= 1u << standard;
        return;
    }
    if (lua_type(L, -1) != LUA_TSTRING) {
        WARN(L, name, "%.40s is ignored: its keys go in one string, such as \"A Left\"", name);
        return;
    }
    Bindings *wanted = &keys->wanted;
    Button button = find_or_add(L, &wanted->own, name);
    if (button == BUTTON_COUNT) return;
    BindingWords words;
    Error error;
    if (!binding_words_read(to_bytes(L, -1), &words, &error))
        WARN(L, name, "%s: %s", name, error.message);
    for (int slot = 0; slot < words.key_count; slot++) {
        Binding other;
        if (!bindings_find(wanted, words.keys[slot], &other)) {
            wanted->keys[player][button][slot] = words.keys[slot];
            continue;
        }
        WARN(L, name, "%s: %s is already for %s", name, key_name(words.keys[slot]),
             button_name(&wanted->own, other.button));
    }
    if (words.key_count > 0) keys->has_keys[player] |= 1u << button;
    Button other = bindings_find_pad(wanted, words.pad);
    if (other < BUTTON_COUNT && other != button) {
        WARN(L, name, "%s: %s is already for %s", name, pad_button_name(words.pad),
             button_name(&wanted->own, other));
    } else if (words.pad != PAD_NONE) {
        wanted->pad[button] = words.pad;
        keys->has_pad |= 1u << button;
    }
}

/* Reads and removes one field of the table on top of the stack, if it has it. */
static void take_button(lua_State *L, CartKeys *keys, int player, const char *name) {
    if (push_raw_field(L, -1, name) != LUA_TNIL) read_button(L, keys, player, name);
    lua_pop(L, 1);
    lua_pushstring(L, name);
    lua_pushnil(L);
    lua_rawset(L, -3);
}

/* A table has no order, but the file's constants are in the order that they were written. That is
 * the order in which a cart's buttons are listed, and get the pad's. */
static void read_player(lua_State *L, const Proto *file, CartKeys *keys, int player) {
    for (int i = 0; i < file->sizek; i++) {
        if (ttisstring(&file->k[i])) take_button(L, keys, player, getstr(tsvalue(&file->k[i])));
    }
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING) {
            read_button(L, keys, player, lua_tostring(L, -2));
        } else {
            WARN(L, "keys", "each needs a button's name, as in keys = { dash = \"LShift\" }");
        }
    }
}

void info_read_keys(lua_State *L, const Proto *file, CartKeys *keys) {
    if (!lua_istable(L, -1)) {
        WARN(L, "keys", "it is ignored unless it is a table, as in keys = { dash = \"LShift\" }");
        return;
    }
    memset(keys->wanted.pad, PAD_NONE, sizeof keys->wanted.pad);
    bool has_second = push_raw_field(L, -1, "p2") == LUA_TTABLE;
    lua_pushvalue(L, -2);
    if (has_second) {
        lua_pushnil(L);
        lua_setfield(L, -2, "p2");
    }
    read_player(L, file, keys, 0);
    lua_pop(L, 1);
    if (has_second) read_player(L, file, keys, 1);
    lua_pop(L, 1);
}
