/* The pause menu: a list of things to choose, by keys, pad or pointer. */
#pragma once

#include "input/event.h"
#include "shell/ui.h"

enum { MENU_MAX_ITEMS = 24, MENU_LEVEL_MAX = 10 };

/* What a key or a pad's button means to a menu. */
typedef enum {
    MOVE_NONE,
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_UP,
    MOVE_DOWN,
    MOVE_ACCEPT,
    MOVE_BACK,
} Move;

/* A button has `choose`, a switch also `on`, and a slider `level` and `set_level`. */
typedef struct {
    const char *label;
    void *user;
    void (*choose)(void *user);
    const bool *on;
    const int *level; /* from 0 to MENU_LEVEL_MAX */
    void (*set_level)(void *user, int level);
} MenuItem;

typedef struct {
    const char *title, *subtitle;
    MenuItem items[MENU_MAX_ITEMS];
    int count, selected;
    bool sliding; /* the pointer holds the selected slider */
} Menu;

void menu_add(Menu *menu, MenuItem item);
void menu_move(Menu *menu, Move move);

/* For pointer events, whose place is in the sheet's pixels. */
void menu_point(Menu *menu, const Ui *ui, const HostEvent *event);
void menu_draw(const Menu *menu, Ui *ui);
