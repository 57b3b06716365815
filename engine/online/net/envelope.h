/* What travels in each ENet packet: a type byte and its fields. A guest cannot tell a host from a
 * relay, since both answer a KNOCK. A relay reads only these, never the messages inside.
 *
 *     KNOCK     version, code         guest: let me in
 *     OPEN      version, code, key    host to relay: make this room, or give it back to me
 *     ENTER                           the answer to either
 *     DATA      guest, message        between a host and its relay, `guest` says whose it is
 *     CAME      guest                 relay to host
 *     WENT      guest                 relay to host; or host to relay, to put that guest out
 *     ALIVE                           when there has been nothing else to send
 *
 * A refusal is an ENet disconnection, with a Refusal as its number. */
#pragma once

#include "online/link.h"
#include "online/net/invite.h"

enum { ENVELOPE_VERSION = 1 };

typedef enum {
    ENVELOPE_KNOCK = 1,
    ENVELOPE_OPEN,
    ENVELOPE_ENTER,
    ENVELOPE_DATA,
    ENVELOPE_CAME,
    ENVELOPE_WENT,
    ENVELOPE_ALIVE,
} EnvelopeType;

typedef struct {
    EnvelopeType type;
    Code code, key;
    uint16_t guest;
    Bytes message;
} Envelope;

/* These numbers never change. */
typedef enum {
    REFUSAL_SILENCE, /* what ENet reports when it gives up */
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
    REFUSAL_COUNT,
} Refusal;

const char *refusal_text(Refusal refusal);

void envelope_encode(const Envelope *envelope, Buffer *out);

/* A pure function, which gives REFUSAL_NONE for a good one. The envelope borrows from `bytes`. */
Refusal envelope_decode(Bytes bytes, Envelope *envelope);
