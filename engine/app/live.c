#include "app/live.h"

#include "base/memory.h"
#include "storage/cart_cache.h"
#include "storage/watcher.h"
#include "workbench/view/view.h"

#include <stdlib.h>

typedef struct {
    Session session;
    Outputs outputs;
    Cart *cart;       /* as it was first read; NULL if that failed */
    Error failure;    /* why it did */
    Watcher *watcher; /* NULL if it cannot be edited */
    Workbench *workbench;
    WorkbenchView *view;
} LiveSession;

static void start(Session *session, Shell *shell) {
    LiveSession *self = (LiveSession *)session;
    self->workbench =
        workbench_create(session->game, self->watcher ? watcher_poll : NULL, self->watcher);
    if (self->cart) {
        game_start(session->game, self->cart);
    } else {
        Fault fault;
        fault_set(&fault, NULL, self->failure.message);
        game_fail(session->game, &fault);
    }
    if (shell) self->view = workbench_view_create(shell, self->workbench);
}

static bool step(Session *session, Wait *wait) {
    LiveSession *self = (LiveSession *)session;
    Game *game = session->game;
    workbench_poll(self->workbench);
    workbench_tick(self->workbench, &(FrameInput){0});
    game_picture(game); /* as a window would, so that an error in drawFor shows */
    wait->for_frame = self->workbench->rerun.kind == RERUN_NONE;
    return game->state == GAME_RUNNING || (game->state == GAME_FAILED && self->watcher);
}

static bool finish(Session *session) {
    LiveSession *self = (LiveSession *)session;
    workbench_view_destroy(self->view);
    workbench_destroy(self->workbench);
    watcher_destroy(self->watcher);
    cart_release(self->cart);
    bool fine = outputs_close(&self->outputs);
    free(self);
    return fine;
}

Session *live_session_open(const SessionOptions *options, const char *argument, Error *error) {
    static const SessionKind KIND = {.start = start, .step = step, .close = finish};
    CartSource source;
    if (!cart_locate(argument, &source, error)) return NULL;
    bool editable = source.kind != SOURCE_PACKED;
    LiveSession *self = memory_alloc(1, sizeof *self);
    self->session = (Session){&KIND, .reloads = editable};
    self->cart = cart_read_cached(&source, error);
    if (!self->cart) self->failure = *error;
    if ((!self->cart && !editable) ||
        !outputs_open(&self->outputs, &self->session, options, &source, error)) {
        cart_release(self->cart);
        free(self);
        return NULL;
    }
    if (editable) self->watcher = watcher_create(&source, self->cart, &self->failure);
    return &self->session;
}

Workbench *live_session_workbench(const Session *session) {
    return ((const LiveSession *)session)->workbench;
}
