/* Who gets in, and as what. A guest that the host knows gets its seat back. A new one gets a seat
 * that is open, or that a player of its name has dropped from, and otherwise watches. */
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
    EACH_GUEST (guest, self) {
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
    EACH_GUEST (guest, self) {
        if (guest->state == GUEST_ADMITTED && guest->seat == seat) return guest;
    }
    return NULL;
}

/* Whether it has the round in play already. */
static bool is_returning(const Online *online, const Guest *guest) {
    /* A spectator may have seen input that a resumed host has lost. */
    bool ahead = guest->hello.seat == NO_SEAT && ((const Hosting *)online->state)->resumed;
    return online->booted && guest->hello.round == online->status.round && !ahead;
}

static int own_seat(const Online *online, const Guest *guest) {
    const Hosting *self = online->state;
    for (int seat = 1; seat < online->status.seats; seat++) {
        const Seat *own = &self->seats[seat];
        if (own->identity != guest->hello.identity || own->lost) continue;
        if (is_returning(online, guest) || !seat_is_finished(online, seat)) return seat;
    }
    return NO_SEAT;
}

static int find_seat(const Online *online, const Guest *guest) {
    const Hosting *self = online->state;
    const char *name = guest->hello.name.text;
    int found = own_seat(online, guest);
    if (found != NO_SEAT || is_returning(online, guest)) return found;
    for (int seat = 1; seat < online->status.seats; seat++) {
        if (!self->seats[seat].taken) return seat;
    }
    for (int index = 1; index < online->status.seats; index++) {
        const Seat *seat = &self->seats[index];
        if (seat_is_finished(online, index) || strcmp(seat->name.text, name) != 0) continue;
        if (online->options.listed && !name[0]) continue;
        if (online->now - seat->heard_at >= ABSENT_MS) return index;
        if (seat->heard_at < guest->arrived_at + STILL_THERE_MS) found = SEAT_UNDECIDED;
    }
    return found;
}

static void send_names(const Online *online, const Guest *guest) {
    Message message = {MESSAGE_NAMES};
    memcpy(message.names, online->status.names, sizeof message.names);
    contact_send(&guest->contact, &message);
}

void admission_tell_names(Online *online) {
    Hosting *self = online->state;
    bool changed = false;
    for (int seat = 0; seat < MAX_PLAYERS; seat++) {
        const Name *name = seat == 0 ? &online->card.name : &self->seats[seat].name;
        changed |= strcmp(name->text, online->status.names[seat].text) != 0;
        online->status.names[seat] = *name;
    }
    EACH_GUEST (guest, self) {
        if (changed && guest->state == GUEST_ADMITTED) send_names(online, guest);
    }
}

void admission_seat(Online *online, Guest *guest, int seat) {
    guest->seat = seat;
    if (seat == NO_SEAT) return;
    Seat *own = &((Hosting *)online->state)->seats[seat];
    *own = (Seat){.taken = true,
                  .identity = guest->hello.identity,
                  .name = guest->hello.name,
                  .heard_at = online->now,
                  .last = is_returning(online, guest) ? own->last : NO_END};
}

void admission_welcome(Online *online, Guest *guest) {
    const OnlineStatus *status = &online->status;
    bool lacks_round = online->booted && !is_returning(online, guest);
    Start start = replay_start(&online->game->log);
    buffer_free(&guest->head);
    if (lacks_round || !guest->hello.has_cart)
        bundle_encode_head(lacks_round ? &start : NULL, &online->log, &guest->head);
    guest->bundle_size =
        guest->head.size + (guest->hello.has_cart ? 0 : online->options.package.size);
    guest->bundle_sent = 0;
    guest->progress = 0;
    guest->hello.round = 0;
    contact_renew(&guest->contact, (guest->contact.serial + 1) % (UINT8_MAX + 1));
    Welcome welcome = {guest->contact.serial, status->round, guest->seat, status->seats,
                       (int)guest->bundle_size};
    contact_send(&guest->contact, &(Message){MESSAGE_WELCOME, .welcome = welcome});
}

static void consider(Online *online, Guest *guest) {
    const Hello *hello = &guest->hello;
    bool returning = is_returning(online, guest);
    bool had_round = online->booted && hello->round == online->status.round;
    bool watches = had_round ? hello->seat == NO_SEAT : hello->spectator;
    int seat = watches ? NO_SEAT : find_seat(online, guest);
    if (returning && seat != hello->seat) {
        admission_dismiss(online, guest, BYE_SEAT_TAKEN, 0);
    } else if (seat != SEAT_UNDECIDED) {
        Guest *former = seat == NO_SEAT ? NULL : admission_seated(online, seat);
        if (former) admission_dismiss(online, former, BYE_SEAT_TAKEN, 0);
        admission_seat(online, guest, seat);
        admission_tell_names(online);
        guest->state = GUEST_ADMITTED;
        admission_welcome(online, guest);
        send_names(online, guest);
    }
}

static bool was_removed(const Hosting *self, uint64_t identity) {
    for (int i = 0; i < int_min(self->removed_count, MAX_REMOVED); i++) {
        if (self->removed[i] == identity) return true;
    }
    return false;
}

void admission_hear(Online *online, Guest *guest, const Hello *hello) {
    if (strcmp(hello->version, CAIRN_VERSION) != 0) {
        online_announce(online, "refused a guest with Cairn %s", hello->version);
        admission_dismiss(online, guest, BYE_VERSION, 0);
        return;
    }
    guest->hello = *hello;
    guest->state = GUEST_WAITING;
    if (was_removed(online->state, hello->identity)) {
        admission_dismiss(online, guest, BYE_REMOVED, 0);
    } else if (online->status.locked && own_seat(online, guest) == NO_SEAT) {
        admission_dismiss(online, guest, BYE_LOCKED, 0);
    } else {
        consider(online, guest);
    }
}

static bool upload_chunk(const Online *online, Guest *guest) {
    size_t at = guest->bundle_sent;
    if (at == guest->bundle_size || at >= (size_t)guest->contact.latest.received + UPLOAD_WINDOW) {
        return false;
    }
    Bytes chunk = buffer_bytes(&guest->head);
    if (at >= chunk.size) {
        at -= chunk.size;
        chunk = online->options.package;
    }
    chunk = (Bytes){chunk.data + at, size_min(chunk.size - at, CHUNK_BYTES)};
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
    EACH_GUEST (guest, self) {
        if (guest->state == GUEST_WAITING) consider(online, guest);
        if (guest->state == GUEST_SILENT && online->now - guest->arrived_at > HELLO_MS) {
            admission_dismiss(online, guest, BYE_BROKE_RULES, 0);
        }
    }
    upload(online);
}
