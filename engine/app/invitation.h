/* Where an online host meets its guests, and the address that its invite gives for that. */
#pragma once

#include "online/net/network.h"

typedef struct {
    const char *cart; /* to host; or else */
    const char *invite;
    int players; /* 0 for the usual */
    bool spectator;
    int wait_seconds;
    const char *bind, *relay, *address; /* NULL if not given */
    int port;                           /* -1 if not given */
} NetOptions;

/* Starts listening, or calls the relay for a room, and fills in `invite`. NULL on failure. */
Network *invitation_open(const NetOptions *options, Invite *invite, Error *error);

/* Prints the invite on stderr, with advice on reaching this machine. */
void invitation_announce(const NetOptions *options, const Network *network, const Invite *invite);
