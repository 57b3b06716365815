/* Where a cart's time goes: each call and return charges the time since the last to the function
 * that was running. That slows the cart, and small functions most. */
#pragma once

#include "console/console.h"

typedef struct Profile Profile;

/* Watches the console from now until it is destroyed. `clock` gives nanoseconds. */
Profile *profile_create(Console *console, uint64_t (*clock)(void));

/* The costliest functions, as a table. */
void profile_format(const Profile *profile, Buffer *out);
void profile_destroy(Profile *profile);
