/* What online.c, which runs an online session, shares with online_open.c. */
#pragma once

#include "app/online.h"
#include "online/view.h"

typedef struct {
    Session session;
    Outputs outputs;
    NetOptions net;
    bool hosting;
    int seats;
    char listed_as[LISTED_BYTES + 1]; /* empty for a private game */
    uint64_t identity;
    Buffer package;
    Buffer standing; /* from a mark, for online_resume; otherwise empty */
    Invitation invitation;
    char *link;
    Network *network; /* NULL if the cart ended as it booted */
    Online *online;   /* NULL then too, and until a relay has made the room */
    OnlineView view;
    uint64_t shy_until; /* when a guest starts even though its cart has not come */
    void (*upkeep)(void *user, Shell *shell); /* that of the outputs */
} OnlineSession;

extern const SessionKind ONLINE_SESSION_KIND;

OnlineOptions online_session_options(OnlineSession *self);

/* The session's `upkeep`: that of its outputs, and then its line in the relay's public list. */
void online_session_keep_up(void *user, Shell *shell);

/* NULL on failure. */
Cart *online_session_unpack(Bytes package, Error *error);

/* Frees all but its outputs and its Online. */
void online_session_free(OnlineSession *self);
