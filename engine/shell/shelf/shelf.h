/* The shelf: a cart built into the program (engine/shell/shelf/cart), given a few more functions
 * with which to show other carts and to choose one. */
#pragma once

#include "shell/shelf/catalog.h"
#include "shell/shell.h"

typedef struct Shelf Shelf;

Shelf *shelf_create(const GameHooks *hooks, Error *error);
void shelf_destroy(Shelf *shelf);

Game *shelf_game(const Shelf *shelf);

/* Looks for carts afresh, and starts at the one last looked at. The shell must have its game. */
void shelf_show(Shelf *shelf, Shell *shell);

/* The cart that is looked at, or NULL. */
const CatalogEntry *shelf_focused(const Shelf *shelf);

/* Once the shelf has quit: the cart to play, as `cairn run` takes it, or NULL. */
const char *shelf_choice(const Shelf *shelf);
