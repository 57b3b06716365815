/* A host that guests reach directly. Only those who knock at its room become peers. */
#include "online/net/internal.h"

enum { MAX_STRANGERS = 48 };

typedef struct {
    Connection *connection; /* NULL if the place is free */
    int peer;
} Visitor;

typedef struct {
    Network network;
    RoomName room;
    Visitor visitors[MAX_GUESTS];
    int last_peer;
} Listener;

static Visitor *visitor_at(Listener *self, int peer) {
    for (Visitor *visitor = self->visitors; visitor < self->visitors + MAX_GUESTS; visitor++) {
        if (visitor->connection && visitor->peer == peer) return visitor;
    }
    return NULL;
}

static Refusal let_in(Listener *self, Connection *connection, const Envelope *envelope) {
    if (envelope->type != ENVELOPE_KNOCK) return REFUSAL_MALFORMED;
    if (!secrets_equal(&envelope->room, &self->room, sizeof self->room)) return REFUSAL_WRONG_CODE;
    for (Visitor *visitor = self->visitors; visitor < self->visitors + MAX_GUESTS; visitor++) {
        if (visitor->connection) continue;
        *visitor = (Visitor){connection, ++self->last_peer};
        connection->owner = visitor;
        connection_send(connection, &(Envelope){.type = ENVELOPE_ENTER});
        return REFUSAL_NONE;
    }
    return REFUSAL_ROOM_FULL;
}

/* False if it is of no interest. */
static bool translate(Listener *self, const EndpointEvent *raw, LinkEvent *event) {
    Connection *connection = raw->connection;
    Visitor *visitor = connection->owner;
    if (!visitor) {
        if (raw->type != ENDPOINT_ENVELOPE) return false;
        Refusal refusal = let_in(self, connection, &raw->envelope);
        if (refusal != REFUSAL_NONE) connection_close(connection, refusal);
        *event = (LinkEvent){LINK_OPENED, .peer = self->last_peer};
        return refusal == REFUSAL_NONE;
    }
    if (raw->type == ENDPOINT_ENVELOPE && raw->envelope.type == ENVELOPE_DATA) {
        *event = (LinkEvent){LINK_MESSAGE, visitor->peer, .message = raw->envelope.message};
        return true;
    }
    connection_close(connection, REFUSAL_MALFORMED);
    visitor->connection = NULL;
    *event = (LinkEvent){LINK_CLOSED, .peer = visitor->peer};
    return true;
}

static bool poll_event(void *user, LinkEvent *event) {
    Listener *self = user;
    for (EndpointEvent raw; endpoint_poll(self->network.endpoint, &raw);) {
        if (translate(self, &raw, event)) return true;
    }
    return false;
}

static void send_message(void *user, int peer, Bytes message, Delivery delivery) {
    const Visitor *visitor = visitor_at(user, peer);
    if (!visitor) return;
    connection_send(visitor->connection, &(Envelope){ENVELOPE_DATA, .delivery = delivery, message});
}

static void drop(void *user, int peer) {
    Visitor *visitor = visitor_at(user, peer);
    if (!visitor) return;
    connection_close(visitor->connection, REFUSAL_NONE);
    visitor->connection = NULL;
}

Network *network_listen(ServerOptions options, const Code *code, Served *served, Error *error) {
    options.limits =
        (EndpointLimits){MAX_GUESTS + MAX_STRANGERS, 2 * MAX_GUESTS, REFUSAL_ROOM_FULL};
    Endpoint *endpoint = server_open(&options, served, error);
    if (!endpoint) return NULL;
    Link calls = {.poll = poll_event, .send = send_message, .drop = drop};
    Listener *self = network_create(sizeof *self, endpoint, calls, code, true);
    self->room = room_name_of(code);
    return &self->network;
}
