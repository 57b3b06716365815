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
