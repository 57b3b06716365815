#include "app/editing.h"

#include "base/memory.h"
#include "editors/editors.h"
#include "os/terminal.h"

#include <stdlib.h>

typedef struct {
    Session session;
    Outputs outputs;
    Studio *studio;
    Editors *editors;
} EditingSession;

static void start(Session *session, Shell *shell) {
    EditingSession *self = (EditingSession *)session;
    self->studio->clipboard = (Clipboard){shell->hooks.clipboard, shell->hooks.set_clipboard};
    self->outputs.echo = &self->studio->news.printed;
    self->editors = editors_create(shell, self->studio);
}

static bool finish(Session *session) {
    EditingSession *self = (EditingSession *)session;
    bool fine = self->studio && !self->studio->broken;
    if (self->studio && !fine)
        terminal_report(&(Error){"unsaved work will be offered at the next start"});
    self->outputs.echo = NULL;
    editors_destroy(self->editors);
    studio_destroy(self->studio);
    fine &= outputs_close(&self->outputs);
    free(self);
    return fine;
}

bool editing_session_goes_on(Session *session, ShellRequest *request) {
    return editors_follow_request(((EditingSession *)session)->editors, request);
}

const CartSource *editing_session_source(const Session *session) {
    return &((const EditingSession *)session)->studio->disk.source;
}

static void follow(void *user, App *app, ShellRequest request) {
    (void)user;
    if (!editing_session_goes_on(app->session, &request)) app_quit(app);
}

const Guide EDITING_GUIDE = {.follow = follow};

Session *editing_session_open(const SessionOptions *options, CartSource source, const char *copy,
                              Error *error) {
    static const SessionKind KIND = {.start = start, .close = finish};
    EditingSession *self = memory_alloc(1, sizeof *self);
    self->session =
        (Session){&KIND, .reloads = true, .width = EDITORS_WIDTH, .height = EDITORS_HEIGHT};
    if ((copy && !(cart_copy(&source, copy, error) && cart_locate(copy, &source, error))) ||
        !outputs_open(&self->outputs, &self->session, options, &source, error)) {
        free(self);
        return NULL;
    }
    self->studio = studio_create(&source, (Clipboard){0}, error);
    if (self->studio) return &self->session;
    finish(&self->session);
    return NULL;
}
