/* A server for players who cannot reach each other. It holds rooms, each with a host and its
 * guests, and passes sealed messages between them. It plays no game and stores nothing. */
#pragma once

#include "online/net/server.h"

enum { RELAY_MAX_ROOMS = 10000 };

typedef struct Relay Relay;

typedef struct {
    const char *bind; /* as in ServerOptions */
    uint16_t port;
    int rooms;
    int per_address; /* connections; 0 for no limit */
    int rate;        /* packets a second, each way between a host and a guest */
    Site site;       /* for all but /rooms, /healthz and /metrics */
    void (*log)(const char *line);
} RelayOptions;

Relay *relay_create(const RelayOptions *options, Error *error);
void relay_destroy(Relay *relay);

/* Handles what has come, and then sleeps for a moment. */
void relay_serve(Relay *relay);
