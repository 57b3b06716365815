#include "online/menu.h"

#include "online/net/invite.h"
#include "shell/dialog.h"

#include <stdlib.h>

static void choose(OnlineMenu *self, OnlineChoice choice) {
    self->choice = choice;
    self->asking = false;
    shell_show(self->shell, PAGE_GAME);
    shell_request(self->shell, SHELL_LEAVE);
}

static void choose_host(void *user) {
    const HostingOffer *offer = user;
    choose(offer->owner, (OnlineChoice){true, .players = offer->players > 1 ? offer->players : 0});
}

/* An invite takes the place of what was there; other text goes in at the caret if `anything`. */
static void paste(OnlineMenu *self, bool anything) {
    char *text = self->shell->hooks.clipboard ? self->shell->hooks.clipboard() : NULL;
    Error ignored;
    if (text && invite_parse(text, &(Invite){0}, &ignored)) {
        line_edit_set(&self->invite, text);
    } else if (text && anything) {
        line_edit_insert(&self->invite, text);
    }
    free(text);
}

static void choose_join(void *user) {
    OnlineMenu *self = user;
    self->asking = true;
    self->complaint.message[0] = '\0';
    paste(self, false);
    shell_show(self->shell, PAGE_GAME);
}

static void choose_online(void *user) {
    static const char *const LABELS[MAX_PLAYERS] = {"Host, to be watched", "Host for 2 players",
                                                    "Host for 3 players", "Host for 4 players"};
    OnlineMenu *self = user;
    const CartInfo *cart = self->hooks.cart(self->hooks.user);
    *self->menu = (Menu){.title = "Play online", .subtitle = cart ? cart->title : ""};
    for (int players = cart && cart->players == 1 ? 1 : 2;
         cart && players <= int_min(cart->players, MAX_PLAYERS); players++) {
        HostingOffer *offer = &self->offers[players - 1];
        *offer = (HostingOffer){self, players};
        menu_add(self->menu, (MenuItem){LABELS[players - 1], offer, .choose = choose_host});
    }
    menu_add(self->menu, (MenuItem){"Join with a link", self, .choose = choose_join});
}

static void add_to_menu(void *user, Menu *menu) {
    OnlineMenu *self = user;
    self->menu = menu;
    menu_add(menu, (MenuItem){"Play online", self, .choose = choose_online});
}

static bool on_event(void *user, const HostEvent *event) {
    OnlineMenu *self = user;
    if (!self->asking || event->type == EVENT_CLOSE) return false;
    bool pressed = event->type == EVENT_KEY && event->down;
    if (event_is_key(event, KEY_ESCAPE)) {
        self->asking = false;
    } else if (pressed && key_is_enter(event->key)) {
        if (!event->repeat && invite_parse(self->invite.text, &(Invite){0}, &self->complaint)) {
            choose(self, (OnlineChoice){true, self->invite.text});
        }
    } else if (event_is_shortcut(event, 'v')) {
        paste(self, true);
    } else if (pressed) {
        line_edit_key(&self->invite, event);
    } else if (event->type == EVENT_TEXT) {
        line_edit_insert(&self->invite, event->text);
    }
    return true;
}

static void draw(void *user, Ui *ui, Scene *scene) {
    (void)scene;
    const OnlineMenu *self = user;
    if (!self->asking || self->shell->page != PAGE_GAME) return;
    bool wrong = self->complaint.message[0];
    const char *advice =
        wrong ? self->complaint.message : "Paste or type the host's link or invite:";
    Dialog dialog =
        dialog_begin(ui, "Join a game", UI_EDGE,
                     dialog_text_height(ui, advice) + DIALOG_FIELD + UI_LINE + 2 * DIALOG_GAP);
    dialog_text(&dialog, wrong ? UI_ERROR_LIGHT : UI_TEXT, advice);
    dialog_field(ui, dialog_row(&dialog, DIALOG_FIELD), &self->invite, false);
    Rect hints = dialog_row(&dialog, UI_LINE);
    int y = hints.y + 2;
    ui_hint(ui, ui_hint(ui, hints.x, y, "Enter", "join"), y, "Ctrl+V", "paste");
}

static bool typing(void *user) {
    return ((OnlineMenu *)user)->asking;
}

void online_menu_init(OnlineMenu *self, Shell *shell, const OnlineMenuHooks *hooks) {
    /* The last invite stays, for joining again. */
    *self = (OnlineMenu){.invite = self->invite, .shell = shell, .hooks = *hooks};
    shell_add_part(shell, &(ShellPart){.user = self,
                                       .event = on_event,
                                       .covering = &self->asking,
                                       .typing = typing,
                                       .draw = draw,
                                       .add_to_menu = add_to_menu});
}

OnlineChoice online_menu_take_choice(OnlineMenu *self) {
    OnlineChoice choice = self->choice;
    self->choice = (OnlineChoice){0};
    return choice;
}
