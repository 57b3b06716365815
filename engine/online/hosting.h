/* What a host keeps. admission.c lets guests in and seats them, lobby.c starts and ends their
 * rounds, hosting.c plays with them, and resume.c takes it all up again after a reload. */
#pragma once

#include "online/internal.h"

typedef enum {
    GUEST_NONE,
    GUEST_SILENT,  /* connected, and yet to say hello */
    GUEST_WAITING, /* to learn whether a seat is free */
    GUEST_ADMITTED,
} GuestState;

typedef struct {
    GuestState state;
    Contact contact;
    Hello hello; /* kept up to date */
    Card card;
    bool has_card; /* it is ready for the next round */
    int64_t arrived_at;
    int seat;
    bool refused_before;

    Buffer head; /* of its bundle */
    size_t bundle_size, bundle_sent;
    int64_t progress; /* grows as it loads, and as its frames are found equal to ours */
} Guest;

/* A seat outlasts its player's connections. */
typedef struct {
    bool taken, lost;
    uint64_t identity;
    Name name;
    Doing doing; /* when last heard */
    int64_t heard_at;
    int last; /* the frame after which it gets no more input */
} Seat;

enum { MAX_REMOVED = 64 }; /* that are remembered */

typedef struct {
    Guest guests[MAX_GUESTS];
    Seat seats[MAX_PLAYERS]; /* the first, the host's own, is not used */
    int64_t uploaded_at;
    int64_t progress_at; /* when a guest last got further */
    int64_t full_at;     /* since when the lobby has been ready; else 0 */
    int rounds;          /* that have been started */
    int64_t seed;        /* of the next round */
    bool resumed;        /* this round was taken up again by online_resume */
    bool mending;        /* and the guests are still giving back the input that was lost */
    uint64_t removed[MAX_REMOVED];
    int removed_count;
} Hosting;

#define EACH_GUEST(guest, hosting) \
    for (Guest *guest = (hosting)->guests; guest < (hosting)->guests + MAX_GUESTS; guest++)

void admission_open(Online *online, int peer);
void admission_hear(Online *online, Guest *guest, const Hello *hello);

/* Tells it its seat and the round, and starts sending what it lacks. */
void admission_welcome(Online *online, Guest *guest);
void admission_seat(Online *online, Guest *guest, int seat);

/* Takes the status's names from the seats, and tells everyone. */
void admission_tell_names(Online *online);

/* Lets in those who wait if it can, turns away the silent, and sends on the bundles. */
void admission_review(Online *online);

/* Says goodbye, and closes the connection. */
void admission_dismiss(Online *online, Guest *guest, ByeReason reason, int frame);
void admission_forget(Online *online, Guest *guest);

/* NULL while the seat's player has no connection. */
Guest *admission_seated(Online *online, int seat);

/* Counts down while everyone is in, and then starts a round. */
void lobby_review(Online *online, Roster *roster);

/* Boots the cart as the status's round, and waits for the guests to. False if it has stopped. */
bool lobby_open_round(Online *online, const Start *start);

/* Ends a seat's input at `last`, or at the latest frame that it has given, since others may have
 * run that. */
static inline void seat_end(Online *online, int index, int last) {
    Seat *seat = &((Hosting *)online->state)->seats[index];
    seat->last = int_min(seat->last, int_max(last, online->log.known[index]));
}

/* Whether all of the seat's input is in. */
static inline bool seat_is_finished(const Online *online, int seat) {
    return online->log.known[seat] >= ((const Hosting *)online->state)->seats[seat].last;
}
