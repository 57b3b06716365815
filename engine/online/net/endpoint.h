/* A set of connections that carry Envelopes, over UDP and WebSockets alike. It keeps quiet ones
 * alive, and closes those that fall silent, send what cannot be read, or pass a limit. */
#pragma once

#include "online/net/connection.h"

/* Lasts until the next poll, as does a connection that has closed. */
typedef struct {
    EndpointEventType type;
    Connection *connection;
    Envelope envelope;
    Refusal refusal;    /* why it closed */
    const char *detail; /* and what the system said of that, or NULL */
} EndpointEvent;

typedef struct {
    int connections; /* that others make; past this they get `when_full` */
    int per_address; /* 0 for no limit */
    Refusal when_full;
} EndpointLimits;

/* It has no carriers yet: see carrier.h. */
Endpoint *endpoint_create(EndpointLimits limits);

/* Closes every connection. Call it until it is true, so that what was sent reliably arrives. */
bool endpoint_hang_up(Endpoint *endpoint, Refusal refusal);
void endpoint_destroy(Endpoint *endpoint);

/* Reads the sockets once, gives what came an event at a time, and then is false once. */
bool endpoint_poll(Endpoint *endpoint, EndpointEvent *event);
void endpoint_flush(Endpoint *endpoint);

int endpoint_count(const Endpoint *endpoint);

void connection_send(Connection *connection, const Envelope *envelope);

/* After what was sent reliably. No event follows. */
void connection_close(Connection *connection, Refusal refusal);
