/* What network.c shares with listener.c, which takes calls, and caller.c, which makes them. */
#pragma once

#include "online/net/endpoint.h"
#include "online/net/network.h"

/* The first member of a Listener or a Caller. */
struct Network {
    Endpoint *endpoint;
    Link link;
};

/* A zeroed block of `size` bytes that starts with a Network, whose link has the calls of `calls`.
 */
void *network_create(size_t size, const EndpointOptions *options, Link calls, Error *error);
