/* Making games from the shelf, with no terminal: the questions that lead to a new cart, to a copy
 * that can be edited, and to an export. What they make goes among the user's own carts. */
#pragma once

#include "shell/question.h"
#include "shell/shelf/shelf.h"

/* Starts as {0}, and stays in one place while the shell has it. */
typedef struct {
    /* Once the user has asked to leave the shelf: the cart to open, and whether in the editors. */
    char *chosen;
    bool to_edit;

    Shell *shell;
    Shelf *shelf;
    Question question;
    int starter, export; /* that were chosen, by their places in the lists */
    Buffer output;       /* the file of the export */
    int ticks_to_write;  /* until it is written, in which the window can say so */
} Making;

/* Joins the shell, which is showing the shelf, until its next shell_play. From then on it answers
 * the shelf's wishes. To leave for a cart, it makes the shell's request SHELL_LEAVE. */
void making_start(Making *self, Shell *shell, Shelf *shelf);

/* Sets `chosen`, which may be NULL. */
void making_choose(Making *self, const char *cart, bool to_edit);
void making_ask_for_starter(Making *self);
void making_free(Making *self);
