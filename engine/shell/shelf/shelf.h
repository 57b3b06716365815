/* The shelf: a cart built into the program (engine/shell/shelf/cart), given a few more functions
 * with which to show other carts and to ask for something to be done with one. */
#pragma once

#include "shell/shelf/catalog.h"
#include "shell/shell.h"

typedef struct Shelf Shelf;

/* What the user has asked for. All but a new cart are about the one that is looked at. */
typedef enum { WISH_NOTHING, WISH_PLAY, WISH_EDIT, WISH_EXPORT, WISH_NEW } ShelfWish;

Shelf *shelf_create(const GameHooks *hooks, Error *error);
void shelf_destroy(Shelf *shelf);

Game *shelf_game(const Shelf *shelf);

/* Looks for carts afresh, and starts at the one last looked at. The shell must have its game. */
void shelf_show(Shelf *shelf, Shell *shell);

/* The cart that is looked at, or NULL. */
const CatalogEntry *shelf_focused(const Shelf *shelf);

/* Makes the next shelf_show start at the cart whose source has this path. */
void shelf_come_back_to(Shelf *shelf, const char *path);

/* The wish, once. */
ShelfWish shelf_take_wish(Shelf *shelf);
