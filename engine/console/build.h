/* Making a cart of its files. That runs cart.lua, whose settings say how the art is read. */
#pragma once

#include "base/embedded.h"
#include "cart/cart.h"

typedef struct {
    const char *name, *main;
    const Cart *previous; /* optional: its assets are reused where nothing changed */
    Memo *memo;           /* optional, and from the heap: the cart takes it over, and adds to it */
} CartRecipe;

/* Takes over `files` and leaves it empty, also on failure, which gives NULL. */
Cart *cart_build(CartFiles *files, const CartRecipe *recipe, Error *error);

/* The same, for the archive's files. */
Cart *cart_from_archive(Archive *archive, const Cart *previous, Error *error);

/* The same for a cart that is built into the program: the shelf, or the editors. */
Cart *cart_from_embedded(const char *name, const EmbeddedFile *embedded, Error *error);
