/* What travels between a machine and whatever it has called: a type byte and its fields. A guest
 * cannot tell a host from a relay, since both answer a KNOCK. A relay reads only these, and the
 * messages inside are sealed.
 *
 *     KNOCK     version, room              guest: let me in
 *     OPEN      version, room, key         host to relay: make this room, or give it back to me
 *     LIST      version, listing           host to relay, on a connection for this alone
 *     ENTER                                the answer to any of those
 *     DATA      guest, delivery, message   between a host and its relay, `guest` says whose it is
 *     CAME      guest                      relay to host
 *     WENT      guest                      relay to host; or host to relay, to put that guest out
 *     ALIVE                                when there has been nothing else to send
 *     CLOSE     refusal                    the last over a WebSocket; ENet has its own way
 *
 * The numbers of KNOCK, OPEN and CLOSE, and the place of the version, never change: that is how two
 * versions tell each other why they part. */
#pragma once

#include "base/text.h"
#include "online/net/sealed.h"

enum {
    ENVELOPE_VERSION = 2,
    MAX_ENVELOPE_BYTES = MAX_SEALED_BYTES + 4,
    LISTED_CHARACTERS = 40,
    LISTED_BYTES = LISTED_CHARACTERS * UTF8_MAX_BYTES,
};

typedef enum {
    ENVELOPE_KNOCK = 1,
    ENVELOPE_OPEN,
    ENVELOPE_ENTER,
    ENVELOPE_DATA,
    ENVELOPE_CAME,
    ENVELOPE_WENT,
    ENVELOPE_ALIVE,
    ENVELOPE_CLOSE,
    ENVELOPE_LIST,
} EnvelopeType;

/* These numbers never change. */
typedef enum {
    REFUSAL_SILENCE, /* also for a connection that just ended */
    REFUSAL_NONE,
    REFUSAL_VERSION,
    REFUSAL_WRONG_CODE,
    REFUSAL_ROOM_FULL,
    REFUSAL_RELAY_FULL,
    REFUSAL_HOST_AWAY,
    REFUSAL_MALFORMED,
    REFUSAL_OVERSIZED,
    REFUSAL_TOO_FAST,
    REFUSAL_TOO_SLOW,
    REFUSAL_STOPPING,
    REFUSAL_CROWDED,
    REFUSAL_COUNT,
} Refusal;

/* What a public room tells everyone. Its texts are printable UTF-8. */
typedef struct {
    Code code;
    char name[LISTED_BYTES + 1], game[LISTED_BYTES + 1];
    uint8_t players, seats, spectators;
    bool playing;
} Listing;

typedef struct {
    EnvelopeType type;
    RoomName room;
    Code key; /* by which a relay knows the room's host again */
    uint16_t guest;
    Delivery delivery;
    Bytes message;
    Refusal refusal;
    Listing listing;
} Envelope;

const char *refusal_text(Refusal refusal);

/* How it is to be sent. */
Delivery envelope_delivery(const Envelope *envelope);

void envelope_encode(const Envelope *envelope, Buffer *out);

/* A pure function, which gives REFUSAL_NONE for a good one. The envelope borrows from `bytes`. */
Refusal envelope_decode(Bytes bytes, Envelope *envelope);
