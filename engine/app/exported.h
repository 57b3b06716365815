/* The way from one session to the next in a game that was exported with a relay: it is played
 * alone, until its menu hosts it or joins another. */
#pragma once

#include "app/app.h"
#include "app/invitation.h"
#include "app/outputs.h"
#include "online/menu.h"

/* Stays in one place while its App runs. */
typedef struct {
    /* NULL if there is no game to play alone: leaving an online one is then the end. */
    Session *(*open_alone)(void *user, Error *error);
    void (*started)(void *user, App *app); /* may be NULL */
    void *user;
    SessionOptions options; /* of the online games */
    NetOptions net;         /* with the game's cart, and the relay */

    Session *alone; /* while that is showing, or about to */
    OnlineMenu menu;
} Exported;

Session *exported_open_alone(Exported *self, Error *error);
Guide exported_guide(Exported *self);
