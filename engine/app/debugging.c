#include "app/debugging.h"

#include "app/live.h"
#include "base/memory.h"
#include "workbench/adapter/adapter.h"

#include <stdlib.h>

enum { READ_BYTES = 1 << 16, TICK_MS = 1000 / FRAME_RATE };

struct Debugging {
    Session session; /* first, so that a pointer to it is one to the whole */
    Session *live;
    SessionOptions options;
    bool (*connect)(Error *error);
    Adapter *adapter;
    bool deserted; /* the editor has closed its end */
};

static void write_out(void *user, Bytes bytes) {
    ((Debugging *)user)->deserted |=
        fwrite(bytes.data, 1, bytes.size, stdout) != bytes.size || fflush(stdout) != 0;
}

/* Returns whether anything came. */
static bool listen_for(Debugging *self, int ms) {
    uint8_t bytes[READ_BYTES];
    int size = self->deserted ? -1 : os_read_input(bytes, sizeof bytes, ms);
    self->deserted |= size < 0;
    if (size > 0) adapter_receive(self->adapter, (Bytes){bytes, (size_t)size});
    self->session.stopping = self->deserted || adapter_phase(self->adapter) > ADAPTER_ATTACHED;
    return size > 0;
}

/* ---- The session ---- */

static bool tick(void *user) {
    Debugging *self = user;
    bool heard = listen_for(self, 0);
    /* An editor asks a chain of questions at each stop, and waits for each answer. */
    for (uint64_t until = os_now() + TICK_MS * NS_PER_MS; heard && os_now() < until;) {
        if (!listen_for(self, 2)) break;
    }
    return adapter_tick(self->adapter) || heard;
}

static void start(Session *session, Shell *shell) {
    Debugging *self = (Debugging *)session;
    self->live->kind->start(self->live, shell);
    adapter_attach(self->adapter, live_session_workbench(self->live));
    if (shell) shell_add_part(shell, &(ShellPart){.user = self, .tick = tick});
}

/* With no screen it plays as fast as it can, and looks up sixty times a second. */
static bool step(Session *session, Wait *wait) {
    (void)wait;
    Debugging *self = (Debugging *)session;
    Workbench *workbench = live_session_workbench(self->live);
    workbench_poll(workbench);
    bool worked = adapter_tick(self->adapter) || workbench->rerun.kind;
    for (uint64_t until = os_now() + TICK_MS * NS_PER_MS;
         os_now() < until && workbench_tick(workbench, &(FrameInput){0}); worked = true) {
        game_picture(session->game); /* as a window would, so that an error in drawFor shows */
    }
    worked |= adapter_tick(self->adapter);
    if (session->game->state == GAME_DONE && !workbench->paused) return false;
    listen_for(self, worked ? 0 : TICK_MS);
    return true;
}

static bool finish(Session *session) {
    Debugging *self = (Debugging *)session;
    adapter_detach(self->adapter);
    bool fine = self->live->kind->close(self->live);
    self->live = NULL;
    return fine;
}

static void hear(void *user, Bytes text, bool is_warning) {
    adapter_output(((Debugging *)user)->adapter, text, is_warning);
}

static bool launch(void *user, const Launch *wanted, CartSource *source, Error *error) {
    static const SessionKind KIND = {.start = start, .step = step, .close = finish};
    Debugging *self = user;
    self->options = (SessionOptions){.headless = wanted->headless,
                                     .has_seed = wanted->has_seed,
                                     .seed = wanted->has_seed ? wanted->seed : 1,
                                     .frames = -1,
                                     .replay = wanted->replay,
                                     .listener = {self, hear}};
    if (!cart_locate(wanted->program, source, error) ||
        (!wanted->headless && !self->connect(error)))
        return false;
    self->live = live_session_open(&self->options, wanted->program, error);
    if (!self->live) return false;
    self->session = *self->live;
    self->session.kind = &KIND;
    return true;
}

/* ---- Before it and after ---- */

Debugging *debugging_create(bool (*connect)(Error *error)) {
    Debugging *self = memory_alloc(1, sizeof *self);
    self->connect = connect;
    self->adapter = adapter_create((AdapterHooks){self, write_out, launch});
    return self;
}

Session *debugging_await_launch(Debugging *self, SessionOptions *options) {
    while (!self->deserted && adapter_phase(self->adapter) < ADAPTER_READY)
        listen_for(self, TICK_MS);
    *options = self->options;
    if (adapter_phase(self->adapter) == ADAPTER_READY) return &self->session;
    if (self->live) self->live->kind->close(self->live);
    return NULL;
}

void debugging_destroy(Debugging *self) {
    while (!self->deserted && adapter_phase(self->adapter) == ADAPTER_ENDED)
        listen_for(self, TICK_MS);
    adapter_destroy(self->adapter);
    free(self);
}
