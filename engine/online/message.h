/* What a host and its guests say to each other, and its form as bytes: a type byte, then the
 * fields in order, as in codec.h. Decoding is a pure function, and checks every range.
 *
 *     guest                                host
 *     HELLO                 --->
 *                           <---           WELCOME, then a bundle in CHUNKs
 *     CARD                  --->
 *                           <---           NAMES, whenever they change
 *     SYNC, 60 a second     <-->           SYNC, 60 a second
 *     BYE                   <-->           BYE
 *
 * A round is one run of the cart. A guest is welcomed anew as each begins, and on going back to the
 * lobby, which is round 0.
 *
 * A SYNC tells all that the sender knows and repeats any input that the other has not acknowledged,
 * so it is sent only once and losing one costs a frame. The rest are sent reliably. */
#pragma once

#include "formats/archive.h"
#include "online/codec.h"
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
#define MAX_BUNDLE_BYTES ((int)(MAX_ARCHIVE_BYTES + 2 * MAX_CART_BYTES))

/* HELLO's number and version, and all of BYE, must stay as they are in every version. */
typedef enum {
    MESSAGE_HELLO = 1,
    MESSAGE_BYE,
    MESSAGE_WELCOME,
    MESSAGE_CHUNK,
    MESSAGE_SYNC,
    MESSAGE_CARD,
    MESSAGE_NAMES,
} MessageType;

typedef struct {
    char version[VERSION_MAX * UTF8_MAX_BYTES + 1]; /* if it is not ours, the rest is not read */
    uint64_t identity; /* a secret by which the host knows this guest again */
    Name name;
    bool spectator; /* it wants no seat */

    /* What it has already, if it lost the connection. */
    bool has_cart;
    int round, seat;
} Hello;

typedef enum {
    BYE_VERSION,
    BYE_DONE,
    BYE_FULL,
    BYE_SEAT_TAKEN,
    BYE_BROKE_RULES,
    BYE_MISMATCH,
    BYE_REMOVED,
    BYE_LOCKED,
    BYE_REASON_COUNT,
} ByeReason;

typedef struct {
    ByeReason reason;
    int frame;                                      /* by which a mismatch showed */
    char version[VERSION_MAX * UTF8_MAX_BYTES + 1]; /* the sender's */
} Bye;

typedef struct {
    int serial; /* of the welcomes on this connection; a SYNC with another is stale */
    int round, seat, seats;
    int bundle_size; /* 0 if the guest lacks nothing */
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

/* What a person is up to, which may explain a wait. */
typedef enum { DOING_NOTHING, DOING_ELSE /* the window is hidden */, DOING_NAME } Doing;

typedef struct {
    SeatState state;
    Doing doing;
    int ping_ms;      /* to the host */
    int seconds_left; /* while absent */
} SeatNews;

/* Who is in the game, as the host tells it. */
typedef struct {
    SeatNews seats[MAX_PLAYERS];
    int spectators;
    int starting_in; /* seconds, once the lobby is full; else 0 */
} Roster;

typedef struct {
    int serial;
    bool playing; /* a guest has booted the cart; the host has started the round */
    bool done;    /* the sender will run no more frames */
    bool calm;    /* nothing has happened for a while. Once both say so, SYNCs are rare. */
    bool stays;   /* the host keeps its room open when the round is over */
    bool mending; /* the host has lost the newest input, and wants back all that it lacks */
    Doing doing;
    uint32_t stamp; /* the sender's clock */
    uint32_t echo;  /* the newest stamp that it got, plus the time since; 0 if none */
    int received;   /* bytes of the bundle */
    int frame;
    int lead; /* its frame less the other's, when it last heard from the other */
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
        Card card;
        Name names[MAX_PLAYERS];
    };
} Message;

void message_encode(const Message *message, Buffer *out);

/* The message borrows from `bytes`. */
bool message_decode(Bytes bytes, Message *message);

/* Fields that a bundle has too. A card's data is checked. */
void codec_frame(Codec *codec, int *field);
void codec_name(Codec *codec, Name *name);
void codec_card(Codec *codec, Card *card);
