/* The Link of an online game over the real network, in its three forms. */
#pragma once

#include "online/link.h"
#include "online/net/invite.h"

typedef struct Network Network;

/* A host that guests reach directly. */
Network *network_listen(Address address, const Code *code, Error *error);

/* A host whose guests come through a relay. It sends from `own_ip`, which may be 0. Returns once
 * the relay has made the room. */
Network *network_open_room(const Invite *invite, uint32_t own_ip, Error *error);

/* A guest. Whether it gets in is told by the link. */
Network *network_join(const Invite *invite, Error *error);

/* Takes a moment, so that goodbyes arrive. */
void network_destroy(Network *network);

Link network_link(Network *network);
Address network_address(const Network *network);

/* For a caller that waits on many at once. */
int network_socket(const Network *network);

/* Returns sooner if something arrives. */
void network_wait(Network *network, int ms);
