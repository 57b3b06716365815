/* An online game as a part of the shell: it drives the game, and shows the lobby, the ping, and
 * whatever is holding things up. */
#pragma once

#include "online/online.h"
#include "shell/question.h"

/* A longer stall is explained on the screen, and what is pressed or typed during it is dropped. */
enum { STALL_MS = 1000 };

/* What the dialogs' buttons and the menu do. */
typedef enum {
    ACTION_COPY,
    ACTION_RENAME,
    ACTION_START,
    ACTION_STOP_WAITING,
    ACTION_PLAY_AGAIN,
    ACTION_HIDE_LINK,
    ACTION_LEAVE,
    ACTION_MENU,
    ACTION_COUNT,
} Action;

/* Which dialog is showing. */
typedef enum {
    SHOWING_NONE,
    SHOWING_CALL,
    SHOWING_PROGRESS,
    SHOWING_LOBBY,
    SHOWING_LINK,
    SHOWING_TROUBLE,
    SHOWING_ENDING,
} Showing;

typedef struct OnlineView OnlineView;

/* A line of the menu: an action, or a guest to remove. */
typedef struct {
    OnlineView *view;
    Action action;
    uint64_t identity;
    Name name;
} OnlineItem;

/* Stays in one place while the shell has it. */
struct OnlineView {
    Shell *shell;
    Online *online;
    const char *link;
    void (*store_name)(const Name *name);

    int news_shown;
    int ticks;
    bool was_over, shows_link, naming;
    Question question;
    Rect buttons[ACTION_COUNT]; /* as they were last drawn, in the sheet's pixels */
    Buffer qr;                  /* a byte for each module of the link's code, 1 if it is dark */
    int qr_side;

    Menu *menu;
    bool lets_others_in;
    OnlineItem items[MENU_MAX_ITEMS];
};

/* Borrows them all, and joins the shell until its next shell_play. */
void online_view_init(OnlineView *view, Shell *shell, Online *online, const char *link,
                      void (*store_name)(const Name *name));
void online_view_free(OnlineView *view);

/* ---- Between view.c, view_draw.c and view_menu.c ---- */

Showing online_view_showing(const OnlineView *view);

/* Whether the dialog that is showing has that button. */
bool online_view_offers(const OnlineView *view, Action action);
void online_view_act(OnlineView *view, Action action);
void online_view_draw(OnlineView *view, Ui *ui);
void online_view_add_to_menu(void *user, Menu *menu);
