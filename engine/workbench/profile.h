/* Where a cart's time goes: each call and return charges the time since the last to the function
 * that was running. That slows the cart, and small functions most. */
#pragma once

#include "base/limits.h"
#include "console/console.h"

enum { PROFILE_ROWS = 4096, PROFILE_FRAMES = 120 };

/* A function. Time in the API counts as its caller's own. */
typedef struct {
    uint64_t calls, own_ns;
    uint64_t total_ns; /* with the functions that it calls, from samples of the stack */
    uint64_t worst_ns; /* the most of that in one frame */
    int line;
    char file[MAX_CART_PATH + 1], name[40];

    uint64_t key, sample, total_before;
} ProfileRow;

/* For others to read, up to the gap. All of it is allocated beforehand, since it is filled in
 * inside frames. */
typedef struct {
    int row_count, frame_count;
    uint64_t frame_ns[PROFILE_FRAMES]; /* of the first ones, with their sound and garbage */

    uint64_t began, since, unsampled, samples;
    int64_t lag;         /* of the processor's time behind the clock's */
    ProfileRow *running; /* NULL outside the cart's Lua functions */
    lua_Hook other_observer;
    void *other_data;
    uint16_t slots[2 * PROFILE_ROWS]; /* by key: a row's number, from 1 */
    ProfileRow rows[PROFILE_ROWS];
} Profile;

Profile *profile_create(void);
void profile_destroy(Profile *profile);

/* Watches all that the console runs, until profile_end_frame if that is called. */
void profile_watch(Profile *profile, Console *console);
void profile_end_frame(Profile *profile, Console *console);

/* Between frames. */
void profile_clear(Profile *profile);

/* The costliest functions, as a table. */
void profile_format(const Profile *profile, Buffer *out);
