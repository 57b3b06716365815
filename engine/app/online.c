#include "app/online.h"

#include "base/memory.h"
#include "console/build.h"
#include "formats/package.h"
#include "online/view.h"
#include "os/terminal.h"
#include "storage/atomic.h"

#include <stdlib.h>
#include <time.h>

enum { DEFAULT_PLAYERS = 2 };
#define AWAIT_CART (2 * NS_PER_SECOND)

typedef struct {
    Session session;
    Outputs outputs;
    NetOptions net;
    Buffer package;
    Invite invite;
    char *invite_text;
    Network *network; /* NULL if the cart ended as it booted */
    Online *online;   /* NULL then too, and until a relay has made the room */
    OnlineView view;
    uint64_t shy_until;
} OnlineSession;

static Cart *unpack(Bytes package, Error *error) {
    Archive archive;
    return package_decode(package, &archive, error) ? cart_from_archive(&archive, NULL, error)
                                                    : NULL;
}

static void count_frame(void *stats, const Console *console) {
    stats_add(stats, console);
}

static OnlineOptions online_options(OnlineSession *self) {
    Outputs *outputs = &self->outputs;
    return (OnlineOptions){.link = network_link(self->network),
                           .wait_seconds = self->net.wait_seconds,
                           .records_sound = outputs->wav != NULL,
                           .on_frame = outputs->options.stats ? count_frame : NULL,
                           .user = &outputs->stats,
                           .package = buffer_bytes(&self->package),
                           .wants_audience =
                               !self->net.players && self->session.game->info.players == 1,
                           .spectator = self->net.spectator,
                           .unpack = unpack};
}

static void wait_for_network(const OnlineSession *self, Wait *wait) {
    *wait = (Wait){.for_socket = true, .socket = network_socket(self->network)};
}

static Progress prepare(Session *session, Wait *wait, Error *error) {
    OnlineSession *self = (OnlineSession *)session;
    if (!self->network) return PROGRESS_DONE;
    if (self->online) {
        OnlinePhase phase = online_status(self->online)->phase;
        if (phase == ONLINE_OVER) return PROGRESS_FAILED;
        if (phase >= ONLINE_LOBBY || os_now() >= self->shy_until) return PROGRESS_DONE;
        online_tick(self->online, NULL);
        return PROGRESS_WAITING;
    }
    Progress progress = self->net.relay ? network_await_room(self->network, error) : PROGRESS_DONE;
    if (progress == PROGRESS_WAITING) wait_for_network(self, wait);
    if (progress != PROGRESS_DONE) return progress;
    invitation_announce(&self->net, self->network, &self->invite);
    OnlineOptions options = online_options(self);
    self->online = online_host(session->game, &options);
    return PROGRESS_DONE;
}

static void start(Session *session, Shell *shell) {
    OnlineSession *self = (OnlineSession *)session;
    if (shell && self->online)
        online_view_init(&self->view, shell, self->online, self->invite_text);
}

static bool step(Session *session, Wait *wait) {
    OnlineSession *self = (OnlineSession *)session;
    if (!self->online || online_status(self->online)->phase == ONLINE_OVER) return false;
    if (!online_hurry(self->online)) wait_for_network(self, wait);
    return true;
}

static bool leave(Session *session, Wait *wait) {
    OnlineSession *self = (OnlineSession *)session;
    if (self->online) online_leave(self->online);
    if (step(session, wait)) return false;
    if (!self->network || network_hang_up(self->network)) return true;
    wait_for_network(self, wait);
    return false;
}

/* In the current folder, or failing that with the user's data. */
static void save_mismatch_replay(const Game *game) {
    char stamp[sizeof "20260101-120000"];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime(&now));
    char *name = memory_format("mismatch-%s-%d.replay", stamp, os_process_id());
    char *fallback = path_data(name);
    Buffer text = {0};
    replay_format(&game->log, &text);
    Error error;
    const char *path = name;
    bool written = file_write(path, buffer_bytes(&text), &error);
    if (!written && (path = fallback)) {
        written = path_make_parents(path, &error) && file_write(path, buffer_bytes(&text), &error);
    }
    if (written) {
        fprintf(stderr, "cairn: the game's replay is in %s\n", path);
    } else {
        terminal_report(&error);
    }
    buffer_free(&text);
    free(fallback);
    free(name);
}

static bool report_ending(const OnlineSession *self) {
    const OnlineStatus *status = online_status(self->online);
    if (status->ending == ENDING_MISMATCH) save_mismatch_replay(self->session.game);
    if (self->outputs.options.stats) {
        const RollbackTally *tally = &status->rollbacks;
        fprintf(stderr, "online: ping %d ms; %d rollbacks, of %d frames in all and %d at most\n",
                status->ping_ms, tally->count, tally->frames, tally->longest);
    }
    return status->ending == ENDING_AGREED;
}

static void release(OnlineSession *self) {
    network_destroy(self->network);
    buffer_free(&self->package);
    free(self->invite_text);
    free(self);
}

/* A game that never got its room leaves no recordings. */
static bool finish(Session *session) {
    OnlineSession *self = (OnlineSession *)session;
    bool began = self->online || !self->network, fine = self->online ? report_ending(self) : began;
    online_destroy(self->online);
    if (began) fine &= outputs_close(&self->outputs);
    if (!began) outputs_abandon(&self->outputs);
    release(self);
    return fine;
}

/* Guests get only what the game can read: no tests, notes or art sources. */
static Cart *read_cart(OnlineSession *self, const CartSource *source, Error *error) {
    Archive archive;
    if (!cart_read_archive(source, SELECT_TO_EXPORT, &archive, error)) return NULL;
    package_encode(&archive, &self->package);
    return cart_from_archive(&archive, NULL, error);
}

static bool boot(OnlineSession *self, const Cart *cart, int players, Error *error) {
    CartInfo info;
    Fault fault;
    cart_info_read(cart, &info, &fault); /* a fault is reported when the game starts */
    if (players > info.players) {
        return error_set(error, "%s takes at most %d player%s", info.title, info.players,
                         info.players == 1 ? "" : "s");
    }
    if (!players && info.players == 1) {
        fputs("cairn: the cart is for one player, so guests will watch\n", stderr);
    }
    game_start_online(self->session.game, cart,
                      players ? players : int_min(DEFAULT_PLAYERS, info.players));
    return true;
}

static bool open_as_host(OnlineSession *self, const SessionOptions *options, Error *error) {
    CartSource source;
    Cart *cart =
        cart_locate(self->net.cart, &source, error) ? read_cart(self, &source, error) : NULL;
    bool opened = cart && outputs_open(&self->outputs, &self->session, options, &source, error);
    bool ok = opened && boot(self, cart, self->net.players, error) &&
              (self->session.game->state != GAME_RUNNING ||
               (self->network = invitation_open(&self->net, &self->invite, error)));
    if (opened && !ok) outputs_abandon(&self->outputs);
    cart_release(cart);
    return ok;
}

static bool open_as_guest(OnlineSession *self, const SessionOptions *options, Error *error) {
    uint64_t identity;
    if (!invite_parse(self->net.invite, &self->invite, error) ||
        !secret_fill(&identity, sizeof identity, error) ||
        !(self->network = network_join(&self->invite, error)) ||
        !outputs_open(&self->outputs, &self->session, options, &(CartSource){0}, error)) {
        return false;
    }
    OnlineOptions terms = online_options(self);
    terms.identity = identity;
    self->online = online_join(self->session.game, &terms);
    return true;
}

Session *online_session_open(const SessionOptions *options, const NetOptions *net, bool shy,
                             Error *error) {
    static const SessionKind KIND = {prepare, start, step, leave, finish};
    OnlineSession *self = memory_alloc(1, sizeof *self);
    self->session.kind = &KIND;
    self->net = *net;
    self->shy_until = shy && !options->headless ? os_now() + AWAIT_CART : 0;
    if (!(net->cart ? open_as_host : open_as_guest)(self, options, error)) {
        release(self);
        return NULL;
    }
    self->invite_text = invite_format(&self->invite);
    return &self->session;
}
