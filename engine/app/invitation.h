/* Where an online host meets its guests, and the address that its invite gives for that. */
#pragma once

#include "app/served_pages.h"
#include "online/net/network.h"
#include "storage/cart_source.h"
#include "timeline/game.h"

/* Any text may be NULL. */
typedef struct {
    const char *invite; /* to join with; or else it hosts */
    const char *cart;   /* as a command line names one; or else an export's own: */
    const Cart *own;
    const CartSource *source;
    const GameHooks *saves; /* if given, its `load` and `store` take the place of a save file */

    int players; /* 0 for the usual */
    bool spectator;
    int wait_seconds; /* 0 for the usual */
    const char *name;
    const char *listed_as; /* in the relay's public list */
    const char *bind, *relay, *address;
    int port; /* -1 if not given */

    Bytes mark; /* may be given: from online_session_mark, of a game to go on with */
} NetOptions;

/* Stays in one place while its network is open. */
typedef struct {
    Invite invite; /* its code, and `key`, must be filled in first */
    Code key;
    Served served;
    ServedPages pages;
} Invitation;

/* Starts listening, or calls the relay for a room, and fills in the invite's place. NULL on
 * failure. */
Network *invitation_open(Invitation *self, const NetOptions *options, Error *error);

/* Prints the invite and the link on stderr, with advice on reaching this machine. */
void invitation_announce(const Invitation *self, const NetOptions *options);
