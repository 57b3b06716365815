/* Connections over UDP and IPv4: the only place with ENet. */
#pragma once

#include "online/net/endpoint.h"

/* Takes calls at `address`, whose port, if 0, becomes the one that was picked. */
bool udp_listen(Endpoint *endpoint, Address *address, EndpointLimits limits, Error *error);

/* For making one call at a time, to `place`, from `own_ip`, which may be 0. NULL if it cannot. */
Carrier *udp_aim(Endpoint *endpoint, const Place *place, uint32_t own_ip, Error *error);

/* It opens or closes within a few seconds. The last must have been closed. */
Connection *udp_dial(Carrier *carrier);
