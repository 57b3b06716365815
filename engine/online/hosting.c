/* The host: it gathers each player's input, passes it on, and decides where the game ends. */
#include "online/hosting.h"

#include "base/memory.h"

/* No honest player's input is further than this past the host's. */
enum { MAX_INPUT_LEAD = MAX_PREDICTED_AT_REST + INPUT_DELAY + 1 };

static Guest *guest_at(Hosting *self, int peer) {
    EACH_GUEST (guest, self) {
        if (guest->state != GUEST_NONE && guest->contact.peer == peer) return guest;
    }
    return NULL;
}

static bool is_in_play(const Online *online, const Guest *guest) {
    return guest->seat != NO_SEAT && online->status.phase != ONLINE_LOBBY;
}

/* To dismiss a player would stop everyone's game, so only the message is refused. */
static void refuse(Online *online, Guest *guest, const char *what) {
    if (!is_in_play(online, guest)) {
        online_announce(online, "refused a guest who sent %s", what);
        admission_dismiss(online, guest, BYE_BROKE_RULES, 0);
    } else if (!guest->refused_before) {
        guest->refused_before = true;
        online_announce(online, "refused %s from %s", what,
                        online_who(&online->status, guest->seat).text);
    }
}

/* What is wrong with it, or NULL. */
static const char *problem_with(const Online *online, const Guest *guest, const Sync *sync) {
    for (int seat = 0; seat < MAX_PLAYERS; seat++) {
        if (span_last(sync->spans[seat]) <= online->log.known[seat]) continue;
        if (seat != guest->seat) return "another player's input";
        bool early = span_last(sync->spans[seat]) > online->log.known[0] + MAX_INPUT_LEAD;
        if (early || !is_in_play(online, guest)) return "input ahead of its time";
    }
    return NULL;
}

static void on_sync(Online *online, Guest *guest, const Sync *sync) {
    Hosting *self = online->state;
    if (sync->serial != guest->contact.serial) return;
    bool mends = self->mending && is_in_play(online, guest);
    const char *problem = mends ? NULL : problem_with(online, guest, sync);
    if (problem) {
        refuse(online, guest, problem);
        return;
    }
    if (!contact_hear(&guest->contact, sync, online->rollback.frame)) return;
    if (guest->seat == NO_SEAT) return;
    self->seats[guest->seat].heard_at = online->now;
    if (!is_in_play(online, guest) || !sync->playing) return;
    seat_end(online, guest->seat, sync->last);
    for (int seat = 0; seat < online->status.seats; seat++) {
        span_apply(sync->spans[seat], &online->log, seat, self->seats[seat].last);
    }
}

static void on_card(Online *online, Guest *guest, const Card *card) {
    guest->card = *card;
    guest->hello.name = card->name;
    guest->has_card = guest->hello.has_cart = true;
    if (guest->seat == NO_SEAT) return;
    ((Hosting *)online->state)->seats[guest->seat].name = card->name;
    admission_tell_names(online);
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
    if (is_in_play(online, guest)) seat_end(online, guest->seat, 0);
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
    } else if (message.type == MESSAGE_CARD && guest->state == GUEST_ADMITTED) {
        on_card(online, guest, &message.card);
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
    EACH_GUEST (guest, self) {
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
        const Contact *contact = &guest->contact;
        bool ready = online->booted ? contact->latest.playing : guest->has_card;
        seat->doing = contact->latest.doing;
        return (SeatNews){ready ? SEAT_PRESENT : SEAT_LOADING, seat->doing, (int)contact->ping_ms};
    }
    int left = online_seconds_left(online, seat->heard_at + ABSENT_MS);
    if (left == 0 && online->status.phase == ONLINE_PLAYING) {
        seat->lost = true;
        seat_end(online, index, 0);
    }
    return (SeatNews){SEAT_ABSENT, seat->doing,
                      .seconds_left = int_min(left, online->options.wait_seconds)};
}

/* Also finds the status's ping, and the lead over the slowest player. */
static Roster review_roster(Online *online) {
    const Hosting *self = online->state;
    Roster roster = {.seats[0] = {SEAT_PRESENT, online->doing}};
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

static bool all_have_gathered(Online *online) {
    for (int seat = 1; seat < online->status.seats; seat++) {
        if (seat_is_finished(online, seat)) continue;
        const Guest *guest = admission_seated(online, seat);
        if (!guest || !guest->contact.latest.playing) return false;
        for (int other = 0; other < online->status.seats; other++) {
            if (guest->contact.latest.known[other] > online->log.known[other]) return false;
        }
    }
    return true;
}

static void review(Online *online) {
    Hosting *self = online->state;
    OnlineStatus *status = &online->status;
    admission_review(online);
    Roster roster = review_roster(online);
    if (status->phase == ONLINE_LOBBY) {
        lobby_review(online, &roster);
        return;
    }
    if (status->phase != ONLINE_CLOSING) {
        int others_last = status->seats > 1 ? 0 : NO_END;
        for (int seat = 1; seat < status->seats; seat++) {
            others_last = int_max(others_last, self->seats[seat].last);
        }
        online->end = int_min(online->last, others_last);
        self->progress_at = online->now;
    }
    online_set_roster(online, &roster);
    if (online->gathering && all_have_gathered(online)) online->gathering = self->mending = false;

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
    sync.playing = online->booted && !online->gathering;
    sync.mending = self->mending;
    sync.stays = online->status.stays = online->options.attended && !online->leave_by;
    EACH_GUEST (guest, self) sync.calm &= guest->state == GUEST_NONE || guest->contact.latest.calm;
    sync.last = int_min(online->last, online->end);
    sync.roster = online->status.roster;
    if (!sync.stays && online->last <= int_min(online->end, online->log.known[0]))
        sync.roster.seats[0].state = SEAT_LEFT;
    int guests = 0;
    EACH_GUEST (guest, self) {
        guests += guest->state >= GUEST_WAITING;
        if (guest->state != GUEST_ADMITTED) continue;
        Contact *contact = &guest->contact;
        if (online->booted && !contact_agrees(contact, &online->rollback)) {
            on_mismatch(online, guest, contact->claim_frame);
            continue;
        }
        int64_t progress = (int64_t)guest->bundle_sent + contact->agreed;
        if (progress > guest->progress) self->progress_at = online->now;
        guest->progress = progress;
        unsigned others = guest->seat == NO_SEAT ? ~0u : ~(1u << guest->seat);
        contact_sync(contact, sync, &online->log, contact->latest.playing ? others : 0);
    }
    bool needed = sync.stays || (guests > 0 && online->now - self->progress_at < FAREWELL_MS);
    if (online->status.phase == ONLINE_CLOSING && !needed) online_stop(online);
}

static void explain_end(Online *online) {
    const Hosting *self = online->state;
    int last = 1;
    for (int seat = 2; seat < online->status.seats; seat++) {
        if (self->seats[seat].last > self->seats[last].last) last = seat;
    }
    Name who = online_who(&online->status, last);
    if (self->seats[last].lost) {
        online_explain(online, ENDING_BROKEN, "%s did not come back", who.text);
    } else {
        online_explain(online, ENDING_AGREED, "%s has left", who.text);
    }
}

static void say_goodbye(Online *online, ByeReason reason, int frame) {
    Hosting *self = online->state;
    EACH_GUEST (guest, self) {
        if (guest->state != GUEST_NONE) admission_dismiss(online, guest, reason, frame);
    }
}

static void free_state(Online *online) {
    Hosting *self = online->state;
    for (int i = 0; i < MAX_GUESTS; i++) buffer_free(&self->guests[i].head);
}

Online *online_host(Game *game, const OnlineOptions *options) {
    static const Role HOST = {
        on_event, review, report, explain_end, say_goodbye, admission_tell_names, free_state};
    Hosting *self = memory_alloc(1, sizeof *self);
    const Replay *replay = game->options.replay;
    self->seed = replay && replay->has_seed ? replay->seed : game->options.seed;
    Online *online = online_create(game, options, &HOST, self);
    online->status.hosting = true;
    online_load_card(online);
    online_rematch(online);
    return online;
}
