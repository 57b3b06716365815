/* Tells a player which keys a cart means by Ⓐ, Ⓑ, Ⓧ and Ⓨ, and what presses its own buttons. A cart
 * cannot say so itself: keys can be rebound, and its picture must be the same on every machine.
 *
 * The legend stands in the margins beside the game. With no room there it lies over the game's top
 * edge, until the player first presses one of those buttons. */
#pragma once

#include "input/controls.h"
#include "shell/keymap.h"
#include "shell/ui.h"

/* Starts as {0}. */
typedef struct {
    uint64_t cart_hash; /* of the cart that `named` is about */
    ButtonSet named;    /* those whose sign is in the cart's code */
    bool learned;       /* one of them has been pressed, or there was time enough to read */
    int ticks;
} Legend;

typedef struct {
    const Game *game;
    const Controls *controls;
    const Keymap *keymap;
    Rect place, room; /* in the window's pixels */
} LegendContext;

/* What player 1 presses for one of those four buttons: its key, or with a pad, its sign. */
const char *legend_name(const Controls *controls, const Keymap *keymap, Button button);

/* Returns whether it looks different now. */
bool legend_tick(Legend *legend, const Game *game, const Controls *controls);

void legend_draw(const Legend *legend, const LegendContext *context, Ui *ui);

/* Player 1's key for each button that the cart uses, in lines as wide as `area`. Returns their
 * height. With no `ui` it only measures. */
int legend_draw_all(const Controls *controls, const Keymap *keymap, Ui *ui, Rect area);
