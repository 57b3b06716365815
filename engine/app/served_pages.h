/* The pages that a host or a relay serves. Each has a fixed name, so no URL ever names a file. */
#pragma once

#include "base/error.h"
#include "online/net/site.h"

/* Starts as {0}, which serves only the page that plays. Each page is read when it is first asked
 * for. */
typedef struct {
    bool of_relay; /* so they can host games through it */
    Buffer play, console;
} ServedPages;

Site served_pages_site(ServedPages *pages);
void served_pages_free(ServedPages *pages);

/* Whether the page that plays has been built. */
bool served_pages_can_play(Error *error);

/* Answers with the browser's console. */
void served_pages_give_console(ServedPages *pages, Reply *reply);
