/* The full program's way from one session to the next: the shelf, the editors, carts dropped on the
 * window, and the menu's online games. */
#pragma once

#include "app/app.h"
#include "app/invitation.h"
#include "app/outputs.h"

typedef struct Launcher Launcher;

/* Options that name files or a last frame are for the first session only. */
Launcher *launcher_create(const SessionOptions *options, const NetOptions *net);

/* After the App that it guides. */
void launcher_destroy(Launcher *self);

/* The first session: on `cart`, or if that is NULL, the shelf. NULL on failure. */
Session *launcher_begin(Launcher *self, const char *cart, Error *error);

Guide launcher_guide(Launcher *self);

/* For a host that has controls of its own, in a program that began at the shelf. */

typedef enum { AT_SHELF, AT_NEW_CART, AT_PLAY, AT_EDITORS, AT_ONLINE } Whereabouts;

/* Leaves the present session, once any unsaved work is safe. `cart` is the one to play or edit, or
 * for the shelf to start at, and may be "". */
void launcher_go(Launcher *self, App *app, Whereabouts goal, const char *cart);

/* Takes up the online game of NetOptions.mark again. If that was hosted here, it was on `cart`. */
void launcher_resume(Launcher *self, App *app, const char *cart, Bytes mark);

/* Also gives the path of the cart that is played, edited or looked at, or else "". */
Whereabouts launcher_whereabouts(const Launcher *self, const App *app, const char **cart);
