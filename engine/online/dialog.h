/* A panel in the middle of the window, filled from the top: a title, then rows. */
#pragma once

#include "shell/ui.h"

enum { DIALOG_GAP = 5 };

typedef struct {
    Ui *ui;
    Rect rest; /* what is still empty */
} Dialog;

/* The width that a dialog has for its rows. */
int dialog_width(const Ui *ui);

/* The height of the row that dialog_text makes of `text`. */
int dialog_text_height(const Ui *ui, const char *text);

/* Shades the window, and draws a panel with room for rows of that height in all. */
Dialog dialog_begin(Ui *ui, const char *title, uint8_t edge, int height);

/* Takes a row, and the gap after it. */
Rect dialog_row(Dialog *dialog, int height);
void dialog_text(Dialog *dialog, uint8_t color, const char *text);
