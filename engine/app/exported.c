#include "app/exported.h"

#include "app/online.h"

Session *exported_open_alone(Exported *self, Error *error) {
    return self->alone = self->open_alone(self->user, error);
}

static const CartInfo *cart_to_host(void *user) {
    const Game *game = ((Exported *)user)->alone->game;
    return game->booted ? &game->info : NULL;
}

static void started(void *user, App *app) {
    Exported *self = user;
    if (app->session != self->alone) self->alone = NULL;
    if (self->alone)
        online_menu_init(&self->menu, app->shell, &(OnlineMenuHooks){self, cart_to_host});
    if (self->started) self->started(self->user, app);
}

static void follow(void *user, App *app, ShellRequest request) {
    Exported *self = user;
    OnlineChoice choice = online_menu_take_choice(&self->menu);
    if (request == SHELL_OPEN || (request == SHELL_QUIT && app->shell->hooks.cannot_quit)) return;
    if (!choice.made && (request == SHELL_QUIT || self->alone || !self->open_alone)) {
        app_quit(app);
        return;
    }
    Error error;
    Session *next = choice.made
                        ? online_session_open_chosen(&self->options, self->net, choice, &error)
                        : exported_open_alone(self, &error);
    if (next) {
        app_open(app, next);
    } else {
        app_report(app, &error);
    }
}

Guide exported_guide(Exported *self) {
    return (Guide){self, started, follow};
}
