/* A session that is played online, as its host or as a guest. */
#pragma once

#include "app/invitation.h"
#include "app/outputs.h"
#include "online/menu.h"

/* NULL on failure. A guest that is `shy` waits up to two seconds for its cart before it starts, so
 * that its window opens on the game, and none opens if it is refused at once. */
Session *online_session_open(const SessionOptions *options, const NetOptions *net, bool shy,
                             Error *error);

/* The same for a choice in the menu. `net` has the cart to host. */
Session *online_session_open_chosen(const SessionOptions *options, NetOptions net,
                                    OnlineChoice choice, Error *error);

/* NULL unless the session is an online one that can go on. */
const char *online_session_link(const Session *session);

/* For such a session. A mark is what a page keeps over a reload, and gives back as NetOptions.mark.
 * The stamp changes when a round starts or the seats change, and a new mark is then needed. */
void online_session_mark(const Session *session, Buffer *out);
uint64_t online_session_stamp(const Session *session);
