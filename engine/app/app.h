/* The program, on any host. It never waits: a host owns the loop and calls it.
 *
 * With a screen, a host passes on each event, calls app_catch_up as often as it likes, and shows
 * the shell's scene while the phase is APP_PLAYING. With none, it calls app_step. */
#pragma once

#include "app/session.h"
#include "shell/pacer.h"

typedef struct App App;

/* Decides which session follows which. Any member may be NULL. Without `follow`, a dropped file is
 * ignored and any other request ends the program. */
typedef struct {
    void *user;
    void (*started)(void *user, App *app);
    /* Answers the shell's request by app_open or app_quit. With neither, the session plays on. */
    void (*follow)(void *user, App *app, ShellRequest request);
} Guide;

typedef enum {
    APP_OPENING, /* the first session is not ready, so there is nothing to show */
    APP_PLAYING,
    APP_SWITCHING, /* the session is leaving, to make way for the next */
    APP_QUITTING,
    APP_OVER,
} AppPhase;

/* For others to read; only app.c writes it. */
struct App {
    AppPhase phase;
    Shell *shell;     /* NULL with no screen */
    Session *session; /* NULL until one has started */
    Session *next;    /* one that is being prepared, while the present one plays on */
    Guide guide;
    Pacer pacer;
    bool failed;
    Error first_failure; /* why the first session could not be prepared; otherwise empty */
};

/* Takes over `first`, and `shell` if there is one. */
App *app_create(Session *first, Shell *shell, Guide guide);

/* Closes what is still open. False if any session went wrong. */
bool app_destroy(App *app);

void app_event(App *app, const HostEvent *event);

/* Goes as far from one session to the next as it can now, and runs no frame. Returns whether a
 * session is playing. Every tick begins with this. */
bool app_settle(App *app);

/* A sixtieth of a second. Returns its sound, or NULL between sessions. */
const SoundFrame *app_tick(App *app);

/* Runs the ticks that are due at `now`, and hands the sound of each to `play`. The time and the
 * refresh rate are as in pacer.h. */
void app_catch_up(App *app, double now, int refresh_rate, void (*play)(void *, const SoundFrame *),
                  void *user);

/* Seconds until a tick is due. */
double app_wait(const App *app, double now);

/* In place of app_tick, with no screen. */
Wait app_step(App *app);

/* Takes over `next`, which replaces the present session once it is ready. */
void app_open(App *app, Session *next);

/* Says why a session could not be opened, on stderr and in the window. The present one plays on. */
void app_report(App *app, const Error *error);

void app_quit(App *app);
