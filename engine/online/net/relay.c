#include "online/net/relay.h"

#include "base/memory.h"
#include "online/net/directory.h"
#include "online/net/network.h"
#include "online/net/web_server.h"

#include <stdarg.h>
#include <stdlib.h>

enum {
    CONNECTIONS_PER_ROOM = 4,
    SPARE_CONNECTIONS = 64,
    HOLD_SECONDS = 600, /* for which a room waits for its host, unless another needs its place */

    /* Each look at the sockets costs time for every one of them, so the more there are, the longer
     * the sleep between two looks. That keeps its share of the processor small. */
    IDLE_SLEEP_NS = 10 * NS_PER_MS,
    LEAST_SLEEP_NS = NS_PER_MS / 2,
    SLEEP_NS_PER_CONNECTION = 3000,

    /* Reliable packets cannot be dropped, so past these limits the connection is. A host sends a
     * cart at 1,000 a second. A guest sends only its greetings, its card and its goodbye. */
    HOST_RELIABLE_RATE = 4000,
    GUEST_RELIABLE_RATE = 10,

    REFUSAL_LINES_RATE = 20, /* so that strangers cannot fill the disk */
};

/* Allows a rate, and a second's worth at once. Starts full as {0}. */
typedef struct {
    int64_t spent; /* in thousandths of a packet */
    int64_t at;
} Allowance;

/* What a connection's owner is. */
enum { FOR_ROOM, FOR_LIST };

typedef struct Room Room;

typedef struct {
    Connection *connection; /* NULL if there is nobody */
    Room *room;
    uint16_t number; /* 0 for the host */
    Allowance once, reliable;
    bool warned;
} Member;

struct Room {
    int number; /* for the log, which never shows a name; 0 if the room is free */
    RoomName name;
    Code key;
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
    Directory directory;
    uint64_t forwarded, dropped, refused[REFUSAL_COUNT];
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
    relay->refused[refusal]++;
    if (!allow(&relay->refusal_lines, REFUSAL_LINES_RATE, relay->now)) {
        relay->refusals_unlogged++;
        return;
    }
    say(relay, "refused %s: %s", connection->caller, refusal_text(refusal));
}

static void tell(const Member *member, EnvelopeType type, uint16_t guest) {
    if (!member->connection) return;
    connection_send(member->connection, &(Envelope){type, .guest = guest});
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
    relay->refused[refusal] += refusal != REFUSAL_NONE;
    if (member == &member->room->host) {
        remove_host(relay, member->room, refusal);
    } else {
        remove_guest(relay, member, refusal);
    }
}

static Room *find_room(const Relay *relay, const RoomName *name) {
    for (Room *room = relay->rooms; room < relay->rooms + relay->options.rooms; room++) {
        if (room->number && secrets_equal(name, &room->name, sizeof *name)) return room;
    }
    return NULL;
}

/* A free one, or else the one that has waited longest for its host. */
static Room *make_room(Relay *relay) {
    Room *stalest = NULL;
    for (Room *room = relay->rooms; room < relay->rooms + relay->options.rooms; room++) {
        if (!room->number) return room;
        if (room->host.connection) continue;
        if (!stalest || room->vacated_at < stalest->vacated_at) stalest = room;
    }
    if (stalest) close_room(relay, stalest);
    return stalest;
}

static Refusal on_open(Relay *relay, Connection *connection, const Envelope *envelope) {
    Room *room = find_room(relay, &envelope->room);
    bool returning = room != NULL;
    if (returning && !secrets_equal(&envelope->key, &room->key, sizeof room->key))
        return REFUSAL_WRONG_CODE;
    if (returning && room->host.connection) remove_host(relay, room, REFUSAL_SILENCE);
    if (!returning) {
        if (!(room = make_room(relay))) return REFUSAL_RELAY_FULL;
        *room = (Room){++relay->last_room, envelope->room, envelope->key, .opened_at = relay->now};
    }
    enter(&room->host, room, 0, connection);
    say(relay, "room %d: %s by %s", room->number, returning ? "taken back" : "opened",
        connection->caller);
    return REFUSAL_NONE;
}

static Member *find_guest(Room *room, uint16_t number) {
    for (Member *guest = room->guests; guest < room->guests + MAX_GUESTS; guest++) {
        if (guest->connection && guest->number == number) return guest;
    }
    return NULL;
}

static Refusal on_knock(Relay *relay, Connection *connection, const Envelope *envelope) {
    Room *room = find_room(relay, &envelope->room);
    if (!room) return REFUSAL_WRONG_CODE;
    if (!room->host.connection) return REFUSAL_HOST_AWAY;
    if (room->guest_count == MAX_GUESTS) return REFUSAL_ROOM_FULL;
    Member *guest = room->guests;
    while (guest->connection) guest++;
    while (++room->last_guest == 0 || find_guest(room, room->last_guest)) continue;
    enter(guest, room, room->last_guest, connection);
    room->guest_count++;
    tell(&room->host, ENVELOPE_CAME, guest->number);
    say(relay, "room %d: guest %u joined from %s", room->number, guest->number, connection->caller);
    return REFUSAL_NONE;
}

static Refusal on_list(Relay *relay, Connection *connection, const Envelope *envelope) {
    if (!connection->owner) {
        if (relay->directory.count >= RELAY_MAX_ROOMS) return REFUSAL_RELAY_FULL;
        connection->purpose = FOR_LIST;
        connection_send(connection, &(Envelope){.type = ENVELOPE_ENTER});
    }
    directory_list(&relay->directory, connection, &envelope->listing);
    return REFUSAL_NONE;
}

static void on_lister(Relay *relay, const EndpointEvent *event) {
    if (event->type == ENDPOINT_ENVELOPE && event->envelope.type == ENVELOPE_LIST) {
        on_list(relay, event->connection, &event->envelope);
    } else {
        connection_close(event->connection, REFUSAL_MALFORMED);
        directory_remove(&relay->directory, event->connection);
    }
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
    } else if (event->envelope.type == ENVELOPE_LIST) {
        refusal = on_list(relay, connection, &event->envelope);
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
        say(relay, "room %d: dropping what %s sends beyond %d packets a second", room->number,
            member->connection->caller, rate);
    }
    member->warned = true;
    room->dropped++;
    relay->dropped++;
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
        connection_send(to->connection, &envelope);
        room->forwarded++;
        relay->forwarded++;
    }
}

static void on_event(Relay *relay, const EndpointEvent *event) {
    Member *member = event->connection->owner;
    if (event->type == ENDPOINT_OPENED) return;
    if (!member) {
        on_stranger(relay, event);
    } else if (event->connection->purpose == FOR_LIST) {
        on_lister(relay, event);
    } else if (event->type == ENDPOINT_CLOSED) {
        remove_member(relay, member, event->refusal);
    } else if (within_rate(relay, member, envelope_delivery(&event->envelope))) {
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
    uint64_t began = os_now();
    relay->now = net_now_ms();
    for (EndpointEvent event; endpoint_poll(relay->endpoint, &event);) on_event(relay, &event);
    endpoint_flush(relay->endpoint);
    if (relay->now - relay->swept_at >= MS_PER_SECOND) sweep(relay);
    uint64_t count = (uint64_t)endpoint_count(relay->endpoint);
    os_sleep_until(began +
                   (count ? LEAST_SLEEP_NS + count * SLEEP_NS_PER_CONNECTION : IDLE_SLEEP_NS));
}

/* ---- Its own pages ---- */

static void put_metric(Buffer *out, const char *name, const char *help, uint64_t value) {
    buffer_format(out, "# HELP cairn_%s %s\n# TYPE cairn_%s %s\ncairn_%s %llu\n", name, help, name,
                  text_ends_with(name, "_total") ? "counter" : "gauge", name,
                  (unsigned long long)value);
}

static void put_metrics(const Relay *relay, Buffer *out) {
    uint64_t rooms = 0, guests = 0;
    for (Room *room = relay->rooms; room < relay->rooms + relay->options.rooms; room++) {
        rooms += room->host.connection != NULL;
        guests += (uint64_t)room->guest_count;
    }
    put_metric(out, "rooms", "Rooms whose host is connected.", rooms);
    put_metric(out, "rooms_limit", "The most rooms.", (uint64_t)relay->options.rooms);
    put_metric(out, "listed_rooms", "Rooms in the public list.", (uint64_t)relay->directory.count);
    put_metric(out, "guests", "Guests in rooms.", guests);
    put_metric(out, "connections", "UDP and WebSocket connections.",
               (uint64_t)endpoint_count(relay->endpoint));
    put_metric(out, "packets_total", "Packets passed on.", relay->forwarded);
    put_metric(out, "dropped_packets_total", "Packets beyond the rate.", relay->dropped);
    buffer_format(out, "# HELP cairn_refusals_total Connections that were refused or lost.\n"
                       "# TYPE cairn_refusals_total counter\n");
    for (Refusal refusal = 0; refusal < REFUSAL_COUNT; refusal++) {
        if (refusal == REFUSAL_NONE) continue;
        buffer_format(out, "cairn_refusals_total{reason=\"%s\"} %llu\n", refusal_text(refusal),
                      (unsigned long long)relay->refused[refusal]);
    }
}

static bool answer(void *user, const char *path, Reply *reply) {
    Relay *relay = user;
    const Site *site = &relay->options.site;
    if (strcmp(path, LIST_PATH) == 0) {
        *reply = (Reply){HTTP_OK, JSON};
        buffer_set(&reply->made, directory_json(&relay->directory));
    } else if (strcmp(path, "/healthz") == 0) {
        *reply = (Reply){HTTP_OK, PLAIN_TEXT, bytes_of("ok\n")};
    } else if (strcmp(path, "/metrics") == 0) {
        *reply = (Reply){HTTP_OK, "text/plain; version=0.0.4"};
        put_metrics(relay, &reply->made);
    } else {
        return site->answer && site->answer(site->user, path, reply);
    }
    return true;
}

/* ---- Starting and stopping ---- */

Relay *relay_create(const RelayOptions *options, Error *error) {
    Relay *relay = memory_alloc(1, sizeof *relay);
    relay->options = *options;
    int wanted = options->rooms * CONNECTIONS_PER_ROOM + SPARE_CONNECTIONS;
    int allowed = int_max(os_allow_sockets(wanted + SPARE_SOCKETS) - SPARE_SOCKETS, 2);
    EndpointLimits limits = {allowed, options->per_address, REFUSAL_RELAY_FULL};
    Served served;
    relay->endpoint = server_open(
        &(ServerOptions){options->bind, options->port, limits, {relay, answer}}, &served, error);
    if (!relay->endpoint) {
        free(relay);
        return NULL;
    }
    relay->rooms = memory_alloc((size_t)options->rooms, sizeof(Room));
    bool everywhere = !served.place.name[0];
    Buffer place = {0}, url = {0};
    place_format(everywhere ? &(Place){"0.0.0.0", served.place.port} : &served.place, &place);
    say(relay, "listening on %s, for up to %d rooms", buffer_text(&place), options->rooms);
    if (allowed < wanted) say(relay, "the limit on open files allows only %d connections", allowed);
    Address own[MAX_OWN_ADDRESSES];
    if (everywhere && address_list_own(own))
        served.place = address_place((Address){own[0].ip, served.place.port});
    place_format_url(&served.place, &url);
    if (served.no_web.message[0]) {
        say(relay, "%s, so browsers cannot come", served.no_web.message);
    } else {
        say(relay, "its front page is %s/", buffer_text(&url));
    }
    buffer_free(&place);
    buffer_free(&url);
    return relay;
}

void relay_destroy(Relay *relay) {
    if (!relay) return;
    say(relay, "stopping");
    while (!endpoint_hang_up(relay->endpoint, REFUSAL_STOPPING))
        os_sleep_until(os_now() + NS_PER_MS);
    endpoint_destroy(relay->endpoint);
    directory_free(&relay->directory);
    free(relay->rooms);
    free(relay);
}
