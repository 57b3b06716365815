/* What a host and its guests say to each other, and its form as bytes: a type byte, then the
 * fields in order, as in base/wire.h. Decoding is a pure function, and checks every range.
 *
 *     guest                                host
 *     HELLO                 --->
 *                           <---           WELCOME, then the bundle in CHUNKs
 *     SYNC, 60 a second     <-->           SYNC, 60 a second
 *     BYE                   <-->           BYE
 *
 * A SYNC tells all that the sender knows and repeats any input that the other has not acknowledged,
 * so it is sent only once and losing one costs a frame. The rest are sent reliably. */
#pragma once

#include "online/link.h"
#include "online/span.h"

enum {
    VERSION_MAX = 32,
    CHUNK_BYTES = 1024,
    NO_SEAT = -1, /* a spectator's */
    NO_END = MAX_REPLAY_FRAME,
    MAX_LEAD = 100, /* frames, either way */
};

/* A cart that does not compress, a save, and hours of input. */
#define MAX_BUNDLE_BYTES (3 * MAX_CART_BYTES)

/* HELLO's number and version, and all of BYE, must stay as they are in every version. */
typedef enum {
    MESSAGE_HELLO = 1,
    MESSAGE_BYE,
    MESSAGE_WELCOME,
    MESSAGE_CHUNK,
    MESSAGE_SYNC,
} MessageType;

typedef struct {
    char version[VERSION_MAX + 1]; /* if it is not ours, the rest is not read */
    uint64_t identity;             /* a secret by which the host knows this guest again */
    bool spectator;
    bool has_game; /* it lost the connection, and needs no bundle */
} Hello;

typedef enum {
    BYE_VERSION,
    BYE_DONE,
    BYE_FULL,
    BYE_SEAT_TAKEN,
    BYE_BROKE_RULES,
    BYE_MISMATCH,
    BYE_REASON_COUNT,
} ByeReason;

typedef struct {
    ByeReason reason;
    int frame;                     /* by which a mismatch showed */
    char version[VERSION_MAX + 1]; /* the sender's */
} Bye;

typedef struct {
    int seat, seats;
    int64_t seed;
    size_t bundle_size;
} Welcome;

typedef enum {
    SEAT_OPEN,
    SEAT_LOADING,
    SEAT_PRESENT,
    SEAT_ABSENT, /* the game waits for its player */
    SEAT_LEFT,
    SEAT_LOST, /* its player did not come back */
    SEAT_STATE_COUNT,
} SeatState;

typedef struct {
    SeatState state;
    int ping_ms;      /* to the host */
    int seconds_left; /* while absent */
} SeatNews;

/* Who is in the game, as the host tells it. */
typedef struct {
    SeatNews seats[MAX_PLAYERS];
    int spectators;
} Roster;

typedef struct {
    bool playing;    /* a guest has booted the cart; the host has started the game */
    bool done;       /* the sender will run no more frames */
    uint32_t stamp;  /* the sender's clock */
    uint32_t echo;   /* the newest stamp that it got, plus the time since; 0 if none */
    size_t received; /* bytes of the bundle */
    int frame;
    int lead; /* `frame`, less the other's as last heard */
    int confirmed;
    uint64_t hash; /* at `confirmed` */
    int last;      /* the frame after which a guest leaves; from the host, the game's last */
    int known[MAX_PLAYERS];
    Roster roster;
    Span spans[MAX_PLAYERS];
} Sync;

/* The room for the runs of all of a SYNC's spans. */
enum { SYNC_RUN_BYTES = 960 };

typedef struct {
    MessageType type;
    union {
        Hello hello;
        Bye bye;
        Welcome welcome;
        Bytes chunk;
        Sync sync;
    };
} Message;

void message_encode(const Message *message, Buffer *out);

/* The message borrows from `bytes`. */
bool message_decode(Bytes bytes, Message *message);
