/* A guest: it asks to be let in, takes the bundle, and then trades input with the host. */
#include "base/memory.h"
#include "base/version.h"
#include "online/bundle.h"
#include "online/internal.h"

typedef struct {
    Contact host;
    bool linked, welcomed;
    bool host_gone;   /* it said goodbye, and what it sent may still be played out */
    int64_t heard_at; /* over any connection */
    Welcome welcome;
    Buffer bundle;
} Joining;

static void give_up(Online *online, const char *why) {
    online_explain(online, ENDING_BROKEN, "%s", why);
    online_stop(online);
}

static void on_opened(Online *online, Joining *self) {
    const OnlineOptions *options = &online->options;
    self->host = contact_begin(&options->link, PEER_HOST);
    self->linked = true;
    self->welcomed = false;
    if (online->status.phase == ONLINE_CALLING) self->heard_at = online->now;
    buffer_free(&self->bundle);
    bool spectator = online->booted ? online->status.seat == NO_SEAT : options->spectator;
    Hello hello = {CAIRN_VERSION, options->identity, spectator, online->booted};
    contact_send(&self->host, &(Message){MESSAGE_HELLO, .hello = hello});
}

static void boot(Online *online, Joining *self) {
    OnlineStatus *status = &online->status;
    Error error;
    Bundle bundle;
    Cart *cart = NULL;
    online->log.seats = status->seats;
    if (bundle_decode(buffer_bytes(&self->bundle), &bundle, &online->log, &error)) {
        cart = online->options.unpack(bundle.package, &error);
    }
    if (!cart) {
        error_set(&error, "the host's game cannot be loaded: %s", error.message);
        give_up(online, error.message);
        return;
    }
    Start start = {self->welcome.seed, bundle.save, status->seats, true};
    game_start_guest(online->game, cart, &start, int_max(status->seat, 0));
    cart_release(cart);
    buffer_free(&self->bundle);
    if (online->game->state != GAME_RUNNING) {
        online_stop(online);
        return;
    }
    online_begin(online);
    if (status->seat == NO_SEAT) {
        online_announce(online, "you are a spectator");
    } else {
        online_announce(online, "you are player %d", status->seat + 1);
    }
}

static bool on_welcome(Online *online, Joining *self, const Welcome *welcome) {
    OnlineStatus *status = &online->status;
    if (self->welcomed) return false;
    self->welcomed = true;
    if (online->booted) return welcome->seat == status->seat && welcome->seats == status->seats;
    self->welcome = *welcome;
    status->seat = welcome->seat;
    status->seats = welcome->seats;
    status->phase = ONLINE_LOADING;
    return welcome->bundle_size > 0;
}

static bool on_chunk(Online *online, Joining *self, Bytes chunk) {
    size_t size = self->welcome.bundle_size;
    if (!self->welcomed || online->booted || chunk.size > size - self->bundle.size) return false;
    buffer_append(&self->bundle, chunk.data, chunk.size);
    online->status.percent = (int)(100 * (uint64_t)self->bundle.size / size);
    if (self->bundle.size == size) boot(online, self);
    return true;
}

static bool on_sync(Online *online, Joining *self, const Sync *sync) {
    OnlineStatus *status = &online->status;
    /* It may have overtaken the WELCOME. */
    if (!self->welcomed || !contact_hear(&self->host, sync, online->rollback.frame)) return true;
    if (status->seat != NO_SEAT && sync->spans[status->seat].runs.size > 0) return false;
    if (!online->booted) return true;
    for (int seat = 0; seat < status->seats; seat++) {
        span_apply(sync->spans[seat], &online->log, seat, NO_END);
    }
    online->end = sync->last;
    online_set_roster(online, &sync->roster);
    if (sync->playing && status->phase == ONLINE_LOBBY) status->phase = ONLINE_PLAYING;
    return true;
}

static void on_host_done(Online *online, Joining *self) {
    self->host_gone = true;
    online->end = int_min(online->end, input_log_complete(&online->log));
    if (online->status.phase < ONLINE_PLAYING) give_up(online, "the host has left");
}

static void on_bye(Online *online, Joining *self, const Bye *bye) {
    Error error;
    self->linked = false;
    switch (bye->reason) {
    case BYE_DONE: on_host_done(online, self); break;
    case BYE_MISMATCH: online_stop_for_mismatch(online, self->host.agreed, bye->frame); break;
    case BYE_FULL: give_up(online, "the game is full"); break;
    case BYE_SEAT_TAKEN: give_up(online, "the game has gone on without you"); break;
    case BYE_VERSION:
        error_set(&error, "the host runs Cairn %s and this is %s: both need the same version",
                  bye->version, CAIRN_VERSION);
        give_up(online, error.message);
        break;
    default: give_up(online, "the host refused what this machine sent"); break;
    }
}

static bool on_message(Online *online, Joining *self, Bytes bytes) {
    Message message;
    if (!message_decode(bytes, &message)) return false;
    self->heard_at = online->now;
    switch (message.type) {
    case MESSAGE_WELCOME: return on_welcome(online, self, &message.welcome);
    case MESSAGE_CHUNK: return on_chunk(online, self, message.chunk);
    case MESSAGE_SYNC: return on_sync(online, self, &message.sync);
    case MESSAGE_BYE: on_bye(online, self, &message.bye); return true;
    default: return false;
    }
}

static void on_event(Online *online, const LinkEvent *event) {
    Joining *self = online->state;
    if (self->host_gone) return;
    if (event->type == LINK_OPENED) {
        on_opened(online, self);
    } else if (event->type == LINK_CLOSED) {
        self->linked = self->welcomed = false;
    } else if (!on_message(online, self, event->message)) {
        give_up(online, "the host sent something that makes no sense");
    }
}

static void review(Online *online) {
    Joining *self = online->state;
    OnlineStatus *status = &online->status;
    bool cut_off = !self->host_gone && status->phase > ONLINE_CALLING &&
                   online->now - self->heard_at >= ABSENT_MS;
    if (cut_off != status->cut_off && status->phase != ONLINE_CLOSING) {
        online_announce(online,
                        cut_off ? "the connection to the host is lost" : "the connection is back");
    }
    status->cut_off = cut_off;
    status->seconds_left = online_seconds_left(online, self->heard_at + ABSENT_MS);
    status->ping_ms = (int)self->host.ping_ms;
    online->lead = self->host.lead;
    if (status->seconds_left == 0 && !self->host_gone && status->phase != ONLINE_CLOSING) {
        give_up(online, "the host could not be reached again");
    }
}

/* Once the host has come as far, it has all our input, and its hash has been compared with ours. */
static bool may_go(const Online *online, const Joining *self) {
    const Sync *host = &self->host.latest;
    return self->host_gone || host->done || host->confirmed >= online->rollback.confirmed ||
           online->now - self->heard_at > ABSENT_MS + 2 * FAREWELL_MS;
}

static void report(Online *online) {
    Joining *self = online->state;
    int seat = online->status.seat;
    if (online->booted && !contact_agrees(&self->host, &online->rollback)) {
        online_stop_for_mismatch(online, self->host.agreed, self->host.claim_frame);
        return;
    }
    if (self->linked && self->welcomed) {
        Sync sync = online_sync(online);
        sync.playing = online->booted;
        sync.received = self->bundle.size;
        sync.last = online->last;
        bool gives = seat != NO_SEAT && self->host.latest.playing;
        contact_sync(&self->host, sync, &online->log, gives ? 1u << seat : 0);
    }
    if (online->status.phase == ONLINE_CLOSING && may_go(online, self)) online_stop(online);
}

static void explain_end(Online *online) {
    const Joining *self = online->state;
    bool host_left = self->host_gone || online->status.roster.seats[0].state == SEAT_LEFT;
    online_explain(online, ENDING_AGREED,
                   host_left ? "the host has left" : "the other players have left");
}

static void say_goodbye(Online *online, ByeReason reason, int frame) {
    const Joining *self = online->state;
    if (self->linked) contact_send_bye(&self->host, reason, frame);
}

static void free_state(Online *online) {
    buffer_free(&((Joining *)online->state)->bundle);
}

Online *online_join(Game *game, const OnlineOptions *options) {
    static const Role GUEST = {on_event, review, report, explain_end, say_goodbye, free_state};
    Joining *self = memory_alloc(1, sizeof *self);
    Online *online = online_create(game, options, &GUEST, self);
    self->heard_at = online->now;
    online->status.seat = NO_SEAT;
    return online;
}
