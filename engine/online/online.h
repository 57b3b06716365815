/* An online game, as its host or as a guest. It drives a Game by rollback, over a Link.
 *
 * The host is the hub: each guest sends it one player's input, and gets everyone else's back. Every
 * peer runs the whole game. It lasts while the host and one other player are in it. */
#pragma once

#include "online/message.h"
#include "timeline/game.h"
#include "timeline/rollback.h"

enum { INPUT_DELAY = 2, REJOIN_SECONDS = 60 };

/* The share of a frame by which an early peer puts off its next tick. Sound follows a clock that is
 * this far off without a gap. */
#define HOLD_BACK 0.004

typedef struct Online Online;

typedef struct {
    Link link;
    int wait_seconds;   /* for a peer that has dropped */
    bool records_sound; /* the game's hooks keep the sound of each frame */

    /* May be NULL. Called when a frame has run for the first time, predicted or not. */
    void (*on_frame)(void *user, const Console *console);
    void *user;

    /* For a host. */
    Bytes package;       /* the cart; borrowed */
    bool wants_audience; /* the game also waits for its first spectator */

    /* For a guest. */
    uint64_t identity; /* unguessable */
    bool spectator;
    Cart *(*unpack)(Bytes package, Error *error);
} OnlineOptions;

typedef enum {
    ONLINE_CALLING, /* a guest waits to be let in */
    ONLINE_LOADING,
    ONLINE_LOBBY,
    ONLINE_PLAYING,
    ONLINE_CLOSING, /* no more frames will run here, but others may still need us */
    ONLINE_OVER,
} OnlinePhase;

typedef enum {
    ENDING_AGREED, /* the cart quit, or a player left */
    ENDING_BROKEN,
    ENDING_MISMATCH,
} Ending;

typedef struct {
    OnlinePhase phase;
    bool hosting;
    int seat, seats;
    Roster roster;
    int percent;      /* of loading, or of catching up */
    bool catching_up; /* with a game that is far ahead */
    int ping_ms;      /* to the host, or to its farthest player */
    int stalled_ms;   /* since a frame last ran */
    bool cut_off;     /* from the host, or as a host from the relay */
    int seconds_left; /* before a guest that is cut off gives up */
    Error news;       /* the latest that happened; the game's hooks are told too */
    int news_count;
    Ending ending;
    Error farewell; /* why it is over; empty if this peer or the cart chose that */
    RollbackTally rollbacks;
} OnlineStatus;

/* Both borrow the game. A host's must be running, fresh from game_start_online. */
Online *online_host(Game *game, const OnlineOptions *options);
Online *online_join(Game *game, const OnlineOptions *options);
void online_destroy(Online *online);

const OnlineStatus *online_status(const Online *online);

typedef struct {
    void *user;
    PlayerInput (*take)(void *user); /* what the local player has done since the last call */
} LocalInput;

typedef struct {
    bool ran;    /* a new frame, whose sound is in game_sound */
    bool jumped; /* that sound does not follow on from the last */
    bool early;  /* this peer is ahead of another, so its clock should run a little slow */
} OnlineTick;

/* For a caller that ticks 60 times a second: exchanges messages, and runs a frame if it may.
 * `input` may be NULL. */
OnlineTick online_tick(Online *online, const LocalInput *input);

/* The same with no regard for time, and no live input. False if it could only wait. */
bool online_hurry(Online *online);

/* Gives no more input. Tick on until ONLINE_OVER, so that everyone stops on the same frame. */
void online_leave(Online *online);
