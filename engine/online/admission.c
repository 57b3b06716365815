/* Who gets in, and as what. A guest that the host knows gets its seat back. A new one gets a seat
 * that is open or whose player has dropped, and otherwise watches. */
#include "base/version.h"
#include "online/bundle.h"
#include "online/hosting.h"

#include <string.h>

enum {
    HELLO_MS = 10000,
    /* A player who restarts the program may be back before the old connection has been missed. So a
     * newcomer waits until each seat's player has been heard from this long after it came. */
    STILL_THERE_MS = 400,
    SEAT_UNDECIDED = NO_SEAT - 1,

    UPLOAD_WINDOW = 64 * CHUNK_BYTES, /* sent to one guest and not yet acknowledged */
    MAX_CHUNKS_AT_ONCE = 32,          /* otherwise one a millisecond, which a relay allows */
};

void admission_open(Online *online, int peer) {
    Hosting *self = online->state;
    Guest fresh = {.state = GUEST_SILENT,
                   .contact = contact_begin(&online->options.link, peer),
                   .arrived_at = online->now,
                   .seat = NO_SEAT};
    for (Guest *guest = self->guests; guest < self->guests + MAX_GUESTS; guest++) {
        if (guest->state != GUEST_NONE) continue;
        *guest = fresh;
        return;
    }
    admission_dismiss(online, &fresh, BYE_FULL, 0);
}

void admission_forget(Online *online, Guest *guest) {
    Hosting *self = online->state;
    if (guest->seat != NO_SEAT && online->status.phase == ONLINE_LOBBY) {
        self->seats[guest->seat].taken = false;
    }
    buffer_free(&guest->head);
    *guest = (Guest){0};
}

void admission_dismiss(Online *online, Guest *guest, ByeReason reason, int frame) {
    contact_send_bye(&guest->contact, reason, frame);
    online->options.link.drop(online->options.link.user, guest->contact.peer);
    admission_forget(online, guest);
}

Guest *admission_seated(Online *online, int seat) {
    Hosting *self = online->state;
    for (Guest *guest = self->guests; guest < self->guests + MAX_GUESTS; guest++) {
        if (guest->state == GUEST_ADMITTED && guest->seat == seat) return guest;
    }
    return NULL;
}

static bool is_own(const Seat *seat, const Guest *guest) {
    return seat->identity == guest->hello.identity && guest->hello.has_game;
}

static int find_seat(const Online *online, const Guest *guest) {
    const Hosting *self = online->state;
    int found = NO_SEAT;
    for (int seat = 1; seat < online->status.seats; seat++) {
        if (is_own(&self->seats[seat], guest) && !self->seats[seat].lost) return seat;
    }
    if (guest->hello.has_game) return NO_SEAT;
    for (int seat = 1; seat < online->status.seats; seat++) {
        if (!self->seats[seat].taken) return seat;
    }
    for (int index = 1; index < online->status.seats; index++) {
        const Seat *seat = &self->seats[index];
        if (seat_is_finished(online, index)) continue;
        if (online->now - seat->heard_at >= ABSENT_MS) return index;
        if (seat->heard_at < guest->arrived_at + STILL_THERE_MS) found = SEAT_UNDECIDED;
    }
    return found;
}

static void admit(Online *online, Guest *guest, int seat) {
    Hosting *self = online->state;
    if (seat != NO_SEAT) {
        Guest *former = admission_seated(online, seat);
        if (former) admission_dismiss(online, former, BYE_SEAT_TAKEN, 0);
        Seat *own = &self->seats[seat];
        *own = (Seat){.taken = true,
                      .identity = guest->hello.identity,
                      .heard_at = online->now,
                      .last = is_own(own, guest) ? own->last : NO_END};
    }
    guest->state = GUEST_ADMITTED;
    guest->seat = seat;
    Start start = replay_start(&online->game->log);
    if (!guest->hello.has_game) {
        bundle_encode_head(start.save, &online->log, &guest->head);
        guest->bundle_size = guest->head.size + online->options.package.size;
    }
    Welcome welcome = {seat, online->status.seats, start.seed, guest->bundle_size};
    contact_send(&guest->contact, &(Message){MESSAGE_WELCOME, .welcome = welcome});
}

static void consider(Online *online, Guest *guest) {
    int seat = guest->hello.spectator ? NO_SEAT : find_seat(online, guest);
    if (seat == NO_SEAT && guest->hello.has_game && !guest->hello.spectator) {
        admission_dismiss(online, guest, BYE_SEAT_TAKEN, 0);
    } else if (seat != SEAT_UNDECIDED) {
        admit(online, guest, seat);
    }
}

void admission_hear(Online *online, Guest *guest, const Hello *hello) {
    if (strcmp(hello->version, CAIRN_VERSION) != 0) {
        online_announce(online, "refused a guest with Cairn %s", hello->version);
        admission_dismiss(online, guest, BYE_VERSION, 0);
        return;
    }
    guest->hello = *hello;
    guest->state = GUEST_WAITING;
    consider(online, guest);
}

static bool upload_chunk(const Online *online, Guest *guest) {
    size_t at = guest->bundle_sent;
    if (at == guest->bundle_size || at >= guest->contact.latest.received + UPLOAD_WINDOW) {
        return false;
    }
    Bytes chunk = buffer_bytes(&guest->head);
    if (at >= chunk.size) {
        at -= chunk.size;
        chunk = online->options.package;
    }
    chunk = (Bytes){chunk.data + at, chunk.size - at < CHUNK_BYTES ? chunk.size - at : CHUNK_BYTES};
    contact_send(&guest->contact, &(Message){MESSAGE_CHUNK, .chunk = chunk});
    guest->bundle_sent += chunk.size;
    return true;
}

static void upload(Online *online) {
    Hosting *self = online->state;
    int64_t allowance = online->now - self->uploaded_at;
    if (allowance > MAX_CHUNKS_AT_ONCE) allowance = MAX_CHUNKS_AT_ONCE;
    self->uploaded_at = online->now;
    for (int64_t before = 0; allowance > 0 && allowance != before;) {
        before = allowance;
        for (Guest *guest = self->guests; guest < self->guests + MAX_GUESTS && allowance; guest++) {
            allowance -= upload_chunk(online, guest);
        }
    }
}

void admission_review(Online *online) {
    Hosting *self = online->state;
    for (Guest *guest = self->guests; guest < self->guests + MAX_GUESTS; guest++) {
        if (guest->state == GUEST_WAITING) consider(online, guest);
        if (guest->state == GUEST_SILENT && online->now - guest->arrived_at > HELLO_MS) {
            admission_dismiss(online, guest, BYE_BROKE_RULES, 0);
        }
    }
    upload(online);
}
