/* A cart's recordings, on their way into its bank. They go in before the sounds and tunes, whose
 * instruments may name them. */
#pragma once

#include "cart/cart.h"

/* Decodes a .wav or .ogg file, or shares the sample of `previous`, which may be NULL. */
bool cart_load_sample(Cart *cart, const CartFile *file, const Cart *previous, Error *error);

/* Tells the bank of the recordings that were set aside, so that it can say why. */
void cart_explain_missing_samples(Cart *cart);
