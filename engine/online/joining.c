/* A guest: it asks to be let in, takes the bundle, and then trades input with the host. */
#include "base/memory.h"
#include "base/version.h"
#include "online/bundle.h"
#include "online/internal.h"

typedef struct {
    Contact host;
    bool linked, welcomed, has_cart;
    bool host_gone;   /* it said goodbye, and what it sent may still be played out */
    int64_t heard_at; /* over any connection */
    Welcome welcome;  /* its `bundle_size` is 0 once all of that has come */
    Buffer bundle;
    int seat_told; /* to the user; 0 until one has been */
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
    const OnlineStatus *status = &online->status;
    Hello hello = {CAIRN_VERSION,  options->identity, status->name, options->spectator,
                   self->has_cart, status->round,     status->seat};
    contact_send(&self->host, &(Message){MESSAGE_HELLO, .hello = hello});
}

static void send_card(Online *online) {
    const Joining *self = online->state;
    if (self->welcomed && self->has_cart)
        contact_send(&self->host, &(Message){MESSAGE_CARD, .card = online->card});
}

/* These two are false if it has stopped. */
static bool take_cart(Online *online, Joining *self, Bytes package) {
    Error error;
    Cart *cart = online->options.unpack(package, &error);
    if (!cart) {
        error_set(&error, "the host's game cannot be loaded: %s", error.message);
        give_up(online, error.message);
        return false;
    }
    self->has_cart = game_prepare_guest(online->game, cart);
    cart_release(cart);
    if (self->has_cart) online_load_card(online);
    if (!self->has_cart) online_stop(online);
    return self->has_cart;
}

static bool take_bundle(Online *online, Joining *self) {
    Error error = {"it is not what was announced"};
    Bundle bundle;
    const Welcome *welcome = &self->welcome;
    if (!bundle_decode(buffer_bytes(&self->bundle), &bundle, &online->log, &error) ||
        online->log.seats != (welcome->round ? welcome->seats : 0)) {
        error_set(&error, "the host's game cannot be loaded: %s", error.message);
        give_up(online, error.message);
        return false;
    }
    if (!self->has_cart && !take_cart(online, self, bundle.package)) return false;
    return !bundle.has_round || online_begin_round(online, &bundle.start);
}

static void settle_in(Online *online, Joining *self) {
    OnlineStatus *status = &online->status;
    status->phase = ONLINE_LOBBY;
    status->round = self->welcome.round;
    self->welcome.bundle_size = 0;
    buffer_free(&self->bundle);
    send_card(online);
    if (status->seat == self->seat_told) return;
    self->seat_told = status->seat;
    if (status->seat == NO_SEAT) {
        online_announce(online, "you are a spectator");
    } else {
        online_announce(online, "you are player %d", status->seat + 1);
    }
}

static bool on_welcome(Online *online, Joining *self, const Welcome *welcome) {
    OnlineStatus *status = &online->status;
    self->welcomed = true;
    self->welcome = *welcome;
    buffer_free(&self->bundle);
    contact_renew(&self->host, welcome->serial);
    if (welcome->bundle_size == 0 && welcome->round > 0) {
        return welcome->round == status->round && welcome->seat == status->seat &&
               welcome->seats == status->seats;
    }
    if (welcome->bundle_size == 0 && !self->has_cart) return false;
    if (online->leave_by) {
        online_stop(online);
        return true;
    }
    Roster roster = status->phase == ONLINE_LOBBY ? status->roster : (Roster){0};
    online_clear_round(online);
    status->roster = roster;
    status->seat = welcome->seat;
    status->seats = welcome->seats;
    status->percent = 0;
    if (welcome->bundle_size == 0) settle_in(online, self);
    if (!self->has_cart) status->phase = ONLINE_LOADING;
    return true;
}

static bool on_chunk(Online *online, Joining *self, Bytes chunk) {
    size_t size = (size_t)self->welcome.bundle_size;
    if (!self->welcomed || size == 0 || chunk.size > size - self->bundle.size) return false;
    buffer_append(&self->bundle, chunk.data, chunk.size);
    online->status.percent = (int)(100 * (uint64_t)self->bundle.size / size);
    if (self->bundle.size == size && take_bundle(online, self)) settle_in(online, self);
    return true;
}

static void hear_whether_host_stays(Online *online, bool stays) {
    OnlineStatus *status = &online->status;
    if (status->stays && !stays && status->phase == ONLINE_CLOSING)
        online_explain(online, ENDING_AGREED, "the host has left");
    status->stays = stays && online->options.attended;
}

static bool on_sync(Online *online, Joining *self, const Sync *sync) {
    OnlineStatus *status = &online->status;
    /* It may have overtaken the WELCOME. */
    if (!self->welcomed || !contact_hear(&self->host, sync, online->rollback.frame)) return true;
    if (status->seat != NO_SEAT && sync->spans[status->seat].runs.size > 0) return false;
    hear_whether_host_stays(online, sync->stays);
    for (int seat = 0; online->booted && seat < status->seats; seat++) {
        span_apply(sync->spans[seat], &online->log, seat, NO_END);
    }
    if (online->booted) online->end = sync->last;
    if (self->has_cart) online_set_roster(online, &sync->roster);
    if (online->booted && sync->playing && status->phase == ONLINE_LOBBY)
        status->phase = ONLINE_PLAYING;
    return true;
}

static void on_host_done(Online *online, Joining *self) {
    self->host_gone = true;
    online->end = int_min(online->end, input_log_complete(&online->log));
    if (online->status.phase < ONLINE_PLAYING) give_up(online, "the host has left");
    hear_whether_host_stays(online, false);
}

static void on_bye(Online *online, Joining *self, const Bye *bye) {
    Error error;
    self->linked = false;
    switch (bye->reason) {
    case BYE_DONE: on_host_done(online, self); break;
    case BYE_MISMATCH: online_stop_for_mismatch(online, self->host.agreed, bye->frame); break;
    case BYE_FULL: give_up(online, "the game is full"); break;
    case BYE_SEAT_TAKEN: give_up(online, "the game has gone on without you"); break;
    case BYE_REMOVED: give_up(online, "the host has removed you from the game"); break;
    case BYE_LOCKED: give_up(online, "the host is letting nobody else in"); break;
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
    case MESSAGE_NAMES:
        memcpy(online->status.names, message.names, sizeof message.names);
        return true;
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
        error_set(&online->status.call, "%s", event->why ? event->why : "");
    } else if (!on_message(online, self, event->message)) {
        give_up(online, "the host sent something that makes no sense");
    }
}

/* Whether, once the round is over, it waits to see if there is another. */
static bool stays_on(const Online *online) {
    return online->status.stays && !online->leave_by;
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
    bool waiting = status->phase != ONLINE_CLOSING || stays_on(online);
    if (status->seconds_left == 0 && !self->host_gone && waiting) {
        give_up(online, "the host could not be reached again");
    }
}

/* Once the host has come as far, it has all our input, and its hash has been compared with ours. */
static bool may_go(const Online *online, const Joining *self) {
    const Sync *host = &self->host.latest;
    if (stays_on(online)) return false;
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
        sync.received = (int)self->bundle.size;
        sync.last = online->last;
        const Sync *host = &self->host.latest;
        unsigned seats = seat == NO_SEAT ? 0
                         : host->mending ? ~0u
                                         : (unsigned)host->playing << seat;
        contact_sync(&self->host, sync, &online->log, seats);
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
    static const Role GUEST = {on_event,    review,    report,    explain_end,
                               say_goodbye, send_card, free_state};
    Joining *self = memory_alloc(1, sizeof *self);
    Online *online = online_create(game, options, &GUEST, self);
    self->heard_at = online->now;
    online->status.phase = ONLINE_CALLING;
    online->status.seat = NO_SEAT;
    return online;
}
