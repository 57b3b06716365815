#include "app/app.h"

#include "base/memory.h"
#include "os/os.h"
#include "os/terminal.h"

#include <stdlib.h>

/* A slow cart stops catching up after this long, so that it is still seen and heard. */
#define CATCH_UP_LIMIT (50 * NS_PER_MS)

App *app_create(Session *first, Shell *shell, Guide guide) {
    App app = {APP_OPENING, shell, .next = first, .guide = guide};
    return memory_copy(&app, sizeof app);
}

/* Returns whether all had gone well with it. */
static bool close_session(Session **session) {
    bool fine = !*session || (*session)->kind->close(*session);
    *session = NULL;
    return fine;
}

bool app_destroy(App *app) {
    app->failed |= !close_session(&app->session);
    app->failed |= !close_session(&app->next);
    shell_destroy(app->shell);
    bool fine = !app->failed;
    free(app);
    return fine;
}

void app_open(App *app, Session *next) {
    close_session(&app->next);
    app->next = next;
}

void app_report(App *app, const Error *error) {
    terminal_report(error);
    if (app->session) shell_notify(app->shell, NOTICE_TROUBLE, "%s", error->message);
}

/* A first session that is not ready yet may still have goodbyes to say. */
void app_quit(App *app) {
    if (app->phase >= APP_QUITTING) return;
    if (!app->session) app->session = app->next, app->next = NULL;
    close_session(&app->next);
    app->phase = APP_QUITTING;
}

static void prepare_next(App *app, Wait *wait) {
    Error error = {""};
    Session *next = app->next;
    Progress progress =
        next->kind->prepare ? next->kind->prepare(next, wait, &error) : PROGRESS_DONE;
    if (progress == PROGRESS_DONE) app->phase = APP_SWITCHING;
    if (progress != PROGRESS_FAILED) return;
    if (error.message[0]) app_report(app, &error);
    if (app->session) {
        close_session(&app->next);
    } else {
        app->first_failure = error;
        app_quit(app);
    }
}

static void start_next(App *app) {
    app->failed |= !close_session(&app->session);
    Session *session = app->session = app->next;
    app->next = NULL;
    app->phase = APP_PLAYING;
    app->pacer = (Pacer){0};
    if (app->shell) shell_play(app->shell, session->game, session->role);
    session->kind->start(session, app->shell);
    if (app->guide.started) app->guide.started(app->guide.user, app);
    if (app->shell && app->shell->width > 0)
        shell_scene(app->shell); /* lays it out for the pointer */
    if (app->shell) shell_note_jump(app->shell);
}

static bool move_on(App *app, Wait *wait) {
    if (app->next && app->phase <= APP_PLAYING) prepare_next(app, wait);
    if (app->phase != APP_SWITCHING && app->phase != APP_QUITTING) return app->phase == APP_PLAYING;
    Session *old = app->session;
    if (old && old->kind->leave && !old->kind->leave(old, wait)) return false;
    if (app->next) {
        start_next(app);
    } else {
        app->phase = APP_OVER;
    }
    return app->phase == APP_PLAYING;
}

bool app_settle(App *app) {
    return move_on(app, &(Wait){0});
}

static void follow_request(App *app) {
    ShellRequest request = app->shell->request;
    shell_request(app->shell, SHELL_PLAY);
    bool stopping = app->session->stopping;
    if (!stopping && request != SHELL_PLAY && app->guide.follow) {
        app->guide.follow(app->guide.user, app, request);
    } else if (stopping || request == SHELL_QUIT || request == SHELL_LEAVE) {
        app_quit(app);
    }
    if (request != SHELL_PLAY) app_settle(app);
}

void app_event(App *app, const HostEvent *event) {
    if (app->phase == APP_PLAYING) {
        shell_event(app->shell, event);
        follow_request(app);
    } else if (event->type == EVENT_CLOSE) {
        app_quit(app);
    } else {
        shell_window_event(app->shell, event);
    }
}

static void keep_up(const App *app) {
    if (app->session->upkeep) app->session->upkeep(app->session->upkeep_user, app->shell);
}

const SoundFrame *app_tick(App *app) {
    if (!app_settle(app)) return NULL;
    const SoundFrame *sound = shell_tick(app->shell);
    keep_up(app);
    follow_request(app);
    return sound;
}

void app_catch_up(App *app, double now, int refresh_rate, void (*play)(void *, const SoundFrame *),
                  void *user) {
    uint64_t deadline = os_now() + CATCH_UP_LIMIT;
    int due = pacer_due(&app->pacer, now - app->shell->held_back, refresh_rate);
    for (; due > 0 && os_now() < deadline; due--) {
        const SoundFrame *sound = app_tick(app);
        if (sound) play(user, sound);
    }
}

double app_wait(const App *app, double now) {
    return pacer_wait(&app->pacer, now - app->shell->held_back);
}

Wait app_step(App *app) {
    Wait wait = {0};
    if (!move_on(app, &wait)) return wait;
    Session *session = app->session;
    if (!session->kind->step(session, &wait) || session->stopping) app_quit(app);
    keep_up(app);
    return wait;
}
