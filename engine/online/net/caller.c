/* One connection that is dialled, and dialled again whenever it is lost: a guest's, or that of a
 * host to its relay. Only a refusal or silence before it first gets in is final.
 *
 * UDP is tried first where it may work, since a lost datagram holds up nothing else. If that has no
 * answer at once a WebSocket is tried too, and the first to open is used. */
#include "online/net/internal.h"
#include "online/net/udp.h"
#include "online/net/web_call.h"

enum {
    REDIAL_MS = 500,
    HEAD_START_MS = 400, /* that UDP has */

    /* How long the first call goes on being made. A WebSocket's failure is quick and clear. */
    UDP_PATIENCE_MS = 10000,
    WEB_PATIENCE_MS = 2000,
    AWAY_PATIENCE_MS = 300000, /* a host on a phone leaves its page to pass on the link */

    RELIST_MS = 500,
};

typedef struct {
    Network network;
    Place place;
    uint32_t own_ip;
    Envelope greeting;           /* a KNOCK, an OPEN or a LIST */
    Carrier *udp, *web;          /* the first may be NULL */
    Connection *by_udp, *by_web; /* NULL unless it is being dialled, or is the one in use */
    Connection *connection;      /* that one */
    bool inside, was_inside;
    int64_t began_at, dial_at, web_at; /* the last two are 0 when none is due */
    int64_t greeted_at;
    Error detail, failure;
} Caller;

static bool is_host(const Caller *self) {
    return self->greeting.type != ENVELOPE_KNOCK;
}

static void dial(Caller *self) {
    int64_t now = net_now_ms();
    if (self->dial_at && now >= self->dial_at) {
        self->dial_at = 0;
        if (self->udp) self->by_udp = udp_dial(self->udp);
        self->web_at = now + (self->udp ? HEAD_START_MS : 0);
    }
    if (self->web_at && now >= self->web_at) {
        self->web_at = 0;
        self->by_web = web_call_dial(self->web);
    }
}

static void greet(Caller *self) {
    connection_send(self->connection, &self->greeting);
    self->greeted_at = net_now_ms();
}

static void on_opened(Caller *self, Connection *connection) {
    Connection **other = connection == self->by_udp ? &self->by_web : &self->by_udp;
    if (*other) connection_close(*other, REFUSAL_SILENCE);
    *other = NULL;
    self->web_at = 0;
    self->connection = connection;
    greet(self);
}

static void begin_again(Caller *self) {
    self->connection = self->by_udp = self->by_web = NULL;
    self->inside = false;
    self->web_at = 0;
    self->dial_at = net_now_ms() + REDIAL_MS;
}

static void explain(Caller *self, Refusal refusal) {
    Buffer text = {0};
    place_format(&self->place, &text);
    bool silent = refusal == REFUSAL_SILENCE, known = silent && self->detail.message[0];
    buffer_format(&text, ": %s", known ? self->detail.message : refusal_text(refusal));
    if (silent && !known)
        buffer_format(&text, ". It may have stopped, or a firewall or router may be in the way");
    error_set(&self->failure, "%s", buffer_text(&text));
    buffer_free(&text);
}

static bool on_closed(Caller *self, const EndpointEvent *raw, LinkEvent *event) {
    if (raw->detail && !self->udp && !self->detail.message[0]) {
        char line[LISTED_BYTES * 2 + 1];
        utf8_to_line(bytes_of(raw->detail), LISTED_CHARACTERS * 2, line);
        error_set(&self->detail, "%s", line);
    }
    *(raw->connection == self->by_udp ? &self->by_udp : &self->by_web) = NULL;
    if (!self->connection && (self->by_udp || self->by_web)) return false;
    begin_again(self);
    int64_t patience = raw->refusal == REFUSAL_HOST_AWAY ? AWAY_PATIENCE_MS
                       : raw->refusal != REFUSAL_SILENCE ? 0
                       : self->udp                       ? UDP_PATIENCE_MS
                                                         : WEB_PATIENCE_MS;
    explain(self, raw->refusal);
    bool goes_on = self->was_inside || self->dial_at < self->began_at + patience;
    *event = (LinkEvent){goes_on ? LINK_CLOSED : LINK_FAILED,
                         is_host(self) ? PEER_RELAY : PEER_HOST, .why = self->failure.message};
    return true;
}

static bool on_envelope(Caller *self, const Envelope *envelope, LinkEvent *event) {
    if (!self->inside) {
        if (envelope->type != ENVELOPE_ENTER) return false; /* it has overtaken that */
        self->inside = self->was_inside = true;
        self->connection->owner = self;
        *event = (LinkEvent){LINK_OPENED, .peer = is_host(self) ? PEER_RELAY : PEER_HOST};
        return true;
    }
    *event = (LinkEvent){LINK_MESSAGE, is_host(self) ? envelope->guest : PEER_HOST,
                         .message = envelope->message};
    if (envelope->type == ENVELOPE_DATA) return true;
    event->type = envelope->type == ENVELOPE_CAME ? LINK_OPENED : LINK_CLOSED;
    return is_host(self) && (envelope->type == ENVELOPE_CAME || envelope->type == ENVELOPE_WENT);
}

static bool poll_event(void *user, LinkEvent *event) {
    Caller *self = user;
    dial(self);
    for (EndpointEvent raw; endpoint_poll(self->network.endpoint, &raw);) {
        if (raw.type == ENDPOINT_OPENED) on_opened(self, raw.connection);
        if (raw.type == ENDPOINT_CLOSED && on_closed(self, &raw, event)) return true;
        if (raw.type == ENDPOINT_ENVELOPE && on_envelope(self, &raw.envelope, event)) return true;
    }
    return false;
}

static void send_message(void *user, int peer, Bytes message, Delivery delivery) {
    Caller *self = user;
    Envelope envelope = {ENVELOPE_DATA, .guest = (uint16_t)peer, delivery, message};
    if (self->inside) connection_send(self->connection, &envelope);
}

static void drop(void *user, int peer) {
    Caller *self = user;
    if (!self->inside) return;
    if (is_host(self)) {
        connection_send(self->connection, &(Envelope){ENVELOPE_WENT, .guest = (uint16_t)peer});
    } else {
        connection_close(self->connection, REFUSAL_NONE);
        begin_again(self);
    }
}

static Caller *create(const Invite *invite, uint32_t own_ip, Envelope greeting) {
    Endpoint *endpoint = endpoint_create((EndpointLimits){0});
    Link calls = {.poll = poll_event, .send = send_message, .drop = drop};
    Caller *self = network_create(sizeof *self, endpoint, calls, &invite->code,
                                  greeting.type != ENVELOPE_KNOCK);
    self->place = invite->place;
    self->own_ip = own_ip;
    self->greeting = greeting;
    self->greeting.room = room_name_of(&invite->code);
    Buffer path = {0};
    buffer_format(&path, greeting.type == ENVELOPE_LIST ? LIST_PATH : ROOM_PATH);
    for (int i = 0; greeting.type != ENVELOPE_LIST && i < ROOM_NAME_BYTES; i++) {
        buffer_format(&path, "%02x", self->greeting.room.bytes[i]);
    }
    self->web = web_call_aim(endpoint, &self->place, buffer_text(&path));
    buffer_free(&path);
    if (self->place.reach == REACH_EITHER && !place_is_ipv6(&self->place))
        self->udp = udp_aim(endpoint, &self->place, own_ip, &self->detail);
    self->began_at = net_now_ms();
    self->dial_at = 1; /* long past */
    return self;
}

Network *network_join(const Invite *invite) {
    return &create(invite, 0, (Envelope){ENVELOPE_KNOCK})->network;
}

Network *network_open_room(const Invite *invite, const Code *key, uint32_t own_ip) {
    return &create(invite, own_ip, (Envelope){ENVELOPE_OPEN, .key = *key})->network;
}

Progress network_await_room(Network *network, Error *error) {
    for (LinkEvent event; poll_event(network, &event);) {
        if (event.type == LINK_OPENED) return PROGRESS_DONE;
        if (event.type != LINK_FAILED) continue;
        error_set(error, "the relay at %s", event.why);
        return PROGRESS_FAILED;
    }
    endpoint_flush(network->endpoint);
    return PROGRESS_WAITING;
}

void network_list_room(Network *network, const Listing *listing) {
    const Caller *room = (Caller *)network;
    if (!listing) {
        if (network->lister && !network_hang_up(network->lister)) return;
        network_destroy(network->lister);
        network->lister = NULL;
        return;
    }
    if (!network->lister) {
        Envelope greeting = {ENVELOPE_LIST, .listing = *listing};
        Caller *made = create(&(Invite){room->place, listing->code}, room->own_ip, greeting);
        made->was_inside = true; /* so that it never gives up */
        network->lister = &made->network;
    }
    Caller *self = (Caller *)network->lister;
    for (LinkEvent ignored; poll_event(self, &ignored);) continue;
    if (memcmp(listing, &self->greeting.listing, sizeof *listing) != 0 &&
        net_now_ms() - self->greeted_at >= RELIST_MS) {
        self->greeting.listing = *listing;
        if (self->connection) greet(self);
    }
    endpoint_flush(self->network.endpoint);
}
