/* What a host keeps. admission.c lets guests in and seats them; hosting.c plays with them. */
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
    Hello hello;
    int64_t arrived_at;
    int seat;
    bool refused_before;

    Buffer head; /* of its bundle, until it has booted */
    size_t bundle_size, bundle_sent;
    int64_t progress; /* grows as it loads, and as its frames are found equal to ours */
} Guest;

/* A seat outlasts its player's connections. */
typedef struct {
    bool taken, lost;
    uint64_t identity;
    int64_t heard_at;
    int last; /* the frame after which it gets no more input */
} Seat;

typedef struct {
    Guest guests[MAX_GUESTS];
    Seat seats[MAX_PLAYERS]; /* the first, the host's own, is not used */
    int64_t uploaded_at;
    int64_t progress_at; /* when a guest last got further */
} Hosting;

void admission_open(Online *online, int peer);
void admission_hear(Online *online, Guest *guest, const Hello *hello);

/* Lets in those who wait if it can, turns away the silent, and sends on the bundles. */
void admission_review(Online *online);

/* Says goodbye, and closes the connection. */
void admission_dismiss(Online *online, Guest *guest, ByeReason reason, int frame);
void admission_forget(Online *online, Guest *guest);

/* NULL while the seat's player has no connection. */
Guest *admission_seated(Online *online, int seat);

/* Whether all of the seat's input is in. */
static inline bool seat_is_finished(const Online *online, int seat) {
    return online->log.known[seat] >= ((const Hosting *)online->state)->seats[seat].last;
}
