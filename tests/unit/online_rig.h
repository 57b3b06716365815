/* Peers of an online game in one process, with a pretend network and a pretend clock. */
#pragma once

#include "shell_rig.h"

#include "base/memory.h"
#include "online/online.h"

#include <stdlib.h>

enum { MAX_PEERS = 8, MAX_IN_FLIGHT = 8192, SECOND = 1000, WAIT_SECONDS = 60 };

typedef struct {
    int64_t due;
    LinkEventType type;
    int from, to;
    Buffer bytes;
} Datagram;

typedef struct World World;

typedef struct {
    World *world;
    int index; /* 0 is the host */
    Game *game;
    Online *online;
    Random random;
    PlayerInput held;
    double period, next_tick; /* in milliseconds */
    Buffer printed, heard, borrowed;
    Card card; /* as its owner keeps it */
    int saves, silent_ticks, sent;
    int idleness; /* it does something once in so many frames; 0 to mash */
} Peer;

struct World {
    int64_t now;
    Random random;
    int delay, jitter; /* each way */
    double loss;
    bool attended; /* for the peers that are added next */
    const char *code;
    int seats, frames;
    Peer peers[MAX_PEERS];
    int peer_count;
    Datagram flying[MAX_IN_FLIGHT];
    int flying_count;
};

static inline void world_post(World *world, Datagram datagram) {
    assert_true(world->flying_count < MAX_IN_FLIGHT);
    world->flying[world->flying_count++] = datagram;
}

static inline void peer_send(void *user, int to, Bytes message, Delivery delivery) {
    Peer *peer = user;
    World *world = peer->world;
    assert_true(message.size <= MAX_MESSAGE_BYTES);
    peer->sent++;
    Datagram datagram = {world->now + world->delay, LINK_MESSAGE, peer->index, to, {0}};
    if (delivery == SEND_ONCE) {
        if (random_float(&world->random) < world->loss) return;
        datagram.due += random_between(&world->random, -world->jitter, world->jitter);
    }
    buffer_append(&datagram.bytes, message.data, message.size);
    world_post(world, datagram);
}

static inline bool peer_poll(void *user, LinkEvent *event) {
    Peer *peer = user;
    World *world = peer->world;
    for (Datagram *at = world->flying; at < world->flying + world->flying_count; at++) {
        if (at->to != peer->index || at->due > world->now) continue;
        buffer_free(&peer->borrowed);
        peer->borrowed = at->bytes;
        *event = (LinkEvent){at->type, at->from, .message = buffer_bytes(&peer->borrowed)};
        memmove(at, at + 1, (size_t)(world->flying + --world->flying_count - at) * sizeof *at);
        return true;
    }
    return false;
}

static inline void peer_drop(void *user, int to) {
    (void)user, (void)to;
}

static inline void peer_flush(void *user) {
    (void)user;
}

static inline int64_t peer_now(void *user) {
    return ((Peer *)user)->world->now;
}

static inline void peer_print(void *user, Bytes text) {
    buffer_append(&((Peer *)user)->printed, text.data, text.size);
}

static inline void peer_store(void *user, Bytes save) {
    (void)save;
    ((Peer *)user)->saves++;
}

/* The package is the cart's code. */
static inline Cart *peer_unpack(Bytes package, Error *error) {
    (void)error;
    char *code = memory_copy(package.data, package.size);
    Cart *cart = cart_of_source(code);
    free(code);
    return cart;
}

/* Mashes buttons, and now and then moves the pointer or types all that it may. */
static inline PlayerInput peer_mash(void *user) {
    Peer *peer = user;
    int64_t roll = random_between(&peer->random, 0, peer->idleness ? 8 * peer->idleness : 39);
    if (roll < 6) peer->held.held.buttons ^= (uint16_t)(1 << roll);
    if (roll == 6) peer->held.held.pointer_x = (int16_t)random_between(&peer->random, -200, 200);
    PlayerInput input = peer->held;
    if (roll == 7) memset(input.typed, 'a' + peer->index, TYPED_MAX);
    return input;
}

static inline void peer_load_card(void *user, const CartInfo *info, Card *card) {
    (void)info;
    card_set_data(card, card_data(&((Peer *)user)->card));
}

static inline void peer_store_card(void *user, const CartInfo *info, Bytes data) {
    (void)info;
    card_set_data(&((Peer *)user)->card, data);
}

static inline const OnlineStatus *status_of(const Peer *peer) {
    return online_status(peer->online);
}

static inline Peer *world_add(World *world) {
    Peer *peer = &world->peers[world->peer_count];
    *peer = (Peer){.world = world,
                   .index = world->peer_count++,
                   .random = random_seeded(random_next(&world->random)),
                   .period = 1000.0 / FRAME_RATE,
                   .next_tick = (double)world->now};
    return peer;
}

/* Starts the peer's program, or starts it again with nothing but its card. */
static inline OnlineOptions peer_start(Peer *peer, int frames) {
    online_destroy(peer->online);
    game_destroy(peer->game);
    buffer_free(&peer->printed);
    peer->saves = 0;
    GameHooks hooks = {.user = peer, .print = peer_print, .store = peer_store};
    peer->game = game_create(&(GameOptions){.seed = 5, .frames = frames}, &hooks, &(Error){0});
    return (OnlineOptions){.link = {peer, peer_poll, peer_send, peer_drop, peer_flush, peer_now},
                           .wait_seconds = WAIT_SECONDS,
                           .attended = peer->world->attended,
                           .name = peer->card.name,
                           .load_card = peer_load_card,
                           .store_card = peer_store_card,
                           .user = peer,
                           .identity = (uint64_t)peer->index,
                           .unpack = peer_unpack};
}

static inline void world_start_host(World *world) {
    Peer *host = world->peers;
    OnlineOptions options = peer_start(host, world->frames);
    options.package = bytes_of(world->code);
    options.seats = world->seats;
    Cart *cart = cart_of_source(world->code);
    game_prepare(host->game, cart);
    cart_release(cart);
    host->online = online_host(host->game, &options);
}

/* With a host whose game ends after `frames`. */
static inline World *world_create(uint64_t seed, const char *code, int players, int frames) {
    World *world = memory_alloc(1, sizeof *world);
    world->now = 1000;
    world->random = random_seeded(seed);
    world->code = code;
    world->seats = players;
    world->frames = frames;
    world_add(world);
    world_start_host(world);
    return world;
}

/* Loses all that is on its way, and makes the guest's connection afresh. */
static inline void peer_call(Peer *guest) {
    World *world = guest->world;
    int kept = 0;
    for (Datagram *at = world->flying; at < world->flying + world->flying_count; at++) {
        if (at->to == guest->index || at->from == guest->index) {
            buffer_free(&at->bytes);
        } else {
            world->flying[kept++] = *at;
        }
    }
    world->flying_count = kept;
    world_post(world, (Datagram){world->now, LINK_CLOSED, guest->index, PEER_HOST, {0}});
    world_post(world, (Datagram){world->now, LINK_OPENED, PEER_HOST, guest->index, {0}});
    world_post(world, (Datagram){world->now, LINK_OPENED, guest->index, PEER_HOST, {0}});
}

static inline Peer *peer_join(Peer *guest) {
    OnlineOptions options = peer_start(guest, -1);
    guest->online = online_join(guest->game, &options);
    peer_call(guest);
    return guest;
}

static inline Peer *world_join_as(World *world, const char *name) {
    Peer *guest = world_add(world);
    guest->card.name = name_from(bytes_of(name));
    return peer_join(guest);
}

static inline Peer *world_join(World *world) {
    return world_join_as(world, "");
}

/* As a window does. A peer whose period is 0 has crashed. */
static inline void peer_tick(Peer *peer) {
    if (peer->period == 0 || (double)peer->world->now < peer->next_tick) return;
    OnlineTick tick = online_tick(peer->online, &(LocalInput){peer, peer_mash});
    peer->next_tick += peer->period * (tick.early ? 1 + HOLD_BACK : 1);
    if (tick.ran) {
        buffer_append(&peer->heard, game_sound(peer->game), sizeof(SoundFrame));
    }
    peer->silent_ticks += !tick.ran && online_status(peer->online)->phase == ONLINE_PLAYING;
}

static inline void world_run(World *world, int ms) {
    for (int64_t end = world->now + ms; world->now < end; world->now++) {
        for (int i = 0; i < world->peer_count; i++) peer_tick(&world->peers[i]);
    }
}

static inline void world_destroy(World *world) {
    for (Peer *peer = world->peers; peer < world->peers + world->peer_count; peer++) {
        online_destroy(peer->online);
        game_destroy(peer->game);
        buffer_free(&peer->printed);
        buffer_free(&peer->heard);
        buffer_free(&peer->borrowed);
    }
    for (int i = 0; i < world->flying_count; i++) buffer_free(&world->flying[i].bytes);
    free(world);
}

static const char MIXER[] =
    "local sum = 0\n"
    "function update()\n"
    "  for p = 1, playerCount() do\n"
    "    if pressed('a', p) then sum = sum + math.random(1000) end\n"
    "    sum = (sum * 3 + (button('left', p) and p or 0) + pointer(p) + #typed(p)) % 99991\n"
    "  end\n"
    "  if frame() % 7 == 0 then print(frame(), sum) end\n"
    "  if frame() % 100 == 0 then saveData { frame() } end\n"
    "  playTone(220 + frame() // 8 % 5 * 110, 2)\n"
    "  setPixel(frame() % 128, 0, sum % 32)\n"
    "end\n";

/* Each peer still there printed and ended on what the host's log gives offline. Returns its sound.
 */
static inline Buffer assert_all_equal_offline(const World *world, int frames) {
    const Replay *log = &world->peers[0].game->log;
    Peer alone = {0};
    alone.game = game_create(&(GameOptions){.frames = frames, .replay = log},
                             &(GameHooks){.user = &alone, .print = peer_print, .store = peer_store},
                             &(Error){0});
    game_start(alone.game, world->peers[0].game->cart);
    while (alone.game->state == GAME_RUNNING) {
        game_tick(alone.game, &(FrameInput){0});
        buffer_append(&alone.heard, game_sound(alone.game), sizeof(SoundFrame));
    }
    for (const Peer *peer = world->peers; peer < world->peers + world->peer_count; peer++) {
        if (peer->period == 0) continue;
        assert_int_equal(status_of(peer)->phase, ONLINE_OVER);
        assert_int_equal(status_of(peer)->ending, ENDING_AGREED);
        assert_int_equal(peer->game->frame, frames);
        assert_string_equal(buffer_text(&peer->printed), buffer_text(&alone.printed));
        assert_int_equal(picture_hash(peer->game), picture_hash(alone.game));
        assert_int_equal(peer->saves, peer->index == 0 ? alone.saves : 0);
    }
    game_destroy(alone.game);
    buffer_free(&alone.printed);
    return alone.heard;
}

static inline void finish(World *world, int frames) {
    Buffer sound = assert_all_equal_offline(world, frames);
    buffer_free(&sound);
    world_destroy(world);
}
