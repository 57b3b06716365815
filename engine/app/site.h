/* The pages that a host or a relay serves. Each has a fixed name, so no URL ever names a file. */
#pragma once

#include "base/error.h"
#include "online/net/site.h"

/* Starts as {0}, which serves only the page that plays. Each page is read when it is first asked
 * for. */
typedef struct {
    bool of_relay; /* so they can host games through it */
    Buffer play, console;
} Pages;

Site pages_site(Pages *pages);
void pages_free(Pages *pages);

/* Whether the page that plays has been built. */
bool pages_can_play(Error *error);

/* Answers with the browser's console. */
void pages_give_console(Pages *pages, Reply *reply);
