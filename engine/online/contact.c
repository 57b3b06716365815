#include "online/contact.h"

#include "base/hash.h"
#include "base/version.h"

enum {
    SYNC_INTERVAL_MS = 15, /* just under a frame, so that every tick sends one */
    MIN_SYNC_INTERVAL_MS = 2,
    WAITING_INTERVAL_MS = 250,
    REST_INTERVAL_MS = 1000,
    MAX_SPAN_FRAMES = 10 * FRAME_RATE,
};

/* The weight of each new sample in a running mean. */
static const float PING_WEIGHT = 0.05f, LEAD_WEIGHT = 0.1f;

static int64_t now_ms(const Contact *contact) {
    return contact->link->now_ms(contact->link->user);
}

Contact contact_begin(const Link *link, int peer) {
    return (Contact){
        .link = link, .peer = peer, .heard_at = link->now_ms(link->user), .agreed = -1};
}

void contact_renew(Contact *contact, int serial) {
    float ping_ms = contact->ping_ms;
    *contact = contact_begin(contact->link, contact->peer);
    contact->serial = serial;
    contact->ping_ms = ping_ms;
}

void contact_send(const Contact *contact, const Message *message) {
    Buffer bytes = {0};
    message_encode(message, &bytes);
    contact->link->send(contact->link->user, contact->peer, buffer_bytes(&bytes),
                        message->type == MESSAGE_SYNC ? SEND_ONCE : SEND_RELIABLY);
    buffer_free(&bytes);
}

void contact_send_bye(const Contact *contact, ByeReason reason, int frame) {
    contact_send(contact, &(Message){MESSAGE_BYE, .bye = {reason, frame, CAIRN_VERSION}});
}

static void measure(Contact *contact, const Sync *sync, int frame) {
    uint32_t ping = (uint32_t)contact->heard_at - sync->echo;
    if (sync->echo && ping <= UINT16_MAX) {
        contact->ping_ms +=
            ((float)ping - contact->ping_ms) * (contact->latest.echo ? PING_WEIGHT : 1);
    }
    /* Each side sees the other late by the same delay, which the difference cancels. */
    contact->lead_heard = int_clamp(frame - sync->frame, -MAX_LEAD, MAX_LEAD);
    float lead = (float)(contact->lead_heard - sync->lead) / 2;
    contact->lead += (lead - contact->lead) * LEAD_WEIGHT;
}

bool contact_hear(Contact *contact, const Sync *sync, int frame) {
    if (sync->serial != contact->serial) return false;
    if (contact->latest.stamp && (int32_t)(sync->stamp - contact->latest.stamp) <= 0) return false;
    contact->heard_at = now_ms(contact);
    measure(contact, sync, frame);
    contact->latest = *sync;
    for (int seat = 0; seat < MAX_PLAYERS; seat++) contact->latest.spans[seat] = (Span){0};
    return true;
}

/* It grows whenever there is more input or progress to tell of. */
static int64_t progress_of(const Sync *sync) {
    int64_t progress = (int64_t)sync->received + sync->confirmed;
    for (int seat = 0; seat < MAX_PLAYERS; seat++) progress += sync->known[seat];
    return progress;
}

/* It changes whenever there is something to tell at once. */
static uint64_t mood_of(const Sync *sync) {
    const Roster *roster = &sync->roster;
    int facts[] = {sync->playing, sync->done,         sync->calm,         (int)sync->doing,
                   sync->last,    roster->spectators, roster->starting_in};
    uint64_t mood = hash_bytes(HASH_START, facts, sizeof facts);
    for (const SeatNews *seat = roster->seats; seat < roster->seats + MAX_PLAYERS; seat++) {
        mood = hash_number(hash_number(mood, seat->state), seat->doing);
    }
    return mood;
}

static int interval_for(const Contact *contact, const Sync *sync, int seats) {
    const Sync *theirs = &contact->latest;
    if (mood_of(sync) != contact->mood_sent) return MIN_SYNC_INTERVAL_MS;
    /* Between two guests, input waits for its turn twice. */
    if (sync->calm && theirs->calm) return REST_INTERVAL_MS / (seats > 2 ? 2 : 1);
    if (progress_of(sync) != contact->progress_sent) return MIN_SYNC_INTERVAL_MS;
    bool waiting = seats == 0 || (sync->done && theirs->done);
    return waiting ? WAITING_INTERVAL_MS : SYNC_INTERVAL_MS;
}

void contact_sync(Contact *contact, Sync sync, const InputLog *log, unsigned seats) {
    const Sync *theirs = &contact->latest;
    int64_t now = now_ms(contact);
    if (now - contact->sent_at < interval_for(contact, &sync, log->seats)) return;
    contact->sent_at = now;
    contact->progress_sent = progress_of(&sync);
    contact->mood_sent = mood_of(&sync);
    sync.serial = contact->serial;
    sync.stamp = (uint32_t)now;
    sync.echo = theirs->stamp ? theirs->stamp + (uint32_t)(now - contact->heard_at) : 0;
    sync.lead = contact->lead_heard;

    Buffer runs[MAX_PLAYERS] = {0};
    for (int seat = 0; seat < log->seats; seat++) {
        if (!(seats >> seat & 1)) continue;
        int first = theirs->known[seat] + 1;
        span_encode(log, seat, first, int_min(log->known[seat], first + MAX_SPAN_FRAMES),
                    SYNC_RUN_BYTES / (size_t)log->seats, &runs[seat]);
        sync.spans[seat] = (Span){first, buffer_bytes(&runs[seat])};
    }
    contact_send(contact, &(Message){MESSAGE_SYNC, .sync = sync});
    for (int seat = 0; seat < MAX_PLAYERS; seat++) buffer_free(&runs[seat]);
}

bool contact_agrees(Contact *contact, const Rollback *rollback) {
    const Sync *theirs = &contact->latest;
    for (;;) {
        if (!contact->has_claim) {
            if (!theirs->playing || theirs->confirmed <= contact->agreed) return true;
            contact->has_claim = true;
            contact->claim_frame = theirs->confirmed;
            contact->claim_hash = theirs->hash;
        }
        if (contact->claim_frame > rollback->confirmed) return true;
        if (contact->claim_hash != rollback_hash(rollback, contact->claim_frame)) return false;
        contact->agreed = contact->claim_frame;
        contact->has_claim = false;
    }
}
