/* One UDP socket, and connections over it that carry Envelopes: the only place with ENet. It keeps
 * quiet connections alive, and closes those that fall silent or send what cannot be read. */
#pragma once

#include "online/net/envelope.h"

enum { MAX_CONNECTIONS = 4095 /* ENet's limit */ };

typedef struct Endpoint Endpoint;

typedef struct {
    Address address;
    int unacknowledged; /* reliable packets */

    /* For the endpoint's user. While it is NULL, a connection is closed after a few seconds. */
    void *owner;

    Endpoint *endpoint;
    bool open;
    int64_t opened_at, heard_at, sent_at;
} Connection;

typedef enum { ENDPOINT_OPENED, ENDPOINT_ENVELOPE, ENDPOINT_CLOSED } EndpointEventType;

/* Lasts until the next poll, as does a connection that has closed. */
typedef struct {
    EndpointEventType type;
    Connection *connection;
    Envelope envelope;
    Delivery delivery;
    Refusal refusal; /* why it closed */
} EndpointEvent;

typedef struct {
    Address address; /* to bind; port 0 takes a free one */
    int connections;
    int per_address; /* connections; 0 for no limit */
} EndpointOptions;

Endpoint *endpoint_create(const EndpointOptions *options, Error *error);

/* Closes every connection. Call it until it is true, so that what was sent reliably arrives. */
bool endpoint_hang_up(Endpoint *endpoint, Refusal refusal);
void endpoint_destroy(Endpoint *endpoint);

Address endpoint_address(const Endpoint *endpoint);
int endpoint_socket(const Endpoint *endpoint);

/* For an endpoint of one connection: starts it afresh. It opens or closes within a few seconds. */
Connection *endpoint_dial(Endpoint *endpoint, Address address);

bool endpoint_poll(Endpoint *endpoint, EndpointEvent *event);
void endpoint_flush(Endpoint *endpoint);

/* Returns sooner if a packet or a signal comes. */
void endpoint_wait(Endpoint *endpoint, int ms);

void connection_send(Connection *connection, const Envelope *envelope, Delivery delivery);

/* After what was sent reliably. No event follows. */
void connection_close(Connection *connection, Refusal refusal);

/* The steady clock. */
int64_t net_now_ms(void);
