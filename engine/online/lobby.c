/* What a host decides: when a round starts, who plays in it, and when to have another. */
#include "base/random.h"
#include "online/hosting.h"

enum { COUNTDOWN_MS = 2000 };

static void welcome_everyone(Online *online) {
    Hosting *self = online->state;
    EACH_GUEST (guest, self) {
        if (guest->state == GUEST_ADMITTED) admission_welcome(online, guest);
    }
    admission_tell_names(online);
}

bool lobby_open_round(Online *online, const Start *start) {
    Hosting *self = online->state;
    if (!online_begin_round(online, start)) return false;
    Random random = random_seeded((uint64_t)start->seed);
    self->seed = random_between(&random, 1, INT32_MAX);
    self->full_at = 0;
    online->log.seats = online->status.seats;
    online->gathering = true;
    online->status.phase = ONLINE_PLAYING;
    online->status.roster.starting_in = 0;
    welcome_everyone(online);
    return true;
}

static void start_round(Online *online) {
    Hosting *self = online->state;
    OnlineStatus *status = &online->status;
    Start start = {self->seed, buffer_bytes(&online->game->save), status->seats, .online = true,
                   game_limits(online->game)};
    start.cards[0] = online->card;
    for (int seat = 1; seat < status->seats; seat++) {
        start.cards[seat] = admission_seated(online, seat)->card;
    }
    status->round = ++self->rounds;
    lobby_open_round(online, &start);
}

/* A spectator who would rather play takes a seat as soon as one is open. */
static void fill_seats(Online *online) {
    Hosting *self = online->state;
    for (int seat = 1; seat < online->status.seats; seat++) {
        EACH_GUEST (guest, self) {
            if (self->seats[seat].taken || guest->state != GUEST_ADMITTED ||
                guest->seat != NO_SEAT || guest->hello.spectator) {
                continue;
            }
            admission_seat(online, guest, seat);
            admission_welcome(online, guest);
            admission_tell_names(online);
        }
    }
}

static bool everyone_is_in(const Online *online, const Roster *roster) {
    for (const SeatNews *seat = roster->seats; seat < roster->seats + online->status.seats;
         seat++) {
        if (seat->state != SEAT_PRESENT || seat->doing == DOING_NAME) return false;
    }
    return roster->spectators > 0 || !online->options.wants_audience;
}

void lobby_review(Online *online, Roster *roster) {
    Hosting *self = online->state;
    bool full = everyone_is_in(online, roster);
    self->full_at = !full ? 0 : self->full_at ? self->full_at : online->now;
    int64_t left = online->options.attended ? self->full_at + COUNTDOWN_MS - online->now : 0;
    if (full && left > 0) roster->starting_in = (int)((left + MS_PER_SECOND - 1) / MS_PER_SECOND);
    online_set_roster(online, roster);
    if (full && left <= 0) start_round(online);
    if (!full) fill_seats(online);
}

static bool is_ready(Online *online, int seat) {
    const Guest *guest = admission_seated(online, seat);
    return guest && guest->has_card;
}

bool online_can_start(const Online *online) {
    const OnlineStatus *status = &online->status;
    int in = 0, open = 0;
    for (int seat = 1; seat < status->seats; seat++) {
        in += status->roster.seats[seat].state == SEAT_PRESENT;
        open += status->roster.seats[seat].state == SEAT_OPEN;
    }
    return status->hosting && status->phase == ONLINE_LOBBY && in > 0 && open > 0;
}

/* Those who are ready move up to the first seats, and any who are still loading watch. */
void online_start(Online *online) {
    Hosting *self = online->state;
    if (!online_can_start(online)) return;
    int seats = 1;
    for (int seat = 1; seat < online->status.seats; seat++) {
        Guest *guest = admission_seated(online, seat);
        bool ready = is_ready(online, seat);
        self->seats[seat] = (Seat){.last = NO_END};
        if (guest) admission_seat(online, guest, ready ? seats++ : NO_SEAT);
    }
    online->status.seats = seats;
    online->status.roster = (Roster){0};
    start_round(online);
}

void online_rematch(Online *online) {
    Hosting *self = online->state;
    if (online->status.phase == ONLINE_OVER || online->leave_by) return;
    online_clear_round(online);
    online->status.seats = online->options.seats;
    self->resumed = self->mending = false;
    for (int seat = 0; seat < MAX_PLAYERS; seat++) self->seats[seat] = (Seat){.last = NO_END};
    EACH_GUEST (guest, self) {
        guest->has_card = false;
        if (guest->state == GUEST_ADMITTED) admission_seat(online, guest, guest->seat);
    }
    welcome_everyone(online);
}

/* ---- Guests ---- */

int online_list_guests(const Online *online, GuestNews guests[MAX_GUESTS + MAX_PLAYERS]) {
    Hosting *self = online->state;
    int count = 0;
    for (int index = 1; index < online->status.seats; index++) {
        const Seat *seat = &self->seats[index];
        if (seat->taken && !seat_is_finished(online, index))
            guests[count++] = (GuestNews){seat->identity, seat->name, index};
    }
    EACH_GUEST (guest, self) {
        if (guest->state == GUEST_ADMITTED && guest->seat == NO_SEAT)
            guests[count++] = (GuestNews){guest->hello.identity, guest->hello.name, NO_SEAT};
    }
    return count;
}

void online_remove_guest(Online *online, uint64_t identity) {
    Hosting *self = online->state;
    self->removed[self->removed_count++ % MAX_REMOVED] = identity;
    for (int seat = 1; online->booted && seat < online->status.seats; seat++) {
        if (self->seats[seat].identity == identity) seat_end(online, seat, 0);
    }
    EACH_GUEST (guest, self) {
        if (guest->state >= GUEST_WAITING && guest->hello.identity == identity)
            admission_dismiss(online, guest, BYE_REMOVED, 0);
    }
}

void online_lock(Online *online, bool locked) {
    online->status.locked = locked;
}

void online_stop_waiting(Online *online) {
    Hosting *self = online->state;
    for (int seat = 1; online->booted && seat < online->status.seats; seat++) {
        if (online->status.roster.seats[seat].state != SEAT_ABSENT) continue;
        self->seats[seat].lost = true;
        seat_end(online, seat, 0);
    }
}
