#include "online/net/udp.h"

#include "online/net/carrier.h"

#include <enet/enet.h>
#include <errno.h>

enum {
    MAX_PEERS = 4095,   /* ENet's limit */
    SPARE_PEERS = 64,   /* on which to tell callers that there is no room */
    READ_AT_ONCE = 256, /* datagrams, in one call to ENet */
    MAX_READS = 32,
    MIN_LINGER_MS = 100,
    LINGER_ROUND_TRIPS = 16,

    /* ENet backs off so quickly that its own timeouts are reached by mere bad luck. They are left
     * to connections that are being closed, or that never opened. Nor are its pings needed. */
    ENET_PATIENCE_MS = 20000,

    /* Up to here an oversized packet is refused by name. ENet ignores a larger one. */
    MAX_PACKET_BYTES = 8 * 1024,
    MAX_WAITING_BYTES = 512 * 1024, /* for each connection, received out of order */
    SOCKET_BUFFER_BYTES = 4 * 1024 * 1024,

    /* A host sends at most 64 pieces of a cart to a guest before it hears back. */
    MAX_UNACKNOWLEDGED = 1024,
};

typedef struct {
    Carrier carrier;
    ENetHost *host;
    ENetPacket *packet;            /* that the last event borrows */
    ENetEvent first;               /* of the last read, until it is taken */
    ENetAddress aim;               /* its port is 0 if this one takes calls */
    int unacknowledged[MAX_PEERS]; /* reliable packets, for each peer */
} Udp;

/* ENet opens a connection at once only if it has an event to tell that in. Otherwise it drops the
 * greeting that follows in the same read, and the caller waits half a second to send it again. */
static void read_socket(Carrier *carrier) {
    Udp *self = (Udp *)carrier;
    for (int i = 0; i < MAX_READS; i++) {
        enet_uint32 before = self->host->totalReceivedPackets;
        ENetEvent *event = self->first.type == ENET_EVENT_TYPE_NONE ? &self->first : NULL;
        /* An error is a network that is down, or one datagram too large for ENet. Good ones may be
         * waiting behind that, or behind a connection. */
        bool cut_short = enet_host_service(self->host, event, 0) < 0 ||
                         (event && event->type == ENET_EVENT_TYPE_CONNECT);
        if (!cut_short && self->host->totalReceivedPackets - before < READ_AT_ONCE) return;
    }
}

static Connection *begin(Udp *self, ENetPeer *peer, const char *caller) {
    enet_peer_timeout(peer, 0, ENET_PATIENCE_MS, ENET_PATIENCE_MS);
    enet_peer_ping_interval(peer, ENET_PATIENCE_MS);
    return peer->data = carrier_add_connection(&self->carrier, peer, caller);
}

static void on_connect(Udp *self, ENetPeer *peer) {
    if (!peer->data && self->aim.port) {
        enet_peer_disconnect_now(peer, REFUSAL_SILENCE); /* someone called us between calls */
        return;
    }
    if (!peer->data) begin(self, peer, address_place((Address){peer->address.host}).name);
    /* ENet would drop input when the delay varies, which is when it is most needed. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
}

static bool take(Carrier *carrier, CarrierEvent *event) {
    Udp *self = (Udp *)carrier;
    for (;;) {
        ENetEvent raw = self->first;
        self->first = (ENetEvent){0};
        enet_packet_destroy(self->packet);
        self->packet = NULL;
        if (raw.type == ENET_EVENT_TYPE_NONE && enet_host_check_events(self->host, &raw) <= 0)
            return false;
        self->packet = raw.packet;
        if (raw.type == ENET_EVENT_TYPE_CONNECT) on_connect(self, raw.peer);
        if (!raw.peer->data) continue;
        *event = (CarrierEvent){ENDPOINT_OPENED, raw.peer->data};
        if (raw.type == ENET_EVENT_TYPE_RECEIVE) {
            event->type = ENDPOINT_ENVELOPE;
            event->bytes = (Bytes){raw.packet->data, raw.packet->dataLength};
        } else if (raw.type == ENET_EVENT_TYPE_DISCONNECT) {
            event->type = ENDPOINT_CLOSED;
            event->refusal = raw.data < REFUSAL_COUNT ? raw.data : REFUSAL_NONE;
            raw.peer->data = NULL;
        }
        return true;
    }
}

static int *unacknowledged(const Connection *connection) {
    Udp *self = (Udp *)connection->carrier;
    return &self->unacknowledged[(ENetPeer *)connection->handle - self->host->peers];
}

static void on_acknowledged(ENetPacket *packet) {
    --*(int *)packet->userData;
}

static void send_bytes(Connection *connection, Bytes bytes, Delivery delivery) {
    ENetPacket *packet = enet_packet_create(
        bytes.data, bytes.size,
        delivery == SEND_RELIABLY ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet) return;
    if (delivery == SEND_RELIABLY) {
        packet->userData = unacknowledged(connection);
        packet->freeCallback = on_acknowledged;
        ++*unacknowledged(connection);
    }
    if (enet_peer_send(connection->handle, 0, packet) != 0) enet_packet_destroy(packet);
}

static bool is_congested(const Connection *connection) {
    return *unacknowledged(connection) > MAX_UNACKNOWLEDGED;
}

static void close_peer(Connection *connection, Refusal refusal) {
    ENetPeer *peer = connection->handle;
    peer->data = NULL;
    if (refusal == REFUSAL_SILENCE || refusal == REFUSAL_TOO_SLOW) {
        enet_peer_disconnect_now(peer, refusal);
    } else {
        enet_peer_disconnect_later(peer, refusal);
    }
}

static void flush(Carrier *carrier) {
    enet_host_flush(((Udp *)carrier)->host);
}

/* The other end may have gone without its last acknowledgement, so the wait is for only so many
 * tries. */
static bool is_lingering(const Carrier *carrier, int64_t waited) {
    const ENetHost *host = ((const Udp *)carrier)->host;
    for (const ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        bool closing = peer->state == ENET_PEER_STATE_DISCONNECT_LATER ||
                       peer->state == ENET_PEER_STATE_DISCONNECTING;
        if (closing && waited < MIN_LINGER_MS + LINGER_ROUND_TRIPS * (int64_t)peer->roundTripTime)
            return true;
    }
    return false;
}

static void destroy(Carrier *carrier) {
    Udp *self = (Udp *)carrier;
    enet_host_flush(self->host);
    enet_packet_destroy(self->packet);
    enet_packet_destroy(self->first.packet);
    enet_host_destroy(self->host);
    enet_deinitialize();
}

/* With `sharing`, it may have the port of a socket that allows that. */
static Udp *open_socket(Endpoint *endpoint, Address address, int peers, bool sharing,
                        Error *error) {
    static const CarrierKind KIND = {read_socket, take,  send_bytes,   is_congested,
                                     close_peer,  flush, is_lingering, destroy};
    ENetHost *host = enet_initialize() == 0 ? enet_host_create(NULL, (size_t)peers, 1, 0, 0) : NULL;
    if (host) enet_socket_set_option(host->socket, ENET_SOCKOPT_REUSEADDR, sharing);
    if (!host || enet_socket_bind(host->socket, &(ENetAddress){address.ip, address.port}) != 0) {
        os_take_socket_error();
        error_set(error, "cannot listen on %s:%u: %s", address_place(address).name, address.port,
                  strerror(errno));
        enet_host_destroy(host);
        return NULL;
    }
    enet_socket_get_address(host->socket, &host->address);
    host->maximumPacketSize = MAX_PACKET_BYTES;
    host->maximumWaitingData = MAX_WAITING_BYTES;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    Udp *self = endpoint_add_carrier(endpoint, &KIND, sizeof *self);
    self->host = host;
    return self;
}

/* A socket on all addresses answers from whichever the system prefers, and a caller who used
 * another ignores that. So where there is a choice, each address gets a socket of its own as well.
 */
bool udp_listen(Endpoint *endpoint, Address *address, EndpointLimits limits, Error *error) {
    int peers = int_min(limits.connections + SPARE_PEERS, MAX_PEERS), count = 1;
    Udp *sockets[1 + MAX_OWN_ADDRESSES] = {open_socket(endpoint, *address, peers, false, error)};
    if (!sockets[0]) return false;
    address->port = sockets[0]->host->address.port;
    Address own[MAX_OWN_ADDRESSES];
    int choices = address->ip ? 0 : address_list_own(own);
    enet_socket_set_option(sockets[0]->host->socket, ENET_SOCKOPT_REUSEADDR, true);
    for (int i = 0; choices > 1 && i < choices; i++) {
        own[i].port = address->port;
        if ((sockets[count] = open_socket(endpoint, own[i], peers, true, error))) count++;
    }
    for (int i = 0; i < count; i++) {
        ENetHost *host = sockets[i]->host;
        enet_socket_set_option(host->socket, ENET_SOCKOPT_REUSEADDR, false);
        if (limits.per_address) host->duplicatePeers = 2 * (size_t)limits.per_address;
    }
    return true;
}

Carrier *udp_aim(Endpoint *endpoint, const Place *place, uint32_t own_ip, Error *error) {
    Address aim;
    if (!place_resolve(place, &aim, error)) return NULL;
    /* A game within one machine opens no port to the outside. */
    if (!own_ip && address_is_loopback(aim)) own_ip = aim.ip;
    Udp *self = open_socket(endpoint, (Address){own_ip}, 1, false, error);
    if (!self) return NULL;
    self->aim = (ENetAddress){aim.ip, aim.port};
    return &self->carrier;
}

Connection *udp_dial(Carrier *carrier) {
    Udp *self = (Udp *)carrier;
    enet_peer_reset(self->host->peers);
    return begin(self, enet_host_connect(self->host, &self->aim, 1, 0), "");
}
