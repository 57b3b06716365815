/* The Lua prompt: a line to type in, the lines typed before, and what came of them. */
#pragma once

#include "shell/line_edit.h"
#include "shell/ui.h"
#include "workbench/inspector/completion.h"
#include "workbench/workbench.h"

enum { PROMPT_HISTORY = 100 };

/* Starts as {0}. */
typedef struct {
    LineEdit line;
    LineEdit draft; /* what was being typed before the user went back through the history */
    char *history[PROMPT_HISTORY]; /* newest first */
    int history_count;
    int recalled;          /* how far back the line comes from; 0 for a new one */
    Buffer transcript;     /* lines, each led by a byte that tells its kind */
    int scroll;            /* rows up from the end */
    Completion completion; /* on show since the last Tab */
    int offered;           /* which of those the line has, or -1 */
} Prompt;

void prompt_free(Prompt *prompt);

/* For keys going down, text and the wheel. Returns whether it may have changed the game. */
bool prompt_event(Prompt *prompt, Workbench *workbench, const HostEvent *event);

void prompt_paste(Prompt *prompt, const char *text);

/* Also keeps the scroll within the transcript, whose length in rows depends on the area. */
void prompt_draw(Prompt *prompt, Ui *ui, Rect area);
