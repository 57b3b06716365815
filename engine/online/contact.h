/* The other end of one connection: what it last said, how far away it is, and whether its frames
 * agree with ours. */
#pragma once

#include "online/message.h"
#include "timeline/rollback.h"

typedef struct {
    const Link *link;
    int peer;
    int serial;  /* of the last welcome */
    Sync latest; /* without its spans; all zero until one comes */
    int64_t heard_at, sent_at;
    int64_t
        progress_sent; /* these two sum up the last SYNC that we sent, to tell if there is news */
    uint64_t mood_sent;
    int lead_heard; /* our frame less theirs, when their last SYNC came */
    float ping_ms;
    float lead; /* frames that we are ahead of it */

    /* A hash of theirs waits here until we have confirmed its frame too. */
    bool has_claim;
    int claim_frame;
    uint64_t claim_hash;
    int agreed; /* the last frame found equal, or -1 */
} Contact;

Contact contact_begin(const Link *link, int peer);

/* Forgets the last round. */
void contact_renew(Contact *contact, int serial);

void contact_send(const Contact *contact, const Message *message);
void contact_send_bye(const Contact *contact, ByeReason reason, int frame);

/* Takes in a SYNC but for its spans; `frame` is ours. False if it is stale. */
bool contact_hear(Contact *contact, const Sync *sync, int frame);

/* Sends `sync` if it is due, with the input that the other lacks for each seat whose bit is set in
 * `seats`. In play that is every frame. It is less often between rounds, and seldom at rest. */
void contact_sync(Contact *contact, Sync sync, const InputLog *log, unsigned seats);

/* False if their frames differ from ours, somewhere after `agreed` and by `claim_frame`. */
bool contact_agrees(Contact *contact, const Rollback *rollback);
