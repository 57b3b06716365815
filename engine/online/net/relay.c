#include "online/net/relay.h"

#include "base/memory.h"
#include "online/net/endpoint.h"

#include <stdarg.h>
#include <stdlib.h>

enum {
    MS_PER_SECOND = 1000,
    SERVE_WAIT_MS = 20,
    MAX_EVENTS = 4096, /* between looks at the clock */
    CONNECTIONS_PER_ROOM = 4,
    SPARE_CONNECTIONS = 64,
    HOLD_SECONDS =
        90, /* a room waits this long for its host, and so outlasts its guests' patience */

    /* Reliable packets cannot be dropped, so past these limits the connection is. A host sends a
     * cart at 1,000 a second, and at most 64 to one guest before it hears back. A guest sends only
     * its hello and its goodbye. */
    HOST_RELIABLE_RATE = 4000,
    GUEST_RELIABLE_RATE = 10,
    MAX_UNACKNOWLEDGED = 256,

    REFUSAL_LINES_RATE = 20, /* so that strangers cannot fill the disk */
};

/* Allows a rate, and a second's worth at once. Starts full as {0}. */
typedef struct {
    int64_t spent; /* in thousandths of a packet */
    int64_t at;
} Allowance;

typedef struct Room Room;

typedef struct {
    Connection *connection; /* NULL if there is nobody */
    Room *room;
    uint16_t number; /* 0 for the host */
    Allowance once, reliable;
    bool warned;
} Member;

struct Room {
    int number; /* for the log, which never shows a code; 0 if the room is free */
    Code code, key;
    Member host, guests[MAX_GUESTS];
    int guest_count;
    uint16_t last_guest;
    int64_t opened_at, vacated_at;
    uint64_t forwarded, dropped;
};

struct Relay {
    RelayOptions options;
    Endpoint *endpoint;
    Room *rooms;
    int last_room;
    int64_t now, swept_at;
    Allowance refusal_lines;
    int refusals_unlogged;
};

static bool allow(Allowance *allowance, int64_t rate, int64_t now) {
    int64_t spent = allowance->spent - (now - allowance->at) * rate;
    *allowance = (Allowance){spent > 0 ? spent : 0, now};
    if (allowance->spent + MS_PER_SECOND > rate * MS_PER_SECOND) return false;
    allowance->spent += MS_PER_SECOND;
    return true;
}

static PRINTF_LIKE(2, 3) void say(const Relay *relay, const char *format, ...) {
    Error line;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&line, format, arguments);
    va_end(arguments);
    relay->options.log(line.message);
}

static void refuse(Relay *relay, Connection *connection, Refusal refusal) {
    connection_close(connection, refusal);
    if (!allow(&relay->refusal_lines, REFUSAL_LINES_RATE, relay->now)) {
        relay->refusals_unlogged++;
        return;
    }
    say(relay, "refused %s:%u: %s", address_place(connection->address).name,
        connection->address.port, refusal_text(refusal));
}

static void tell(const Member *member, EnvelopeType type, uint16_t guest) {
    if (!member->connection) return;
    connection_send(member->connection, &(Envelope){type, .guest = guest}, SEND_RELIABLY);
}

static void enter(Member *member, Room *room, uint16_t number, Connection *connection) {
    *member = (Member){.connection = connection, .room = room, .number = number};
    connection->owner = member;
    tell(member, ENVELOPE_ENTER, 0);
}

static void close_room(Relay *relay, Room *room) {
    say(relay, "room %d: closed after %lld s, with %llu packets passed on and %llu dropped",
        room->number, (long long)((relay->now - room->opened_at) / MS_PER_SECOND),
        (unsigned long long)room->forwarded, (unsigned long long)room->dropped);
    *room = (Room){0};
}

static void remove_guest(Relay *relay, Member *guest, Refusal refusal) {
    say(relay, "room %d: guest %u left: %s", guest->room->number, guest->number,
        refusal_text(refusal));
    connection_close(guest->connection, refusal);
    guest->connection = NULL;
    guest->room->guest_count--;
    tell(&guest->room->host, ENVELOPE_WENT, guest->number);
}

/* The guests are put out too, and start afresh with the host if it returns. */
static void remove_host(Relay *relay, Room *room, Refusal refusal) {
    say(relay, "room %d: the host left: %s", room->number, refusal_text(refusal));
    connection_close(room->host.connection, refusal);
    room->host.connection = NULL;
    room->vacated_at = relay->now;
    for (Member *guest = room->guests; guest < room->guests + MAX_GUESTS; guest++) {
        if (guest->connection) remove_guest(relay, guest, REFUSAL_HOST_AWAY);
    }
    if (refusal != REFUSAL_SILENCE) close_room(relay, room);
}

static void remove_member(Relay *relay, Member *member, Refusal refusal) {
    if (member == &member->room->host) {
        remove_host(relay, member->room, refusal);
    } else {
        remove_guest(relay, member, refusal);
    }
}

/* With no code, a free one. */
static Room *find_room(const Relay *relay, const Code *code) {
    for (Room *room = relay->rooms; room < relay->rooms + relay->options.rooms; room++) {
        if (code ? room->number && code_equal(code, &room->code) : !room->number) return room;
    }
    return NULL;
}

static Refusal on_open(Relay *relay, Connection *connection, const Envelope *envelope) {
    Room *room = find_room(relay, &envelope->code);
    bool returning = room != NULL;
    if (returning && !code_equal(&envelope->key, &room->key)) return REFUSAL_WRONG_CODE;
    if (returning && room->host.connection) remove_host(relay, room, REFUSAL_SILENCE);
    if (!returning) {
        if (!(room = find_room(relay, NULL))) return REFUSAL_RELAY_FULL;
        *room = (Room){++relay->last_room, envelope->code, envelope->key, .opened_at = relay->now};
    }
    enter(&room->host, room, 0, connection);
    say(relay, "room %d: %s by %s:%u", room->number, returning ? "taken back" : "opened",
        address_place(connection->address).name, connection->address.port);
    return REFUSAL_NONE;
}

static Member *find_guest(Room *room, uint16_t number) {
    for (Member *guest = room->guests; guest < room->guests + MAX_GUESTS; guest++) {
        if (guest->connection && guest->number == number) return guest;
    }
    return NULL;
}

static Refusal on_knock(Relay *relay, Connection *connection, const Envelope *envelope) {
    Room *room = find_room(relay, &envelope->code);
    if (!room) return REFUSAL_WRONG_CODE;
    if (!room->host.connection) return REFUSAL_HOST_AWAY;
    if (room->guest_count == MAX_GUESTS) return REFUSAL_ROOM_FULL;
    Member *guest = room->guests;
    while (guest->connection) guest++;
    while (++room->last_guest == 0 || find_guest(room, room->last_guest)) continue;
    enter(guest, room, room->last_guest, connection);
    room->guest_count++;
    tell(&room->host, ENVELOPE_CAME, guest->number);
    say(relay, "room %d: guest %u joined from %s:%u", room->number, guest->number,
        address_place(connection->address).name, connection->address.port);
    return REFUSAL_NONE;
}

static void on_stranger(Relay *relay, const EndpointEvent *event) {
    Connection *connection = event->connection;
    Refusal refusal = REFUSAL_MALFORMED;
    if (event->type == ENDPOINT_CLOSED) {
        refusal = event->refusal;
    } else if (event->envelope.type == ENVELOPE_OPEN) {
        refusal = on_open(relay, connection, &event->envelope);
    } else if (event->envelope.type == ENVELOPE_KNOCK) {
        refusal = on_knock(relay, connection, &event->envelope);
    }
    if (refusal != REFUSAL_NONE) refuse(relay, connection, refusal);
}

static bool within_rate(Relay *relay, Member *member, Delivery delivery) {
    Room *room = member->room;
    bool is_host = member == &room->host;
    if (delivery == SEND_RELIABLY) {
        int rate = is_host ? HOST_RELIABLE_RATE : GUEST_RELIABLE_RATE;
        if (allow(&member->reliable, rate, relay->now)) return true;
        remove_member(relay, member, REFUSAL_TOO_FAST);
        return false;
    }
    int rate = relay->options.rate * (is_host ? int_max(room->guest_count, 1) : 1);
    if (allow(&member->once, rate, relay->now)) return true;
    if (!member->warned) {
        say(relay, "room %d: dropping what %s:%u sends beyond %d packets a second", room->number,
            address_place(member->connection->address).name, member->connection->address.port,
            rate);
    }
    member->warned = true;
    room->dropped++;
    return false;
}

/* A guest's packets go to its host under the guest's own number, whatever it wrote there. */
static void on_member(Relay *relay, Member *from, const EndpointEvent *event) {
    Room *room = from->room;
    Envelope envelope = event->envelope;
    bool from_host = from == &room->host;
    Member *to = from_host ? find_guest(room, envelope.guest) : &room->host;
    if (envelope.type == ENVELOPE_WENT && from_host) {
        if (to) remove_guest(relay, to, REFUSAL_NONE);
    } else if (envelope.type != ENVELOPE_DATA) {
        remove_member(relay, from, REFUSAL_MALFORMED);
    } else if (to) {
        envelope.guest = from->number;
        connection_send(to->connection, &envelope, event->delivery);
        room->forwarded++;
        if (to->connection->unacknowledged > MAX_UNACKNOWLEDGED) {
            remove_member(relay, to, REFUSAL_TOO_SLOW);
        }
    }
}

static void on_event(Relay *relay, const EndpointEvent *event) {
    Member *member = event->connection->owner;
    if (event->type == ENDPOINT_OPENED) return;
    if (!member) {
        on_stranger(relay, event);
    } else if (event->type == ENDPOINT_CLOSED) {
        remove_member(relay, member, event->refusal);
    } else if (within_rate(relay, member, event->delivery)) {
        on_member(relay, member, event);
    }
}

static void sweep(Relay *relay) {
    relay->swept_at = relay->now;
    for (Room *room = relay->rooms; room < relay->rooms + relay->options.rooms; room++) {
        bool vacant = room->number && !room->host.connection;
        if (vacant && relay->now - room->vacated_at > HOLD_SECONDS * MS_PER_SECOND) {
            close_room(relay, room);
        }
    }
    if (relay->refusals_unlogged > 0) say(relay, "refused %d more", relay->refusals_unlogged);
    relay->refusals_unlogged = 0;
}

void relay_serve(Relay *relay) {
    EndpointEvent event;
    int handled = 0;
    for (; handled < MAX_EVENTS && endpoint_poll(relay->endpoint, &event); handled++) {
        relay->now = net_now_ms();
        on_event(relay, &event);
    }
    relay->now = net_now_ms();
    if (relay->now - relay->swept_at >= MS_PER_SECOND) sweep(relay);
    if (handled < MAX_EVENTS) endpoint_wait(relay->endpoint, SERVE_WAIT_MS);
}

Relay *relay_create(const RelayOptions *options, Error *error) {
    int connections = options->rooms * CONNECTIONS_PER_ROOM + SPARE_CONNECTIONS;
    Endpoint *endpoint =
        endpoint_create(&(EndpointOptions){options->address, int_min(connections, MAX_CONNECTIONS),
                                           options->per_address},
                        error);
    if (!endpoint) return NULL;
    Relay *relay = memory_alloc(1, sizeof *relay);
    relay->options = *options;
    relay->endpoint = endpoint;
    relay->rooms = memory_alloc((size_t)options->rooms, sizeof(Room));
    Place place = address_place(endpoint_address(endpoint));
    say(relay, "listening on %s:%u, for up to %d rooms", place.name, place.port, options->rooms);
    return relay;
}

void relay_destroy(Relay *relay) {
    if (!relay) return;
    say(relay, "stopping");
    while (!endpoint_hang_up(relay->endpoint, REFUSAL_STOPPING)) endpoint_wait(relay->endpoint, 1);
    endpoint_destroy(relay->endpoint);
    free(relay->rooms);
    free(relay);
}
