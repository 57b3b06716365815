/* An endpoint that takes calls at one port number, over both UDP and TCP. */
#pragma once

#include "online/net/endpoint.h"
#include "online/net/site.h"

typedef struct {
    const char *bind; /* a name or a number; NULL for all of the machine's addresses */
    uint16_t port;    /* 0 takes a free one */
    EndpointLimits limits;
    Site site;
} ServerOptions;

typedef struct {
    Place place;  /* by number; its name is empty if that is all addresses */
    Error no_web; /* empty, unless another program has the TCP port and so only UDP is served */
} Served;

/* An IPv6 address is served over TCP alone. */
Endpoint *server_open(const ServerOptions *options, Served *served, Error *error);
