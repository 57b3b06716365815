/* A new cart: a starter or a copy of a cart, with a cart.lua of its own and the settings for a
 * language server. */
#pragma once

#include "base/error.h"

#define STARTER_NAMES "'basic' and 'platformer'"

/* `model` is a starter's name, or a cart as a command line names one. Nothing is overwritten. */
bool new_cart(const char *folder, const char *model, Error *error);
