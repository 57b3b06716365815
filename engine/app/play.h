/* Playing in a window with the full program: the tools, the shelf, and carts dropped on it. */
#pragma once

#include "app/net_game.h"

/* Starts with `cart`, or at the shelf if that is NULL. Options that name files or a last frame
 * apply to that cart only. If `online` names a cart or an invite, it starts with that game instead;
 * otherwise it is for any that the menu begins. */
ExitStatus play_in_window(const SessionOptions *options, const NetGameOptions *online,
                          const char *cart);
