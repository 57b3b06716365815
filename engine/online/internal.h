/* What the files of this folder share. online.c runs frames, course.c begins and ends a game,
 * hosting.c and joining.c are the two roles, and contact.c is what both keep about the other end of
 * a connection. */
#pragma once

#include "online/contact.h"
#include "online/online.h"

enum {
    ABSENT_MS = 2000,   /* of silence, after which a peer counts as dropped */
    FAREWELL_MS = 4000, /* the most that a finished peer waits for one that gets no further */
};

typedef struct {
    void (*on_event)(Online *online, const LinkEvent *event);
    /* After the events: follows the clock, and sets `end`, `lead` and the status. */
    void (*review)(Online *online);
    /* After the frames: sends what is due. */
    void (*report)(Online *online);
    /* Why the game reached `end`, which was not this peer's choice. */
    void (*explain_end)(Online *online);
    /* Tells the others that it is over. */
    void (*say_goodbye)(Online *online, ByeReason reason, int frame);
    /* Tells the others of a new name. */
    void (*on_rename)(Online *online);
    void (*free_state)(Online *online);
} Role;

struct Online {
    OnlineOptions options;
    const Role *role;
    void *state; /* the role's */
    Game *game;
    OnlineStatus status;
    InputLog log;
    Rollback rollback;
    bool booted;
    bool gathering; /* a host holds its round until every player has booted and is no further on */
    Card card;      /* of this machine's player */
    bool card_is_seated; /* the round's card for this seat is that one, not an earlier player's */
    Doing doing;
    bool calm;
    int64_t now, asleep; /* the link's clock, less the time that this machine slept */
    int64_t ran_at, calm_at;
    int64_t leave_by; /* 0 until this peer chooses to leave */
    int last;         /* the frame after which this peer leaves */
    int end;          /* the game's last frame, as far as is known */
    float lead;       /* frames ahead of the slowest player */
    int ticks;
    bool buffering; /* a spectator lets input build up */
};

Online *online_create(Game *game, const OnlineOptions *options, const Role *role, void *state);

/* Once the game has its cart. */
void online_load_card(Online *online);

/* Boots the cart for the status's round and seat. If that fails, it stops and is false. */
bool online_begin_round(Online *online, const Start *start);

/* Forgets any round, and is in the lobby. */
void online_clear_round(Online *online);

/* Takes the host's word, or its own, for who is in the game, and announces what changed. */
void online_set_roster(Online *online, const Roster *roster);
void online_announce(Online *online, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets the ending and the farewell. */
void online_explain(Online *online, Ending ending, const char *format, ...) PRINTF_LIKE(3, 4);

/* Stops on the last confirmed frame, tells the others, and is over. */
void online_stop(Online *online);
void online_stop_for_mismatch(Online *online, int agreed, int differing);

/* The parts of a SYNC that are the same for every peer. */
Sync online_sync(const Online *online);

/* How much of the wait for a dropped peer is left, rounded up. */
int online_seconds_left(const Online *online, int64_t dropped_at);
