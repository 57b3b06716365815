#include "online/net/endpoint.h"

#include "base/memory.h"
#include "os/os.h"

#include <enet/enet.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    SWEEP_MS = 100,
    ALIVE_MS = 250,
    SILENCE_MS = 4000,
    STRANGER_MS = 10000, /* for a connection to gain an owner */
    MIN_LINGER_MS = 100,
    MAX_LINGER_MS = 3000,
    LINGER_ROUND_TRIPS = 16,

    /* ENet backs off so quickly that its own timeouts are reached by mere bad luck. They are left
     * to connections that are being closed, or that never opened. */
    ENET_PATIENCE_MS = 20000,

    /* Up to here an oversized packet is refused by name. ENet ignores a larger one. */
    MAX_PACKET_BYTES = 8 * 1024,
    MAX_WAITING_BYTES = 512 * 1024, /* for each connection, received out of order */
    SOCKET_BUFFER_BYTES = 4 * 1024 * 1024,
    MAX_POLL_ERRORS = 256,
};

struct Endpoint {
    ENetHost *host;
    Connection *connections; /* one for each of ENet's peers */
    ENetPacket *packet;      /* that the last event borrows */
    Buffer outgoing;
    int64_t swept_at, hung_up_at;
    size_t sweeping; /* the next connection to look at */
};

int64_t net_now_ms(void) {
    return (int64_t)(os_now() / NS_PER_MS);
}

static ENetPeer *peer_of(const Connection *connection) {
    return &connection->endpoint->host->peers[connection - connection->endpoint->connections];
}

Endpoint *endpoint_create(const EndpointOptions *options, Error *error) {
    ENetAddress address = {options->address.ip, options->address.port};
    ENetHost *host = enet_initialize() == 0
                         ? enet_host_create(&address, (size_t)options->connections, 1, 0, 0)
                         : NULL;
    if (!host) {
        os_take_socket_error();
        error_set(error, "cannot listen on %s:%u: %s", address_place(options->address).name,
                  address.port, strerror(errno));
        return NULL;
    }
    host->maximumPacketSize = MAX_PACKET_BYTES;
    host->maximumWaitingData = MAX_WAITING_BYTES;
    if (options->per_address) host->duplicatePeers = (size_t)options->per_address;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);

    Endpoint *endpoint = memory_alloc(1, sizeof *endpoint);
    endpoint->host = host;
    endpoint->connections = memory_alloc(host->peerCount, sizeof(Connection));
    endpoint->swept_at = net_now_ms();
    return endpoint;
}

/* The other end may have gone without its last acknowledgement, so the wait is for only so many
 * tries. */
static bool is_lingering(const Endpoint *endpoint, int64_t waited) {
    const ENetHost *host = endpoint->host;
    for (const ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        bool closing = peer->state == ENET_PEER_STATE_DISCONNECT_LATER ||
                       peer->state == ENET_PEER_STATE_DISCONNECTING;
        int64_t patience = MIN_LINGER_MS + LINGER_ROUND_TRIPS * (int64_t)peer->roundTripTime;
        if (closing && waited < patience) return waited < MAX_LINGER_MS;
    }
    return false;
}

bool endpoint_hang_up(Endpoint *endpoint, Refusal refusal) {
    if (!endpoint->hung_up_at) endpoint->hung_up_at = net_now_ms();
    for (size_t i = 0; i < endpoint->host->peerCount; i++) {
        connection_close(&endpoint->connections[i], refusal);
    }
    ENetEvent event;
    for (int i = 0; i < MAX_POLL_ERRORS && enet_host_service(endpoint->host, &event, 0) > 0; i++) {
        enet_packet_destroy(event.packet);
    }
    return !is_lingering(endpoint, net_now_ms() - endpoint->hung_up_at);
}

void endpoint_destroy(Endpoint *endpoint) {
    if (!endpoint) return;
    enet_host_flush(endpoint->host);
    enet_packet_destroy(endpoint->packet);
    enet_host_destroy(endpoint->host);
    enet_deinitialize();
    buffer_free(&endpoint->outgoing);
    free(endpoint->connections);
    free(endpoint);
}

Address endpoint_address(const Endpoint *endpoint) {
    return (Address){endpoint->host->address.host, endpoint->host->address.port};
}

int endpoint_socket(const Endpoint *endpoint) {
    return (int)endpoint->host->socket;
}

static Connection *begin(Endpoint *endpoint, ENetPeer *peer) {
    Connection *connection = &endpoint->connections[peer - endpoint->host->peers];
    int64_t now = net_now_ms();
    *connection = (Connection){.address = {peer->address.host, peer->address.port},
                               .endpoint = endpoint,
                               .open = true,
                               .opened_at = now,
                               .heard_at = now,
                               .sent_at = now};
    enet_peer_timeout(peer, 0, ENET_PATIENCE_MS, ENET_PATIENCE_MS);
    return connection;
}

Connection *endpoint_dial(Endpoint *endpoint, Address address) {
    enet_peer_reset(endpoint->host->peers);
    return begin(endpoint,
                 enet_host_connect(endpoint->host, &(ENetAddress){address.ip, address.port}, 1, 0));
}

static void on_acknowledged(ENetPacket *packet) {
    ((Connection *)packet->userData)->unacknowledged--;
}

void connection_send(Connection *connection, const Envelope *envelope, Delivery delivery) {
    if (!connection->open) return;
    Buffer *bytes = &connection->endpoint->outgoing;
    buffer_truncate(bytes, 0);
    envelope_encode(envelope, bytes);
    ENetPacket *packet = enet_packet_create(
        bytes->data, bytes->size,
        delivery == SEND_RELIABLY ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet) return;
    if (delivery == SEND_RELIABLY) {
        packet->userData = connection;
        packet->freeCallback = on_acknowledged;
        connection->unacknowledged++;
    }
    if (enet_peer_send(peer_of(connection), 0, packet) != 0) enet_packet_destroy(packet);
    connection->sent_at = net_now_ms();
}

void connection_close(Connection *connection, Refusal refusal) {
    if (!connection->open) return;
    connection->open = false;
    if (refusal == REFUSAL_SILENCE) {
        enet_peer_disconnect_now(peer_of(connection), refusal);
    } else {
        enet_peer_disconnect_later(peer_of(connection), refusal);
    }
}

static bool closed(Connection *connection, Refusal refusal, EndpointEvent *event) {
    *event = (EndpointEvent){ENDPOINT_CLOSED, connection, .refusal = refusal};
    connection_close(connection, refusal);
    return true;
}

/* Goes round the connections ten times a second, pausing at each that it closes. */
static bool sweep(Endpoint *endpoint, EndpointEvent *event) {
    int64_t now = net_now_ms(), since = now - endpoint->swept_at;
    if (since >= SWEEP_MS) {
        endpoint->swept_at = now;
        endpoint->sweeping = 0;
    }
    while (endpoint->sweeping < endpoint->host->peerCount) {
        Connection *connection = &endpoint->connections[endpoint->sweeping++];
        if (!connection->open) continue;
        /* If we were too busy to listen, the silence was not theirs. */
        if (since > SILENCE_MS / 2) connection->heard_at = connection->opened_at = now;
        if (now - connection->heard_at > SILENCE_MS ||
            (!connection->owner && now - connection->opened_at > STRANGER_MS)) {
            return closed(connection, REFUSAL_SILENCE, event);
        }
        if (now - connection->sent_at >= ALIVE_MS) {
            connection_send(connection, &(Envelope){.type = ENVELOPE_ALIVE}, SEND_ONCE);
        }
    }
    return false;
}

/* False if it is of no interest. */
static bool translate(Endpoint *endpoint, const ENetEvent *raw, EndpointEvent *event) {
    Connection *connection = &endpoint->connections[raw->peer - endpoint->host->peers];
    if (raw->type == ENET_EVENT_TYPE_CONNECT) {
        *event = (EndpointEvent){ENDPOINT_OPENED, .connection = begin(endpoint, raw->peer)};
        /* ENet would drop input when the delay varies, which is when it is most needed. */
        enet_peer_throttle_configure(raw->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
        return true;
    }
    if (!connection->open) return false;
    if (raw->type == ENET_EVENT_TYPE_DISCONNECT) {
        connection->open = false;
        return closed(connection, raw->data < REFUSAL_COUNT ? raw->data : REFUSAL_NONE, event);
    }
    connection->heard_at = net_now_ms();
    bool reliable = raw->packet->flags & ENET_PACKET_FLAG_RELIABLE;
    *event = (EndpointEvent){ENDPOINT_ENVELOPE, connection,
                             .delivery = reliable ? SEND_RELIABLY : SEND_ONCE};
    Bytes bytes = {raw->packet->data, raw->packet->dataLength};
    Refusal refusal = envelope_decode(bytes, &event->envelope);
    if (refusal != REFUSAL_NONE) return closed(connection, refusal, event);
    return event->envelope.type != ENVELOPE_ALIVE;
}

bool endpoint_poll(Endpoint *endpoint, EndpointEvent *event) {
    for (int errors = 0; errors < MAX_POLL_ERRORS;) {
        enet_packet_destroy(endpoint->packet);
        endpoint->packet = NULL;
        if (sweep(endpoint, event)) return true;
        ENetEvent raw;
        int status = enet_host_service(endpoint->host, &raw, 0);
        if (status == 0) return false;
        /* An error is a network that is down, or one datagram too large for ENet. Good ones may
         * be waiting behind that. */
        errors += status < 0;
        if (status < 0) continue;
        endpoint->packet = raw.packet;
        if (translate(endpoint, &raw, event)) return true;
    }
    return false;
}

void endpoint_flush(Endpoint *endpoint) {
    enet_host_flush(endpoint->host);
}

void endpoint_wait(Endpoint *endpoint, int ms) {
    os_wait_for_socket(endpoint_socket(endpoint), ms);
}
