/* One online game played from the command line: a Session with its network and its terms. */
#pragma once

#include "app/session.h"
#include "online/net/network.h"
#include "online/online.h"

/* Where a host listens, and what its invite says. `run` takes these too, for its menu. */
extern const Option HOSTING_OPTIONS[];
extern const Option WAIT_OPTIONS[];

typedef struct {
    const char *cart; /* to host; or else */
    const char *invite;
    int players; /* 0 for the usual */
    bool spectator;
    int wait_seconds;
    const char *bind, *relay, *address; /* NULL if not given */
    int port;                           /* -1 if not given */
} NetGameOptions;

/* Reads those that the command has. False, once it has said why, on wrong usage. */
bool net_game_options_read(const Arguments *arguments, NetGameOptions *options);

typedef struct {
    Session session;
    bool session_is_open;
    Buffer package;
    Network *network;
    Online *online; /* NULL if the cart ended as it booted */
    char *invite;
} NetGame;

/* A host has booted its cart and printed the invite; a guest has yet to call. NULL on failure. */
NetGame *net_game_open(const SessionOptions *session, const NetGameOptions *options, Error *error);

/* Gives a guest a moment to get its cart, so that a window opens on the game, and not at all for a
 * quick refusal. False if it is over by then. */
bool net_game_await_cart(NetGame *net_game);

/* Leaves the game if it is still on, writes the recordings, and frees everything. */
ExitStatus net_game_close(NetGame *net_game);

/* The whole of `host` or `join`. */
ExitStatus net_game_play(const Arguments *arguments, const NetGameOptions *options);

/* In net_game_invite.c: starts listening or opens a room on the relay, and prints the invite. */
bool net_game_invite(NetGame *net_game, const NetGameOptions *options, Error *error);
