/* One game as the program runs it, from opening its cart to writing its last file. What drives the
 * game depends on the kind of session: each kind has a file in this folder, and a struct that
 * starts with a Session. None of a kind's calls waits for anything. */
#pragma once

#include "shell/shell.h"

typedef struct Session Session;

/* When a host with no screen should next call. {0} is at once. */
typedef struct {
    bool for_frame;   /* a sixtieth of a second after the last time */
    bool for_network; /* very soon */
} Wait;

/* In the order that they are called. `prepare` and `leave` may be NULL. */
typedef struct {
    /* Is called until it is done. A failure that has been told already leaves `error` empty. */
    Progress (*prepare)(Session *session, Wait *wait, Error *error);
    /* Boots the game. With a screen, `shell` has the game, and the session may add its parts. */
    void (*start)(Session *session, Shell *shell);
    /* With no screen, in place of the shell's tick. False when there is no more to run. */
    bool (*step)(Session *session, Wait *wait);
    /* Is called until it is true, as while saying goodbye over a network. */
    bool (*leave)(Session *session, Wait *wait);
    /* Writes what was asked for, and frees the session. False if any of the run went wrong. */
    bool (*close)(Session *session);
} SessionKind;

struct Session {
    const SessionKind *kind;
    Game *game;
    ShellRole role;
    bool reloads; /* its cart can be edited as it runs */
    /* The least size of a window that is not the game's shape, as the editors' is; otherwise 0. */
    int width, height;
    /* May be set: is called at every tick, also while the game stands still. `shell` may be NULL.
     */
    void (*upkeep)(void *user, Shell *shell);
    void *upkeep_user;
    bool stopping; /* it cannot go on, so the program should end */
};
