/* Starts a cart sooner, by keeping its memo (cart/memo.h) in the user's cache folder. A kept memo
 * is used only for the same cart's path and by the same build of the program, so it needs no
 * version. One that is missing, damaged or cannot be written costs only time, and is not mentioned.
 * Its file stays mapped while the cart lives, so it is replaced and never written in place. */
#pragma once

#include "storage/cart_source.h"

/* Gives just what cart_read would, with no previous cart. */
Cart *cart_read_cached(const CartSource *source, Error *error);
