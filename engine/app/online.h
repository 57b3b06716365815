/* A session that is played online, as its host or as a guest. */
#pragma once

#include "app/invitation.h"
#include "app/outputs.h"
#include "online/menu.h"

/* An online host tries its cart here. NULL on failure. A guest that is `shy` gives its cart a
 * moment to come before it starts, so that a window opens on the game, and not at all for a quick
 * refusal. */
Session *online_session_open(const SessionOptions *options, const NetOptions *net, bool shy,
                             Error *error);

/* The same for a choice in the menu. `net` has the cart to host. */
Session *online_session_open_chosen(const SessionOptions *options, NetOptions net,
                                    OnlineChoice choice, Error *error);

/* NULL unless the session is an online one that can go on. */
const char *online_session_link(const Session *session);

/* For such a session: appends what NetOptions.mark takes, for a page to keep over a reload. Its
 * `stamp` changes when the last mark is out of date in a way that the guests cannot mend. */
void online_session_mark(const Session *session, Buffer *out);
uint64_t online_session_stamp(const Session *session);
