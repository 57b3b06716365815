/* Takes calls over TCP, and speaks HTTP and WebSocket on them: the only server with libwebsockets.
 * A request for a page gets one answer, from the Site, and is closed. */
#pragma once

#include "online/net/endpoint.h"
#include "online/net/site.h"

/* Sockets beyond the limit on connections: for pages, and to tell callers that there is no room. */
enum { SPARE_SOCKETS = 256 };

/* `ip` and `port` are as for os_listen. */
bool web_server_listen(Endpoint *endpoint, const char *ip, uint16_t *port, EndpointLimits limits,
                       Site site, Error *error);
