/* What a running game cannot take up from a cart's settings and assets. */
#pragma once

#include "timeline/game.h"

/* Appends a line for each such difference between the cart that the run began with and `cart`,
 * whose settings are `info`. */
void unapplied_list(const Game *game, const Cart *first, const Cart *cart, const CartInfo *info,
                    Buffer *out);
