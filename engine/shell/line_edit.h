/* One line of UTF-8 being typed, with a caret and a shell's usual keys. Starts as {0}. */
#pragma once

#include "input/event.h"

enum { LINE_EDIT_MAX = 2000 };

typedef struct {
    char text[LINE_EDIT_MAX + 1];
    size_t size, caret; /* in bytes */
} LineEdit;

/* Inserts as many whole characters as fit. Line breaks and tabs become spaces. */
void line_edit_insert(LineEdit *line, const char *text);
void line_edit_set(LineEdit *line, const char *text);

/* For a key going down. Returns whether it was one for editing. */
bool line_edit_key(LineEdit *line, const HostEvent *event);

/* The characters to show in a field `columns` wide, which slide sideways to keep the caret in view,
 * and the column that the caret is in. */
Bytes line_edit_view(const LineEdit *line, int columns, int *caret);
