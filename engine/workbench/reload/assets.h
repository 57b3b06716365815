/* The images and maps that a cart knows by name. One that an edit changed, in its file or in what
 * the top level does to it, becomes as the new top level leaves it. The others keep what the game
 * drew or set. */
#pragma once

#include "workbench/reload/internal.h"

/* An image stands for the one of its name in another world, and for no other. */
void assets_pair(Reload *reload);

/* Copies what the top level changed. The API's areas take up changed files afterwards. */
void assets_merge(Reload *reload);
