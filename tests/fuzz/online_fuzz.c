/* An online game between a host, a player and a spectator, over a network in memory. The input
 * decides the fate of each message: most arrive, and some are lost, repeated, cut short, changed or
 * replaced. So every stage of a game meets messages that are nearly right. */
#include "fuzz.h"

#include "online/online.h"

#include <string.h>

enum { PEERS = 3, TICKS = 48, TICK_MS = 17, LONG_PAUSE_MS = 2500 };

/* The lowest values of a byte of input. Any other delivers the message as it is. */
typedef enum { INTACT, LOST, REPEATED, CUT, CHANGED, FILLED, REPLACED, REDIALLED, LATE } Fate;

typedef struct {
    LinkEventType type;
    int peer;
    size_t size;
    uint8_t data[MAX_MESSAGE_BYTES];
} Parcel;

typedef struct {
    struct Network *network;
    int index;    /* 0 is the host */
    Buffer inbox; /* of Parcel */
    size_t taken;
    uint8_t *message; /* exactly as long as the last one, so that reading past it shows */
    Online *online;
} Peer;

typedef struct Network {
    Bytes input;
    int64_t now;
    Peer peers[PEERS];
} Network;

static void post(Network *network, int from, int to, LinkEventType type, Parcel parcel) {
    parcel.type = type;
    parcel.peer = from;
    buffer_append(&network->peers[to].inbox, &parcel, sizeof parcel);
}

static void tell_both(Network *network, int a, int b, LinkEventType type) {
    post(network, a, b, type, (Parcel){0});
    post(network, b, a, type, (Parcel){0});
}

static void spoil(Parcel *parcel, Fate fate, Bytes *input) {
    size_t at = fuzz_byte(input) % parcel->size, count = fuzz_byte(input) % 8 + 1;
    if (fate == CUT) parcel->size = at;
    if (fate == REPLACED) count = parcel->size = fuzz_byte(input), at = 0;
    for (size_t i = at; fate != CUT && i < at + count && i < parcel->size; i++) {
        parcel->data[i] = fate == FILLED ? UINT8_MAX : (uint8_t)fuzz_byte(input);
    }
}

static void on_send(void *user, int to, Bytes message, Delivery delivery) {
    (void)delivery;
    const Peer *from = user;
    Network *network = from->network;
    check(to >= 0 && to < PEERS && message.size > 0 && message.size <= MAX_MESSAGE_BYTES);
    Parcel parcel = {.size = message.size};
    memcpy(parcel.data, message.data, message.size);
    Fate fate = (Fate)fuzz_byte(&network->input);
    if (fate >= CUT && fate <= REPLACED) spoil(&parcel, fate, &network->input);
    if (fate == LATE) network->now += LONG_PAUSE_MS;
    if (fate == REPEATED) post(network, from->index, to, LINK_MESSAGE, parcel);
    if (fate != LOST) post(network, from->index, to, LINK_MESSAGE, parcel);
    if (fate == REDIALLED) {
        tell_both(network, from->index, to, LINK_CLOSED);
        tell_both(network, from->index, to, LINK_OPENED);
    }
}

static bool on_poll(void *user, LinkEvent *event) {
    Peer *peer = user;
    if (peer->taken == peer->inbox.size / sizeof(Parcel)) return false;
    const Parcel *parcel = (const Parcel *)peer->inbox.data + peer->taken++;
    free(peer->message);
    peer->message = memcpy(malloc(parcel->size), parcel->data, parcel->size);
    *event = (LinkEvent){parcel->type, parcel->peer, {peer->message, parcel->size}, NULL};
    return true;
}

static void on_drop(void *user, int guest) {
    post(((Peer *)user)->network, 0, guest, LINK_CLOSED, (Parcel){0});
}

static void on_flush(void *user) {
    (void)user;
}

static int64_t on_now(void *user) {
    return ((Peer *)user)->network->now;
}

static PlayerInput take_input(void *user) {
    int64_t step = ((Peer *)user)->network->now / TICK_MS;
    return (PlayerInput){{(uint16_t)(step / 3 % 8), (int16_t)(step / 5), 0, false},
                         {step % 7 ? 0 : 'a'}};
}

static Cart *unpack(Bytes package, Error *error) {
    (void)package, (void)error;
    static Cart *cart;
    if (!cart)
        cart = fuzz_cart(bytes_of("function update() text(typed(2), pointer(2), 0, 7) end"),
                         ASSETS_NONE);
    return cart_retain(cart);
}

static Game *player_of(int index) {
    static Game *players[PEERS];
    GameOptions options = {.console.memory_limit = 4 * MIB, .frames = -1, .unheard = true};
    Error error;
    game_destroy(players[index]);
    return players[index] = game_create(&options, &(GameHooks){0}, &error);
}

static void open_peer(Network *network, int index) {
    Peer *peer = &network->peers[index];
    peer->network = network;
    peer->index = index;
    OnlineOptions options = {.link = {peer, on_poll, on_send, on_drop, on_flush, on_now},
                             .wait_seconds = 3,
                             .package = bytes_of("package"),
                             .seats = 2,
                             .identity = (uint64_t)index,
                             .spectator = index == 2,
                             .unpack = unpack};
    Game *game = player_of(index);
    if (index > 0) {
        peer->online = online_join(game, &options);
        tell_both(network, 0, index, LINK_OPENED);
        return;
    }
    Cart *cart = unpack((Bytes){0}, NULL);
    game_prepare(game, cart);
    cart_release(cart);
    peer->online = online_host(game, &options);
}

/* The host calls a rematch, or is reloaded from a place that may have been spoilt. */
static void interrupt(Network *network) {
    Peer *host = network->peers;
    Fate fate = (Fate)fuzz_byte(&network->input);
    if (fate == LOST) online_rematch(host->online);
    if (fate < REPEATED || fate > REPLACED) return;
    Buffer place = {0};
    online_write_standing(host->online, &place);
    Parcel parcel = {.size = place.size < MAX_MESSAGE_BYTES ? place.size : MAX_MESSAGE_BYTES};
    memcpy(parcel.data, place.data, parcel.size);
    buffer_free(&place);
    if (fate != REPEATED) spoil(&parcel, fate, &network->input);
    online_destroy(host->online);
    open_peer(network, 0);
    online_resume(host->online, (Bytes){parcel.data, parcel.size});
    for (int guest = 1; guest < PEERS; guest++) tell_both(network, 0, guest, LINK_OPENED);
}

void fuzz_one(Bytes input) {
    Network network = {.input = input, .now = 1};
    for (int i = 0; i < PEERS; i++) open_peer(&network, i);
    for (int tick = 0; tick < TICKS && (input.size == 0 || network.input.size > 0); tick++) {
        network.now += TICK_MS;
        if (tick == TICKS / 2) interrupt(&network);
        for (Peer *peer = network.peers; peer < network.peers + PEERS; peer++) {
            online_tick(peer->online, &(LocalInput){peer, take_input});
        }
    }
    /* Left alone, the game does get going. */
    check(input.size > 0 || online_status(network.peers[2].online)->phase == ONLINE_PLAYING);
    for (Peer *peer = network.peers; peer < network.peers + PEERS; peer++) {
        online_destroy(peer->online);
        buffer_free(&peer->inbox);
        free(peer->message);
    }
}
