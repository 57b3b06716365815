/* The network as an online game sees it: numbered peers, and messages of bounded size. A host's
 * peers are its guests. A guest's one peer is the host, and its link redials by itself. */
#pragma once

#include "base/buffer.h"

enum {
    MAX_MESSAGE_BYTES = 1100, /* with every header, one datagram on any real path */
    MAX_GUESTS = 15,          /* players and spectators, besides the host */
    MS_PER_SECOND = 1000,     /* its clock, and so every time in online play, is in milliseconds */
    PEER_HOST = 0,
    PEER_RELAY = -1, /* opens and closes for a host whose guests all come through one */
};

typedef enum {
    LINK_OPENED,
    LINK_MESSAGE,
    LINK_CLOSED,
    LINK_FAILED, /* for good */
} LinkEventType;

/* What it points to lasts until the next poll. */
typedef struct {
    LinkEventType type;
    int peer;
    Bytes message;
    const char *why; /* it failed; or closed, if that is known */
} LinkEvent;

typedef enum {
    SEND_ONCE,    /* it may be lost, or overtaken */
    SEND_RELIABLY /* in order, unless the peer closes */
} Delivery;

typedef struct {
    void *user;
    bool (*poll)(void *user, LinkEvent *event);
    void (*send)(void *user, int peer, Bytes message, Delivery delivery);
    /* Closes a peer, after what was sent to it reliably. No event follows. A guest then redials. */
    void (*drop)(void *user, int peer);
    void (*flush)(void *user);
    /* A steady clock. */
    int64_t (*now_ms)(void *user);
} Link;
