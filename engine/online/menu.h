/* The way from the shelf or a game into an online one: an entry in the menu, from which to host
 * the cart or to give an invite. Choosing makes the shell's request SHELL_LEAVE. */
#pragma once

#include "shell/line_edit.h"
#include "shell/shell.h"

typedef struct {
    void *user;
    /* The cart that would be hosted; NULL if there is none. */
    const CartInfo *(*cart)(void *user);
} OnlineMenuHooks;

typedef struct {
    bool made;
    const char *invite; /* to join with, which the menu holds; NULL to host */
    int players;        /* to host for; 0 for a game of one, which guests watch */
} OnlineChoice;

typedef struct OnlineMenu OnlineMenu;

typedef struct {
    OnlineMenu *owner;
    int players;
} HostingOffer;

/* Stays in one place while the shell has it. */
struct OnlineMenu {
    OnlineChoice choice;
    LineEdit invite; /* as it is being typed */

    Shell *shell;
    OnlineMenuHooks hooks;
    Menu *menu;
    HostingOffer offers[MAX_PLAYERS];
    bool asking; /* for the invite */
    Error complaint;
};

/* Joins the shell until its next shell_play. */
void online_menu_init(OnlineMenu *self, Shell *shell, const OnlineMenuHooks *hooks);

/* The choice, once. */
OnlineChoice online_menu_take_choice(OnlineMenu *self);
