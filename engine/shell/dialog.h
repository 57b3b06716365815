/* A panel in the middle of the window, filled from the top: a title, then rows. */
#pragma once

#include "shell/line_edit.h"
#include "shell/ui.h"

enum { DIALOG_GAP = 5, DIALOG_FIELD = 16 /* the height of a field */ };

typedef struct {
    Ui *ui;
    Rect rest; /* what is still empty */
} Dialog;

/* The width that a dialog has for its rows. */
int dialog_width(const Ui *ui);

/* The height of the row that dialog_text makes of `text`. */
int dialog_text_height(const Ui *ui, const char *text);

/* What lies within the margins of a panel with rows of that height in all. */
Rect dialog_inside(const Ui *ui, int height);

/* Shades the window, and draws a panel with room for rows of that height in all. */
Dialog dialog_begin(Ui *ui, const char *title, uint8_t edge, int height);

/* Takes a row, and the gap after it. */
Rect dialog_row(Dialog *dialog, int height);
void dialog_text(Dialog *dialog, uint8_t color, const char *text);

/* Draws a line that is being typed. If it is `selected`, it shows that typing will replace it. */
void dialog_field(Ui *ui, Rect field, const LineEdit *line, bool selected);
