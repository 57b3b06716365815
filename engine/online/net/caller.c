/* One connection that is dialled, and dialled again whenever it is lost: a guest's, or that of a
 * host to its relay. Only a refusal or silence before it first gets in is final. */
#include "online/net/internal.h"

enum { FIRST_ANSWER_MS = 10000, REDIAL_MS = 500 };

typedef struct {
    Network network;
    Place place;
    Address address;
    Envelope greeting;      /* a KNOCK or an OPEN */
    Connection *connection; /* NULL between calls */
    bool inside, was_inside;
    int64_t began_at, dial_at;
    Error failure;
} Caller;

static bool is_host(const Caller *self) {
    return self->greeting.type == ENVELOPE_OPEN;
}

static bool on_closed(Caller *self, Refusal refusal, LinkEvent *event) {
    bool was_open = self->inside;
    self->connection = NULL;
    self->inside = false;
    self->dial_at = net_now_ms() + REDIAL_MS;
    bool passing = refusal == REFUSAL_SILENCE || refusal == REFUSAL_HOST_AWAY;
    if (self->was_inside || (passing && self->dial_at < self->began_at + FIRST_ANSWER_MS)) {
        *event = (LinkEvent){LINK_CLOSED, .peer = is_host(self) ? PEER_RELAY : PEER_HOST};
        return was_open;
    }
    error_set(&self->failure, "%s:%u: %s%s", self->place.name, self->place.port,
              refusal_text(refusal),
              refusal == REFUSAL_SILENCE
                  ? ". It may have stopped, or a firewall or router may be keeping UDP from it"
                  : "");
    *event = (LinkEvent){LINK_FAILED, .why = self->failure.message};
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
    if (envelope->type == ENVELOPE_CAME) event->type = LINK_OPENED;
    if (envelope->type == ENVELOPE_WENT) event->type = LINK_CLOSED;
    return event->type == LINK_MESSAGE ? envelope->type == ENVELOPE_DATA : is_host(self);
}

static bool translate(Caller *self, const EndpointEvent *raw, LinkEvent *event) {
    if (!self->connection) {
        connection_close(raw->connection, REFUSAL_SILENCE); /* someone called us between calls */
        return false;
    }
    if (raw->type == ENDPOINT_CLOSED) return on_closed(self, raw->refusal, event);
    if (raw->type == ENDPOINT_ENVELOPE) return on_envelope(self, &raw->envelope, event);
    connection_send(self->connection, &self->greeting, SEND_RELIABLY);
    return false;
}

static bool poll_event(void *user, LinkEvent *event) {
    Caller *self = user;
    if (!self->connection && net_now_ms() >= self->dial_at) {
        self->connection = endpoint_dial(self->network.endpoint, self->address);
    }
    for (EndpointEvent raw; endpoint_poll(self->network.endpoint, &raw);) {
        if (translate(self, &raw, event)) return true;
    }
    return false;
}

static void send_message(void *user, int peer, Bytes message, Delivery delivery) {
    Caller *self = user;
    Envelope envelope = {ENVELOPE_DATA, .guest = (uint16_t)peer, .message = message};
    if (self->inside) connection_send(self->connection, &envelope, delivery);
}

static void drop(void *user, int peer) {
    Caller *self = user;
    Envelope envelope = {ENVELOPE_WENT, .guest = (uint16_t)peer};
    if (self->inside) connection_send(self->connection, &envelope, SEND_RELIABLY);
}

static Caller *create(const Invite *invite, uint32_t own_ip, EnvelopeType greeting, Error *error) {
    Address address;
    if (!place_resolve(&invite->place, &address, error)) return NULL;
    /* A game within one machine opens no port to the outside. */
    if (!own_ip && address_is_loopback(address)) own_ip = address.ip;
    EndpointOptions options = {.address.ip = own_ip, .connections = 1};
    Link calls = {.poll = poll_event, .send = send_message, .drop = drop};
    Caller *self = network_create(sizeof *self, &options, calls, error);
    if (!self) return NULL;
    self->place = invite->place;
    self->address = address;
    self->greeting = (Envelope){greeting, .code = invite->code};
    self->began_at = net_now_ms();
    return self;
}

Network *network_join(const Invite *invite, Error *error) {
    Caller *self = create(invite, 0, ENVELOPE_KNOCK, error);
    return self ? &self->network : NULL;
}

Network *network_open_room(const Invite *invite, uint32_t own_ip, Error *error) {
    Code key;
    Caller *self =
        secret_fill(&key, sizeof key, error) ? create(invite, own_ip, ENVELOPE_OPEN, error) : NULL;
    if (self) self->greeting.key = key;
    return self ? &self->network : NULL;
}

Progress network_await_room(Network *network, Error *error) {
    LinkEvent event;
    if (!poll_event(network, &event)) return PROGRESS_WAITING;
    if (event.type == LINK_OPENED) return PROGRESS_DONE;
    error_set(error, "the relay at %s", event.why);
    return PROGRESS_FAILED;
}
