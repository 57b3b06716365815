#include "online/net/server.h"

#include "online/net/udp.h"
#include "online/net/web_server.h"

enum { MAX_PORTS_TRIED = 20 };

static Endpoint *open_once(const ServerOptions *options, Served *served, Error *error) {
    Place *place = &served->place;
    Address address = {.port = options->port};
    *served = (Served){0};
    if (options->bind && !place_parse(bytes_of(options->bind), 0, place, error)) return NULL;
    place->port = options->port;
    bool has_udp = !place_is_ipv6(place);
    if (options->bind && has_udp && !place_resolve(place, &address, error)) return NULL;

    Endpoint *endpoint = endpoint_create(options->limits);
    bool ok = !has_udp || udp_listen(endpoint, &address, options->limits, error);
    if (has_udp) *place = address.ip ? address_place(address) : (Place){.port = address.port};
    if (ok && !web_server_listen(endpoint, place->name[0] ? place->name : NULL, &place->port,
                                 options->limits, options->site, &served->no_web)) {
        *error = served->no_web;
        ok = has_udp;
    }
    if (!ok) endpoint_destroy(endpoint);
    return ok ? endpoint : NULL;
}

Endpoint *server_open(const ServerOptions *options, Served *served, Error *error) {
    for (int tries = 1;; tries++) {
        Endpoint *endpoint = open_once(options, served, error);
        if (!endpoint || !served->no_web.message[0] || options->port || tries == MAX_PORTS_TRIED)
            return endpoint;
        endpoint_destroy(endpoint); /* the free UDP port's TCP twin is taken */
    }
}
