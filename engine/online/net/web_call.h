/* Calls that this machine makes over a WebSocket, one at a time. */
#pragma once

#include "online/net/endpoint.h"

Carrier *web_call_aim(Endpoint *endpoint, const Place *place, const char *path);

/* It opens or closes within a few seconds. The last must have been closed. */
Connection *web_call_dial(Carrier *carrier);
