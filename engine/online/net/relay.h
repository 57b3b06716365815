/* A server for players who cannot reach each other. It holds rooms, each with a host and its
 * guests, and passes messages between them unread. It runs no cart and stores nothing. */
#pragma once

#include "online/net/address.h"

enum { RELAY_MAX_ROOMS = 1000 };

typedef struct Relay Relay;

typedef struct {
    Address address;
    int rooms;
    int per_address; /* connections; 0 for no limit */
    int rate;        /* packets a second, each way between a host and a guest */
    void (*log)(const char *line);
} RelayOptions;

Relay *relay_create(const RelayOptions *options, Error *error);
void relay_destroy(Relay *relay);

/* Handles what has come, after waiting a moment if nothing has. */
void relay_serve(Relay *relay);
