/* The controls page: a table of each player's keys, in which any can be changed. */
#pragma once

#include "input/bindings.h"
#include "shell/menu.h"

/* What is printed on a key in the user's layout; NULL to use its US name. */
typedef const char *(*KeyLabel)(Key key);

/* What to call a key on the screen. `label` may be NULL. */
const char *key_shown_name(KeyLabel label, Key key);

/* Starts as {0}. */
typedef struct {
    int row, column; /* the row after the buttons' holds "Defaults" and "Done" */
    bool listening;  /* the next key goes into the selected place */
} Rebinder;

typedef enum { REBINDER_STAYS, REBINDER_CHANGED, REBINDER_DONE } RebinderResult;

/* `key` is the key pressed, or KEY_NONE for a pad; `move` is what either means in a menu. */
RebinderResult rebinder_press(Rebinder *rebinder, Bindings *bindings, Key key, Move move);

/* For pointer events, whose place is in the sheet's pixels. */
RebinderResult rebinder_point(Rebinder *rebinder, Bindings *bindings, const Ui *ui,
                              const HostEvent *event);
void rebinder_draw(const Rebinder *rebinder, const Bindings *bindings, KeyLabel label, Ui *ui);
