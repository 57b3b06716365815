/* The controls page: a table of the keys and the pad's button for each button that the cart uses,
 * in which any can be changed. */
#pragma once

#include "shell/keymap.h"
#include "shell/menu.h"

typedef struct {
    Button buttons[BUTTON_COUNT]; /* one a row */
    int count;
    int players;     /* whose keys it shows */
    int row, column; /* the row after the buttons' holds "Defaults" and "Done" */
    int top;         /* the first row on show, when they do not all fit */
    bool listening;  /* the next key or pad button goes into the selected place */
    bool shifting;   /* while listening, the pad's left trigger has gone down */
} Rebinder;

typedef enum { REBINDER_STAYS, REBINDER_CHANGED, REBINDER_DONE } RebinderResult;

void rebinder_init(Rebinder *rebinder, ButtonSet buttons, int players);

/* `key` is the key pressed, or KEY_NONE for a pad; `move` is what either means in a menu. */
RebinderResult rebinder_press(Rebinder *rebinder, Keymap *keymap, Key key, Move move);

/* While this is true, the pads' button events go to rebinder_pad. */
bool rebinder_wants_pad(const Rebinder *rebinder);
RebinderResult rebinder_pad(Rebinder *rebinder, Keymap *keymap, const HostEvent *event);

/* For pointer events, whose place is in the sheet's pixels, and the wheel. */
RebinderResult rebinder_point(Rebinder *rebinder, Keymap *keymap, const Ui *ui,
                              const HostEvent *event);
void rebinder_draw(Rebinder *rebinder, const Keymap *keymap, Ui *ui);
