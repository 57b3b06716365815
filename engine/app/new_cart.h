/* A new cart: a starter or a copy of a cart, with a cart.lua of its own and the settings for a
 * language server. */
#pragma once

#include "formats/cart_files.h"

#define STARTER_NAMES "'basic', 'platformer', 'adventure', 'racer', 'online' and 'empty'"

typedef struct {
    const char *name; /* its folder in starters/ */
    const char *title, *about;
} Starter;

extern const Starter STARTERS[]; /* ended by {0} */

/* `model` is a starter's name, or a cart as a command line names one. Nothing is overwritten. */
bool new_cart(const char *folder, const char *model, Error *error);

/* The same for files that the caller has made, to which it adds. */
bool new_cart_write(const char *folder, CartFiles *files, Error *error);
