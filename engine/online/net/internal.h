/* What network.c shares with listener.c, which takes calls, and caller.c, which makes them. */
#pragma once

#include "online/net/network.h"

/* The first member of a Listener or a Caller. */
struct Network {
    Endpoint *endpoint;
    Sealed *sealed;
    Network *lister; /* the call that lists its room, or NULL */
};

/* A zeroed block of `size` bytes that starts with a Network. Its link seals the `poll`, `send` and
 * `drop` of `calls`, which get the block. */
void *network_create(size_t size, Endpoint *endpoint, Link calls, const Code *code, bool hosting);
