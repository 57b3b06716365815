/* The sealed Link of an online game over the real network, in its three forms. */
#pragma once

#include "online/net/server.h"

/* Where on a server a WebSocket is opened. The server goes by the envelopes alone, but a proxy that
 * picks a relay by the path keeps each room on one, and the list of rooms on one. */
#define ROOM_PATH "/room/"
#define LIST_PATH "/rooms"

typedef struct Network Network;

/* A host that guests reach directly. The options' limits are not read. */
Network *network_listen(ServerOptions options, const Code *code, Served *served, Error *error);

/* A host whose guests come through a relay, which knows it again by its secret `key`. It sends from
 * `own_ip`, which may be 0. Its link is of use once network_await_room is done. */
Network *network_open_room(const Invite *invite, const Code *key, uint32_t own_ip);
Progress network_await_room(Network *network, Error *error);

/* Keeps such a room in its relay's public list as this, or out of it with NULL. Call it often. */
void network_list_room(Network *network, const Listing *listing);

/* A guest. Whether it gets in is told by the link. */
Network *network_join(const Invite *invite);

/* Closes every connection. Call it until it is true, so that goodbyes arrive. */
bool network_hang_up(Network *network);
void network_destroy(Network *network);

Link network_link(Network *network);
