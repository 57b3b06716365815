/* The host: it gathers each player's input, passes it on, and decides where the game ends. */
#include "online/hosting.h"

#include "base/memory.h"

/* No honest player's input is further than this past the host's. */
enum { MAX_INPUT_LEAD = MAX_PREDICTED + INPUT_DELAY + 1 };

static Guest *guest_at(Hosting *self, int peer) {
    for (Guest *guest = self->guests; guest < self->guests + MAX_GUESTS; guest++) {
        if (guest->state != GUEST_NONE && guest->contact.peer == peer) return guest;
    }
    return NULL;
}

static bool is_in_play(const Online *online, const Guest *guest) {
    return guest->seat != NO_SEAT && online->status.phase != ONLINE_LOBBY;
}

/* Input that others may have had cannot be taken back. */
static void end_seat(Online *online, int index, int last) {
    Seat *seat = &((Hosting *)online->state)->seats[index];
    seat->last = int_min(seat->last, int_max(last, online->log.known[index]));
}

/* To dismiss a player would stop everyone's game, so only the message is refused. */
static void refuse(Online *online, Guest *guest, const char *what) {
    if (!is_in_play(online, guest)) {
        online_announce(online, "refused a guest who sent %s", what);
        admission_dismiss(online, guest, BYE_BROKE_RULES, 0);
    } else if (!guest->refused_before) {
        guest->refused_before = true;
        online_announce(online, "refused %s from player %d", what, guest->seat + 1);
    }
}

/* What is wrong with it, or NULL. */
static const char *problem_with(const Online *online, const Guest *guest, const Sync *sync) {
    for (int seat = 0; seat < MAX_PLAYERS; seat++) {
        if (sync->spans[seat].runs.size == 0) continue;
        if (seat != guest->seat) return "another player's input";
        bool early = span_last(sync->spans[seat]) > online->log.known[0] + MAX_INPUT_LEAD;
        if (early || !is_in_play(online, guest)) return "input ahead of its time";
    }
    return NULL;
}

static void on_sync(Online *online, Guest *guest, const Sync *sync) {
    Hosting *self = online->state;
    const char *problem = problem_with(online, guest, sync);
    if (problem) {
        refuse(online, guest, problem);
        return;
    }
    if (!contact_hear(&guest->contact, sync, online->rollback.frame)) return;
    if (guest->seat == NO_SEAT) return;
    Seat *seat = &self->seats[guest->seat];
    seat->heard_at = online->now;
    if (!is_in_play(online, guest) || !sync->playing) return;
    end_seat(online, guest->seat, sync->last);
    span_apply(sync->spans[guest->seat], &online->log, guest->seat, seat->last);
}

static void on_mismatch(Online *online, Guest *guest, int frame) {
    if (is_in_play(online, guest)) {
        online_stop_for_mismatch(online, guest->contact.agreed, frame);
    } else {
        online_announce(online, "a guest fell out of step by frame %d, and was let go", frame);
        admission_dismiss(online, guest, BYE_MISMATCH, frame);
    }
}

static void on_bye(Online *online, Guest *guest, const Bye *bye) {
    if (bye->reason == BYE_MISMATCH) {
        on_mismatch(online, guest, bye->frame);
        return;
    }
    if (is_in_play(online, guest)) end_seat(online, guest->seat, 0);
    online->options.link.drop(online->options.link.user, guest->contact.peer);
    admission_forget(online, guest);
}

static void on_message(Online *online, Guest *guest, Bytes bytes) {
    Message message;
    if (!message_decode(bytes, &message)) {
        refuse(online, guest, "a malformed message");
    } else if (message.type == MESSAGE_HELLO && guest->state == GUEST_SILENT) {
        admission_hear(online, guest, &message.hello);
    } else if (message.type == MESSAGE_SYNC && guest->state == GUEST_ADMITTED) {
        on_sync(online, guest, &message.sync);
    } else if (message.type == MESSAGE_BYE) {
        on_bye(online, guest, &message.bye);
    } else {
        refuse(online, guest, "a message out of turn");
    }
}

static void on_relay(Online *online, bool open) {
    Hosting *self = online->state;
    if (online->status.cut_off != open) return;
    online->status.cut_off = !open;
    online_announce(online, open ? "the relay is back" : "the connection to the relay is lost");
    for (Guest *guest = self->guests; guest < self->guests + MAX_GUESTS; guest++) {
        if (guest->state != GUEST_NONE) admission_forget(online, guest);
    }
}

static void on_event(Online *online, const LinkEvent *event) {
    Guest *guest = guest_at(online->state, event->peer);
    if (event->peer == PEER_RELAY) {
        on_relay(online, event->type == LINK_OPENED);
    } else if (event->type == LINK_OPENED && !guest) {
        admission_open(online, event->peer);
    } else if (event->type == LINK_CLOSED && guest) {
        admission_forget(online, guest);
    } else if (event->type == LINK_MESSAGE && guest) {
        on_message(online, guest, event->message);
    }
}

static SeatNews review_seat(Online *online, int index) {
    Seat *seat = &((Hosting *)online->state)->seats[index];
    const Guest *guest = admission_seated(online, index);
    if (!seat->taken) return (SeatNews){.state = SEAT_OPEN};
    if (seat_is_finished(online, index))
        return (SeatNews){.state = seat->lost ? SEAT_LOST : SEAT_LEFT};
    if (guest && online->now - seat->heard_at < ABSENT_MS) {
        return (SeatNews){.state = guest->contact.latest.playing ? SEAT_PRESENT : SEAT_LOADING,
                          .ping_ms = (int)guest->contact.ping_ms};
    }
    int left = online_seconds_left(online, seat->heard_at + ABSENT_MS);
    if (left == 0 && online->status.phase == ONLINE_PLAYING) {
        seat->lost = true;
        end_seat(online, index, 0);
    }
    return (SeatNews){.state = SEAT_ABSENT,
                      .seconds_left = int_min(left, online->options.wait_seconds)};
}

/* Also finds the status's ping, and the lead over the slowest player. */
static Roster review_roster(Online *online) {
    const Hosting *self = online->state;
    Roster roster = {.seats[0].state = SEAT_PRESENT};
    int ping_ms = -1;
    online->lead = 0;
    for (int seat = 1; seat < online->status.seats; seat++) {
        roster.seats[seat] = review_seat(online, seat);
        if (roster.seats[seat].state != SEAT_PRESENT) continue;
        const Contact *contact = &admission_seated(online, seat)->contact;
        if (contact->lead > online->lead) online->lead = contact->lead;
        ping_ms = int_max(ping_ms, (int)contact->ping_ms);
    }
    if (ping_ms >= 0) online->status.ping_ms = ping_ms;
    for (const Guest *guest = self->guests; guest < self->guests + MAX_GUESTS; guest++) {
        roster.spectators += guest->state == GUEST_ADMITTED && guest->seat == NO_SEAT;
    }
    return roster;
}

static bool everyone_is_in(const Online *online) {
    const OnlineStatus *status = &online->status;
    for (int seat = 0; seat < status->seats; seat++) {
        if (status->roster.seats[seat].state != SEAT_PRESENT) return false;
    }
    return status->roster.spectators > 0 || !online->options.wants_audience;
}

static void review(Online *online) {
    Hosting *self = online->state;
    OnlineStatus *status = &online->status;
    admission_review(online);
    Roster roster = review_roster(online);
    if (status->phase != ONLINE_CLOSING) {
        int others_last = status->seats > 1 ? 0 : NO_END;
        for (int seat = 1; seat < status->seats; seat++) {
            others_last = int_max(others_last, self->seats[seat].last);
        }
        online->end = int_min(online->last, others_last);
        self->progress_at = online->now;
    }
    online_set_roster(online, &roster);
    if (status->phase == ONLINE_LOBBY && everyone_is_in(online)) status->phase = ONLINE_PLAYING;

    /* The seat of a player who has gone does nothing for the rest of the game. */
    int filled = int_min(online->log.known[0] + MAX_INPUT_LEAD, online->end);
    for (int seat = 1; seat < status->seats; seat++) {
        if (seat_is_finished(online, seat))
            input_log_extend(&online->log, seat, filled, &(PlayerInput){0});
    }
}

static void report(Online *online) {
    Hosting *self = online->state;
    Sync sync = online_sync(online);
    sync.playing = online->status.phase != ONLINE_LOBBY;
    sync.last = int_min(online->last, online->end);
    sync.roster = online->status.roster;
    if (online->last <= int_min(online->end, online->log.known[0]))
        sync.roster.seats[0].state = SEAT_LEFT;
    int guests = 0;
    for (Guest *guest = self->guests; guest < self->guests + MAX_GUESTS; guest++) {
        guests += guest->state >= GUEST_WAITING;
        if (guest->state != GUEST_ADMITTED) continue;
        Contact *contact = &guest->contact;
        if (!contact_agrees(contact, &online->rollback)) {
            on_mismatch(online, guest, contact->claim_frame);
            continue;
        }
        int64_t progress = (int64_t)guest->bundle_sent + contact->agreed;
        if (progress > guest->progress) self->progress_at = online->now;
        guest->progress = progress;
        unsigned others = guest->seat == NO_SEAT ? ~0u : ~(1u << guest->seat);
        contact_sync(contact, sync, &online->log, contact->latest.playing ? others : 0);
    }
    bool needed = guests > 0 && online->now - self->progress_at < FAREWELL_MS;
    if (online->status.phase == ONLINE_CLOSING && !needed) online_stop(online);
}

static void explain_end(Online *online) {
    const Hosting *self = online->state;
    int last = 1;
    for (int seat = 2; seat < online->status.seats; seat++) {
        if (self->seats[seat].last > self->seats[last].last) last = seat;
    }
    if (self->seats[last].lost) {
        online_explain(online, ENDING_BROKEN, "player %d did not come back", last + 1);
    } else {
        online_explain(online, ENDING_AGREED, "player %d has left", last + 1);
    }
}

static void say_goodbye(Online *online, ByeReason reason, int frame) {
    Hosting *self = online->state;
    for (Guest *guest = self->guests; guest < self->guests + MAX_GUESTS; guest++) {
        if (guest->state != GUEST_NONE) admission_dismiss(online, guest, reason, frame);
    }
}

static void free_state(Online *online) {
    Hosting *self = online->state;
    for (int i = 0; i < MAX_GUESTS; i++) buffer_free(&self->guests[i].head);
}

Online *online_host(Game *game, const OnlineOptions *options) {
    static const Role HOST = {on_event, review, report, explain_end, say_goodbye, free_state};
    Hosting *self = memory_alloc(1, sizeof *self);
    for (int seat = 0; seat < MAX_PLAYERS; seat++) self->seats[seat].last = NO_END;
    Online *online = online_create(game, options, &HOST, self);
    online->status.hosting = true;
    online->status.seats = online->log.seats = game->options.player_count;
    online_begin(online);
    return online;
}
