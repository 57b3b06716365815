/* What moves an Endpoint's bytes. udp.c is one UDP socket, web_server.c takes WebSockets, and
 * web_call.c makes them. A carrier lets go of a Connection as soon as either end closes it. */
#pragma once

#include "online/net/connection.h"

typedef struct {
    EndpointEventType type;
    Connection *connection;
    Bytes bytes; /* of an envelope, until the next `take` */
    Refusal refusal;
    const char *detail;
} CarrierEvent;

typedef struct {
    /* `take` gives what `read` has found, and makes no call to the system. */
    void (*read)(Carrier *carrier);
    bool (*take)(Carrier *carrier, CarrierEvent *event);
    void (*send)(Connection *connection, Bytes bytes, Delivery delivery);
    bool (*is_congested)(const Connection *connection);
    void (*close)(Connection *connection, Refusal refusal);
    void (*flush)(Carrier *carrier);
    /* Whether a goodbye may still be on its way, so long after the last was said. */
    bool (*is_lingering)(const Carrier *carrier, int64_t waited_ms);
    void (*destroy)(Carrier *carrier);
} CarrierKind;

/* The first member of each kind's struct. */
struct Carrier {
    const CarrierKind *kind;
    Endpoint *endpoint;
    Carrier *next;
};

/* A zeroed block of `size` bytes that starts with a Carrier, which the endpoint owns. */
void *endpoint_add_carrier(Endpoint *endpoint, const CarrierKind *kind, size_t size);

Connection *carrier_add_connection(Carrier *carrier, void *handle, const char *caller);
