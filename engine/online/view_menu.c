/* An online game's pages of the pause menu. */
#include "online/view.h"

static void act(void *user) {
    const OnlineItem *item = user;
    online_view_act(item->view, item->action);
}

static void add_action(OnlineView *view, const char *label, Action action) {
    view->items[action] = (OnlineItem){view, action};
    menu_add(view->menu, (MenuItem){label, &view->items[action], act});
}

static void show_link(void *user) {
    OnlineView *view = user;
    view->shows_link = true;
    shell_show(view->shell, PAGE_GAME);
}

static void toggle_lock(void *user) {
    OnlineView *view = user;
    view->lets_others_in = !view->lets_others_in;
    online_lock(view->online, !view->lets_others_in);
}

static void rematch(void *view, int value) {
    (void)value;
    online_view_act(view, ACTION_PLAY_AGAIN);
}

static void ask_about_rematch(void *user) {
    OnlineView *view = user;
    shell_show(view->shell, PAGE_GAME);
    question_ask(&view->question, NOTICE_PLAIN, "Rematch?",
                 "This game ends for everyone, and a new one starts.");
    question_add(&view->question, (Answer){"Rematch", .choose = rematch});
    question_add(&view->question, (Answer){"Play on"});
}

static void remove_guest(void *user, int index) {
    OnlineView *view = user;
    online_remove_guest(view->online, view->items[index].identity);
}

static void ask_about_guest(void *user) {
    const OnlineItem *item = user;
    OnlineView *view = item->view;
    shell_show(view->shell, PAGE_GAME);
    question_ask(&view->question, NOTICE_PLAIN, "Remove a guest?",
                 "%s is put out. They still have the link, so to be sure, also turn off \"Let "
                 "others in\".",
                 item->name.text);
    question_add(&view->question,
                 (Answer){"Remove", NULL, remove_guest, (int)(item - view->items)});
    question_add(&view->question, (Answer){"Cancel"});
}

static void list_guests(void *user) {
    OnlineView *view = user;
    GuestNews guests[MAX_GUESTS + MAX_PLAYERS];
    int count = online_list_guests(view->online, guests);
    *view->menu = (Menu){.title = "Remove a guest", .subtitle = ""};
    for (int i = 0; i < count; i++) {
        OnlineItem *item = &view->items[i];
        *item = (OnlineItem){view, .identity = guests[i].identity,
                             name_or_seat(&guests[i].name, guests[i].seat)};
        menu_add(view->menu, (MenuItem){item->name.text, item, ask_about_guest});
    }
}

static void choose_online(void *user) {
    OnlineView *view = user;
    const OnlineStatus *status = online_status(view->online);
    Menu *menu = view->menu;
    *menu = (Menu){.title = "Online", .subtitle = status->name.text};
    add_action(view, "Copy the link", ACTION_COPY);
    if (status->phase == ONLINE_PLAYING)
        menu_add(menu, (MenuItem){"Show the link", view, show_link});
    add_action(view, "Change your name", ACTION_RENAME);
    if (!status->hosting || status->phase == ONLINE_OVER) return;
    if (online_can_start(view->online)) add_action(view, "Start now", ACTION_START);
    if (online_view_offers(view, ACTION_STOP_WAITING))
        add_action(view, "Stop waiting", ACTION_STOP_WAITING);
    if (status->phase == ONLINE_CLOSING) add_action(view, "Play again", ACTION_PLAY_AGAIN);
    if (status->phase == ONLINE_PLAYING)
        menu_add(menu, (MenuItem){"Rematch", view, ask_about_rematch});
    view->lets_others_in = !status->locked;
    menu_add(menu, (MenuItem){"Let others in", view, toggle_lock, &view->lets_others_in});
    GuestNews guests[MAX_GUESTS + MAX_PLAYERS];
    if (online_list_guests(view->online, guests) > 0)
        menu_add(menu, (MenuItem){"Remove a guest", view, list_guests});
}

void online_view_add_to_menu(void *user, Menu *menu) {
    OnlineView *view = user;
    view->menu = menu;
    menu_add(menu, (MenuItem){"Online", view, choose_online});
    if (view->shell->role != SHELL_FROM_SHELF) add_action(view, "Leave the game", ACTION_LEAVE);
}
