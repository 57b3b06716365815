/* In a page, in place of udp.c and listener.c: it can only call, and only by WebSocket. */
#include "online/net/network.h"
#include "online/net/udp.h"

Carrier *udp_aim(Endpoint *endpoint, const Place *place, uint32_t own_ip, Error *error) {
    (void)endpoint, (void)place, (void)own_ip, (void)error;
    return NULL;
}

Connection *udp_dial(Carrier *carrier) {
    (void)carrier;
    return NULL;
}

Network *network_listen(ServerOptions options, const Code *code, Served *served, Error *error) {
    (void)options, (void)code, (void)served;
    error_set(error, "A page can host only through a relay, and this one has not been given one");
    return NULL;
}
