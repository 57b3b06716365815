/* Peers of an online game in one process, with a pretend network and a pretend clock. */
#pragma once

#include "shell_rig.h"

#include "base/memory.h"
#include "online/online.h"

#include <stdlib.h>

enum { MAX_PEERS = 6, MAX_IN_FLIGHT = 8192 };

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
    int saves, silent_ticks;
} Peer;

struct World {
    int64_t now;
    Random random;
    int delay, jitter; /* each way */
    double loss;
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
    int64_t roll = random_between(&peer->random, 0, 39);
    if (roll < 6) peer->held.held.buttons ^= (uint16_t)(1 << roll);
    if (roll == 6) peer->held.held.pointer_x = (int16_t)random_between(&peer->random, -200, 200);
    PlayerInput input = peer->held;
    if (roll == 7) memset(input.typed, 'a' + peer->index, TYPED_MAX);
    return input;
}

static inline Peer *world_add(World *world, int frames, OnlineOptions *options) {
    Peer *peer = &world->peers[world->peer_count];
    *peer = (Peer){.world = world,
                   .index = world->peer_count++,
                   .random = random_seeded(random_next(&world->random)),
                   .period = 1000.0 / FRAME_RATE,
                   .next_tick = (double)world->now};
    GameHooks host = {.user = peer, .print = peer_print, .store = peer_store};
    peer->game = game_create(&(GameOptions){.seed = 5, .frames = frames}, &host, &(Error){0});
    *options =
        (OnlineOptions){.link = {peer, peer_poll, peer_send, peer_drop, peer_flush, peer_now},
                        .wait_seconds = REJOIN_SECONDS,
                        .identity = (uint64_t)peer->index,
                        .unpack = peer_unpack};
    return peer;
}

/* With a host whose game ends after `frames`. */
static inline World *world_create(uint64_t seed, const char *code, int players, int frames) {
    World *world = memory_alloc(1, sizeof *world);
    world->now = 1000;
    world->random = random_seeded(seed);
    OnlineOptions options;
    Peer *host = world_add(world, frames, &options);
    options.package = bytes_of(code);
    Cart *cart = cart_of_source(code);
    game_start_online(host->game, cart, players);
    cart_release(cart);
    host->online = online_host(host->game, &options);
    return world;
}

static inline Peer *world_join(World *world) {
    OnlineOptions options;
    Peer *guest = world_add(world, -1, &options);
    guest->online = online_join(guest->game, &options);
    world_post(world, (Datagram){world->now, LINK_OPENED, PEER_HOST, guest->index, {0}});
    world_post(world, (Datagram){world->now, LINK_OPENED, guest->index, PEER_HOST, {0}});
    return guest;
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
