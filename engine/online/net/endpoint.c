#include "online/net/endpoint.h"

#include "base/memory.h"
#include "online/net/carrier.h"

#include <stdlib.h>

enum {
    SWEEP_MS = 100,
    ALIVE_MS = 1200, /* a little longer than a game at rest is quiet for */
    SILENCE_MS = 5000,
    STRANGER_MS = 10000, /* for a connection to gain an owner */
    MAX_LINGER_MS = 3000,
};

struct Endpoint {
    EndpointLimits limits;
    Carrier *carriers;
    Carrier *draining; /* the one whose events are being given; NULL between rounds */
    Connection **connections;
    int count;
    Buffer outgoing;
    int64_t now, swept_at, hung_up_at;
    int unswept; /* connections that this sweep has yet to look at */
};

int64_t net_now_ms(void) {
    return (int64_t)(os_now() / NS_PER_MS);
}

Endpoint *endpoint_create(EndpointLimits limits) {
    Endpoint endpoint = {limits, .now = net_now_ms(), .swept_at = net_now_ms()};
    return memory_copy(&endpoint, sizeof endpoint);
}

void *endpoint_add_carrier(Endpoint *endpoint, const CarrierKind *kind, size_t size) {
    Carrier *carrier = memory_alloc(1, size);
    *carrier = (Carrier){kind, endpoint, endpoint->carriers};
    return endpoint->carriers = carrier;
}

Connection *carrier_add_connection(Carrier *carrier, void *handle, const char *caller) {
    Endpoint *endpoint = carrier->endpoint;
    int64_t now = net_now_ms();
    Connection *connection = memory_alloc(1, sizeof *connection);
    *connection = (Connection){.carrier = carrier, handle, true, now, now, now};
    snprintf(connection->caller, sizeof connection->caller, "%s", caller);
    endpoint->connections =
        memory_resize(endpoint->connections, (size_t)endpoint->count + 1, sizeof(Connection *));
    return endpoint->connections[endpoint->count++] = connection;
}

int endpoint_count(const Endpoint *endpoint) {
    return endpoint->count;
}

bool endpoint_hang_up(Endpoint *endpoint, Refusal refusal) {
    if (!endpoint->hung_up_at) endpoint->hung_up_at = net_now_ms();
    for (EndpointEvent ignored; endpoint_poll(endpoint, &ignored);) continue;
    for (int i = 0; i < endpoint->count; i++) connection_close(endpoint->connections[i], refusal);
    endpoint_flush(endpoint);
    int64_t waited = net_now_ms() - endpoint->hung_up_at;
    for (const Carrier *carrier = endpoint->carriers; carrier; carrier = carrier->next) {
        if (carrier->kind->is_lingering(carrier, waited)) return waited >= MAX_LINGER_MS;
    }
    return true;
}

void endpoint_destroy(Endpoint *endpoint) {
    if (!endpoint) return;
    for (Carrier *carrier; (carrier = endpoint->carriers);) {
        endpoint->carriers = carrier->next;
        carrier->kind->destroy(carrier);
        free(carrier);
    }
    for (int i = 0; i < endpoint->count; i++) free(endpoint->connections[i]);
    free(endpoint->connections);
    buffer_free(&endpoint->outgoing);
    free(endpoint);
}

void connection_send(Connection *connection, const Envelope *envelope) {
    if (!connection->open) return;
    Endpoint *endpoint = connection->carrier->endpoint;
    buffer_truncate(&endpoint->outgoing, 0);
    envelope_encode(envelope, &endpoint->outgoing);
    connection->carrier->kind->send(connection, buffer_bytes(&endpoint->outgoing),
                                    envelope_delivery(envelope));
    connection->sent_at = endpoint->now;
}

/* Whether more is waiting to be delivered than any honest peer leaves. */
static bool is_congested(const Connection *connection) {
    return connection->open && connection->carrier->kind->is_congested(connection);
}

void connection_close(Connection *connection, Refusal refusal) {
    if (connection->open) connection->carrier->kind->close(connection, refusal);
    connection->open = false;
}

static bool closed(Connection *connection, Refusal refusal, EndpointEvent *event) {
    *event = (EndpointEvent){ENDPOINT_CLOSED, connection, .refusal = refusal};
    connection_close(connection, refusal);
    return true;
}

static void begin_round(Endpoint *endpoint) {
    endpoint->now = net_now_ms();
    int64_t since = endpoint->now - endpoint->swept_at;
    if (since >= SWEEP_MS) {
        endpoint->swept_at = endpoint->now;
        endpoint->unswept = endpoint->count;
    }
    /* If we were too busy to listen, or asleep, the silence was not theirs. */
    for (int i = 0; since > SILENCE_MS / 2 && i < endpoint->count; i++) {
        endpoint->connections[i]->heard_at = endpoint->connections[i]->opened_at = endpoint->now;
    }
    for (Carrier *carrier = endpoint->carriers; carrier; carrier = carrier->next) {
        carrier->kind->read(carrier);
    }
    endpoint->draining = endpoint->carriers;
}

/* Goes round the connections, pausing at each that it closes. */
static bool sweep(Endpoint *endpoint, EndpointEvent *event) {
    while (endpoint->unswept > 0) {
        Connection **place = &endpoint->connections[--endpoint->unswept], *connection = *place;
        if (!connection->open) {
            *place = endpoint->connections[--endpoint->count];
            free(connection);
        } else if (endpoint->now - connection->heard_at > SILENCE_MS ||
                   (!connection->owner && endpoint->now - connection->opened_at > STRANGER_MS)) {
            return closed(connection, REFUSAL_SILENCE, event);
        } else if (is_congested(connection)) {
            return closed(connection, REFUSAL_TOO_SLOW, event);
        } else if (endpoint->now - connection->sent_at >= ALIVE_MS) {
            connection_send(connection, &(Envelope){.type = ENVELOPE_ALIVE});
        }
    }
    return false;
}

static Refusal judge_caller(const Endpoint *endpoint, const char *caller) {
    const EndpointLimits *limits = &endpoint->limits;
    int all = 0, alike = 0;
    for (int i = 0; i < endpoint->count; i++) {
        const Connection *other = endpoint->connections[i];
        all += other->open;
        alike += limits->per_address && other->open && strcmp(other->caller, caller) == 0;
    }
    if (alike > limits->per_address) return REFUSAL_CROWDED;
    return all > limits->connections ? limits->when_full : REFUSAL_NONE;
}

/* False if it is of no interest. */
static bool translate(Endpoint *endpoint, const CarrierEvent *raw, EndpointEvent *event) {
    Connection *connection = raw->connection;
    connection->heard_at = endpoint->now;
    if (raw->type == ENDPOINT_CLOSED) {
        connection->open = false;
        *event = (EndpointEvent){raw->type, connection, .refusal = raw->refusal, raw->detail};
        return true;
    }
    *event = (EndpointEvent){raw->type, connection};
    Refusal refusal = REFUSAL_NONE;
    if (raw->type == ENDPOINT_ENVELOPE) {
        refusal = envelope_decode(raw->bytes, &event->envelope);
    } else if (connection->caller[0]) {
        refusal = judge_caller(endpoint, connection->caller);
    }
    if (refusal != REFUSAL_NONE) return closed(connection, refusal, event);
    if (raw->type == ENDPOINT_OPENED) return true;
    if (event->envelope.type == ENVELOPE_CLOSE)
        return closed(connection, event->envelope.refusal, event);
    return event->envelope.type != ENVELOPE_ALIVE;
}

bool endpoint_poll(Endpoint *endpoint, EndpointEvent *event) {
    if (!endpoint->draining && endpoint->unswept == 0) begin_round(endpoint);
    for (Carrier *carrier; (carrier = endpoint->draining); endpoint->draining = carrier->next) {
        for (CarrierEvent raw; carrier->kind->take(carrier, &raw);) {
            if (translate(endpoint, &raw, event)) return true;
        }
    }
    return sweep(endpoint, event);
}

void endpoint_flush(Endpoint *endpoint) {
    for (Carrier *carrier = endpoint->carriers; carrier; carrier = carrier->next) {
        carrier->kind->flush(carrier);
    }
}
