/* An online game as a part of the shell: it drives the game, and shows the lobby, the ping, and
 * whatever is holding things up. */
#pragma once

#include "online/online.h"
#include "shell/shell.h"

/* A longer stall is explained on the screen, and what is pressed or typed during it is dropped. */
enum { STALL_MS = 1000 };

/* Stays in one place while the shell has it. */
typedef struct {
    Shell *shell;
    Online *online;
    const char *invite;
    int news_shown;
    int ticks;
    bool was_over;
} OnlineView;

/* Borrows them all, and joins the shell until its next shell_play. */
void online_view_init(OnlineView *view, Shell *shell, Online *online, const char *invite);

/* In view_draw.c. */
void online_view_draw(const OnlineView *view, Ui *ui);
