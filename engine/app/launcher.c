#include "app/launcher.h"

#include "app/editing.h"
#include "app/live.h"
#include "app/making.h"
#include "app/online.h"
#include "base/memory.h"
#include "online/menu.h"
#include "os/terminal.h"
#include "shell/shelf/shelf.h"

#include <stdlib.h>

struct Launcher {
    Session at_shelf; /* first, so that a pointer to it is one to the whole */
    Shelf *shelf;     /* NULL unless the program started there */
    SessionOptions first, later;
    NetOptions net;
    char *cart;       /* how the last cart played alone was named, to host it or to go back to it */
    const char *save; /* its --save */
    Session *alone;   /* its session, until the next is started */
    Session *editing; /* likewise, for the editors */
    OnlineMenu menu;
    Making making;
    bool wants_new; /* the next shelf asks for a starter at once */
};

static void show_shelf(Session *session, Shell *shell) {
    Launcher *self = (Launcher *)session;
    shelf_show(self->shelf, shell);
    making_start(&self->making, shell, self->shelf);
    if (self->wants_new) making_ask_for_starter(&self->making);
    self->wants_new = false;
}

/* The shelf is shown again after each game, so only launcher_destroy frees it. */
static bool keep_shelf(Session *session) {
    (void)session;
    return true;
}

static const SessionKind SHELF_KIND = {.start = show_shelf, .close = keep_shelf};

Launcher *launcher_create(const SessionOptions *options, const NetOptions *net) {
    Launcher *self = memory_alloc(1, sizeof *self);
    self->first = *options;
    self->later = session_options_later(options);
    self->net = *net;
    self->net.cart = self->net.invite = NULL;
    return self;
}

void launcher_destroy(Launcher *self) {
    shelf_destroy(self->shelf);
    making_free(&self->making);
    free(self->cart);
    free(self);
}

static Session *open_cart(Launcher *self, SessionOptions options, const char *cart, Error *error) {
    Session *session = live_session_open(&options, cart, error);
    if (!session) return NULL;
    char *copy = memory_copy_text(cart);
    free(self->cart);
    self->cart = copy;
    self->save = options.save;
    return self->alone = session;
}

static Session *open_editors(Launcher *self, const char *cart, Error *error) {
    CartSource source;
    if (!cart_locate(cart, &source, error)) return NULL;
    shelf_come_back_to(self->shelf, source.path);
    return self->editing = editing_session_open(&self->later, source, NULL, error);
}

Session *launcher_begin(Launcher *self, const char *cart, Error *error) {
    if (cart) return open_cart(self, self->first, cart, error);
    self->shelf = shelf_create(&(GameHooks){.warn = terminal_warn}, error);
    if (!self->shelf) return NULL;
    self->at_shelf = (Session){&SHELF_KIND, shelf_game(self->shelf), .role = SHELL_IS_SHELF};
    return &self->at_shelf;
}

/* ---- The menu's online games ---- */

static const CartInfo *cart_to_host(void *user) {
    const Launcher *self = user;
    if (self->alone) return self->alone->game->booted ? &self->alone->game->info : NULL;
    const CatalogEntry *entry = shelf_focused(self->shelf);
    return entry && entry->examined && !entry->problem ? &entry->info : NULL;
}

static void started(void *user, App *app) {
    Launcher *self = user;
    if (app->session != self->alone) self->alone = NULL;
    if (app->session != self->editing) self->editing = NULL;
    if (!self->alone && app->session != &self->at_shelf) return;
    online_menu_init(&self->menu, app->shell, &(OnlineMenuHooks){self, cart_to_host});
}

/* The hosted cart starts afresh, with the save that it was using. */
static Session *go_online(Launcher *self, OnlineChoice choice, Error *error) {
    SessionOptions options = self->later;
    NetOptions net = self->net;
    if (!choice.invite) {
        net.cart = self->alone ? self->cart : shelf_focused(self->shelf)->argument;
        options.save = self->save;
    }
    return online_session_open_chosen(&options, net, choice, error);
}

/* ---- Requests ---- */

/* Goes to the first that applies: the online game that was chosen in the menu, a dropped cart, the
 * cart that was being played before going online, the program's end, a cart that was chosen on the
 * shelf, and the shelf. */
static void follow(void *user, App *app, ShellRequest request) {
    Launcher *self = user;
    if (app->session == self->editing && editing_session_goes_on(app->session, &request)) return;
    OnlineChoice choice = online_menu_take_choice(&self->menu);
    bool at_shelf = app->session == &self->at_shelf;
    SessionOptions again = self->later;
    again.save = self->save;
    Session *next = &self->at_shelf;
    Error error;
    if (choice.made) {
        next = go_online(self, choice, &error);
    } else if (request == SHELL_OPEN) {
        next = open_cart(self, self->later, app->shell->dropped, &error);
    } else if (request == SHELL_LEAVE && !self->alone && self->cart && !self->shelf) {
        next = open_cart(self, again, self->cart, &error);
    } else if (request == SHELL_QUIT || !self->shelf) {
        app_quit(app);
        return;
    } else if (self->making.chosen) {
        next = self->making.to_edit ? open_editors(self, self->making.chosen, &error)
                                    : open_cart(self, self->later, self->making.chosen, &error);
    }
    making_choose(&self->making, NULL, false);
    if (next && next != &self->at_shelf) next->role = self->shelf ? SHELL_FROM_SHELF : SHELL_ALONE;
    if (next || at_shelf) app_open(app, next ? next : &self->at_shelf);
    if (!next) app_report(app, &error);
}

Guide launcher_guide(Launcher *self) {
    return (Guide){self, started, follow};
}

void launcher_go(Launcher *self, App *app, Whereabouts goal, const char *cart) {
    if (app->phase != APP_PLAYING) return;
    making_choose(&self->making, goal == AT_PLAY || goal == AT_EDITORS ? cart : NULL,
                  goal == AT_EDITORS);
    if (*cart) shelf_come_back_to(self->shelf, cart);
    self->wants_new = goal == AT_NEW_CART;
    follow(self, app, SHELL_LEAVE);
    app_settle(app);
}

void launcher_resume(Launcher *self, App *app, const char *cart, Bytes mark) {
    NetOptions net = self->net;
    net.cart = cart;
    net.mark = mark;
    Error error;
    Session *next = online_session_open(&self->later, &net, false, &error);
    if (next) {
        next->role = SHELL_FROM_SHELF;
        app_open(app, next);
    } else {
        app_report(app, &error);
    }
}

Whereabouts launcher_whereabouts(const Launcher *self, const App *app, const char **cart) {
    const CatalogEntry *focused = shelf_focused(self->shelf);
    bool at_shelf = app->session == &self->at_shelf;
    *cart = self->editing         ? editing_session_source(self->editing)->path
            : self->alone         ? self->cart
            : at_shelf && focused ? focused->source.path
                                  : "";
    return self->editing ? AT_EDITORS : self->alone ? AT_PLAY : at_shelf ? AT_SHELF : AT_ONLINE;
}
