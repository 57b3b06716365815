/* An online game, as its host or as a guest. It drives a Game by rollback, over a Link.
 *
 * The host is the hub: each guest sends it one player's input, and gets everyone else's back. Every
 * peer runs the whole game. They gather in a lobby, and then play a round, which lasts while the
 * host and one other player are in it. The host may take everyone back to the lobby for another. */
#pragma once

#include "online/message.h"
#include "timeline/game.h"
#include "timeline/rollback.h"

enum { INPUT_DELAY = 2 };

/* The share of a frame by which an early peer puts off its next tick. Sound follows a clock that is
 * this far off without a gap. */
#define HOLD_BACK 0.004

typedef struct Online Online;

typedef struct {
    Link link;
    int wait_seconds;   /* for a peer that has dropped */
    bool records_sound; /* the game's hooks keep the sound of each frame */

    /* A person is at this screen, so a full lobby counts down, and a round's end is not the end. */
    bool attended;
    Name name;

    /* Any may be NULL. `on_frame` is called when a frame has run for the first time, predicted or
     * not. The others keep the data of this machine's player. */
    void (*on_frame)(void *user, const Console *console);
    void (*load_card)(void *user, const CartInfo *info, Card *card);
    void (*store_card)(void *user, const CartInfo *info, Bytes data);
    void *user;

    /* For a host. */
    Bytes package; /* the cart; borrowed */
    int seats;
    bool wants_audience; /* the game also waits for its first spectator */
    bool listed;         /* strangers come, so a dropped player's seat is not for just anyone */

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
    int round; /* 0 in the lobby */
    Roster roster;
    Name name, names[MAX_PLAYERS]; /* this machine's player's, and each seat's */
    bool stays;                    /* when the round is over, the host may start another */
    bool locked;                   /* this host lets in nobody new */
    int percent;                   /* of loading, or of catching up */
    bool catching_up;              /* with a game that is far ahead */
    int ping_ms;                   /* to the host, or to its farthest player */
    int stalled_ms;                /* since a frame last ran */
    bool cut_off;                  /* from the host, or as a host from the relay */
    int seconds_left;              /* before a guest that is cut off gives up */
    Error call;                    /* why the last call was not answered, if that is known */
    Error news;                    /* the latest that happened; the game's hooks are told too */
    int news_count;
    Ending ending;
    Error farewell; /* why it is over; empty if this peer or the cart chose that */
    RollbackTally rollbacks;
} OnlineStatus;

/* Both borrow the game. A host's must be fresh from game_prepare. */
Online *online_host(Game *game, const OnlineOptions *options);
Online *online_join(Game *game, const OnlineOptions *options);
void online_destroy(Online *online);

const OnlineStatus *online_status(const Online *online);

/* What the seat's player is called in a sentence: a name, or "player 2". */
Name online_who(const OnlineStatus *status, int seat);

/* The cart learns a new name when the next round starts. */
void online_rename(Online *online, const Name *name);
void online_set_doing(Online *online, Doing doing);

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

/* ---- For a host ---- */

typedef struct {
    uint64_t identity;
    Name name;
    int seat;
} GuestNews;

/* Players first, also those who are being waited for. Returns how many. */
int online_list_guests(const Online *online, GuestNews guests[MAX_GUESTS + MAX_PLAYERS]);

/* Puts a guest out, and keeps it out. */
void online_remove_guest(Online *online, uint64_t identity);
void online_lock(Online *online, bool locked);

/* Goes on without the players whose connections are lost. */
void online_stop_waiting(Online *online);

/* In a lobby with open seats, starts with those who are in. */
bool online_can_start(const Online *online);
void online_start(Online *online);

/* Ends any round, and takes everyone back to the lobby. */
void online_rematch(Online *online);

/* For a host that may be stopped without warning, as a page is by a reload: its standing in the
 * game as bytes, and going on from such bytes just after online_host. The guests give back what was
 * played since. False, with the lobby as it was, if they are not of this cart and version. */
void online_write_standing(const Online *online, Buffer *out);
bool online_resume(Online *online, Bytes written);
