/* The Link of an online game over the real network, in its three forms. */
#pragma once

#include "online/link.h"
#include "online/net/invite.h"

typedef struct Network Network;

/* A host that guests reach directly. */
Network *network_listen(Address address, const Code *code, Error *error);

/* A host whose guests come through a relay. It sends from `own_ip`, which may be 0. Its link is
 * of use once network_await_room is done. */
Network *network_open_room(const Invite *invite, uint32_t own_ip, Error *error);
Progress network_await_room(Network *network, Error *error);

/* A guest. Whether it gets in is told by the link. */
Network *network_join(const Invite *invite, Error *error);

/* Closes every connection. Call it until it is true, so that goodbyes arrive. */
bool network_hang_up(Network *network);
void network_destroy(Network *network);

Link network_link(Network *network);
Address network_address(const Network *network);

/* To wait on. */
int network_socket(const Network *network);
