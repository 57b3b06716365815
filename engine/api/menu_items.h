/* The items that a cart adds to the pause menu. Choosing one is input like any other, so it is
 * recorded, sent to the other players and rolled back with the rest. */
#pragma once

#include "api/machine.h"

/* Calls the action of each item that a player has chosen in this frame's input. */
void menu_items_follow_input(lua_State *L);

/* The label in a slot, which counts from 1; empty if there is none. It is good until the cart's
 * code next runs. It leaves the machine as it is. */
Bytes menu_item_label(lua_State *L, int slot);
