#include "app/plain.h"

#include "base/memory.h"
#include "shell/bug_report.h"

#include <stdlib.h>

typedef struct {
    Session session;
    Outputs outputs;
    Cart *cart;
    Question report;
} PlainSession;

static void start(Session *session, Shell *shell) {
    PlainSession *self = (PlainSession *)session;
    game_start(session->game, self->cart);
    if (shell) bug_report_offer(&self->report, shell);
}

static bool step(Session *session, Wait *wait) {
    (void)wait;
    game_tick(session->game, &(FrameInput){0});
    return session->game->state == GAME_RUNNING;
}

static bool finish(Session *session) {
    PlainSession *self = (PlainSession *)session;
    bool fine = outputs_close(&self->outputs);
    cart_release(self->cart);
    free(self);
    return fine;
}

Session *plain_session_open(const SessionOptions *options, const CartSource *source,
                            const Cart *cart, Error *error) {
    static const SessionKind KIND = {.start = start, .step = step, .close = finish};
    PlainSession *self = memory_alloc(1, sizeof *self);
    self->session.kind = &KIND;
    if (!outputs_open(&self->outputs, &self->session, options, source, error)) {
        free(self);
        return NULL;
    }
    self->cart = cart_retain(cart);
    return &self->session;
}
