/* A dialog over the game that asks one thing, and can be answered by keys, pad or pointer. It has a
 * few answers to choose from, and may have a line to type, with keys on the screen for those who
 * have no keyboard. */
#pragma once

#include "shell/line_edit.h"
#include "shell/shell.h"

enum { QUESTION_MAX_ANSWERS = 8 };

typedef struct {
    const char *label, *note; /* `note` may be NULL; both outlast the question */
    /* The question is closed by then, so this may ask another. NULL only closes it. */
    void (*choose)(void *user, int value);
    int value;
} Answer;

/* Stays in one place while the shell has it. */
typedef struct {
    Shell *shell;
    void *user; /* for the answers */
    bool open;
    const char *title;
    Error text, complaint;
    uint8_t edge;
    Answer answers[QUESTION_MAX_ANSWERS];
    int count;
    int focus; /* an answer, or from `count` up, a key on the screen */

    bool has_line, line_selected, capitals;
    LineEdit line;

    HostEvent last_click;
    int ticks_since_click;
} Question;

/* Joins the shell until its next shell_play. */
void question_init(Question *self, Shell *shell, void *user);

/* Opens it afresh, with no answers yet. `title` must outlast it. */
void question_ask(Question *self, NoticeKind kind, const char *title, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* The first is the one that Enter gives. */
void question_add(Question *self, Answer answer);

/* Adds the line to type, starting as `text`, which the first character typed replaces. */
void question_add_line(Question *self, const char *text);

/* Opens it again as it was, to say what is wrong with the answer. */
void question_refuse(Question *self, const Error *complaint);
