#include "app/play.h"

#include "app/project.h"
#include "base/memory.h"
#include "host/sdl/window.h"
#include "online/menu.h"
#include "online/view.h"
#include "os/terminal.h"
#include "shell/shelf/shelf.h"
#include "workbench/view/view.h"

#include <stdlib.h>

typedef struct {
    SessionOptions options; /* for the carts after the first */
    Window *window;
    Shell *shell;
    Shelf *shelf;     /* NULL if the program started with a cart */
    Project *project; /* the cart in play; NULL at the shelf */
    char *argument;   /* and how the last one was named, to host it or to go back to it */
    const char *save; /* its --save */
    WorkbenchView *view;
    NetGameOptions online; /* for games that the menu begins */
    OnlineMenu online_menu;
    NetGame *net_game; /* the online game, in place of a project */
    OnlineView online_view;
    ExitStatus status;
} Play;

static Project *open_project(const SessionOptions *options, const char *argument, Error *error) {
    Project *project = memory_alloc(1, sizeof *project);
    if (project_open(project, options, argument, true, error)) return project;
    free(project);
    return NULL;
}

static void close_game(Play *play) {
    if (play->net_game && net_game_close(play->net_game) != EXIT_DONE) play->status = EXIT_FAILED;
    play->net_game = NULL;
    workbench_view_destroy(play->view);
    if (play->project && project_close(play->project) != EXIT_DONE) play->status = EXIT_FAILED;
    free(play->project);
    play->view = NULL;
    play->project = NULL;
}

static bool quit_if_output_is_lost(void *user) {
    Play *play = user;
    const Session *session = play->net_game ? &play->net_game->session : &play->project->session;
    if (session->output_failed) shell_request(play->shell, SHELL_QUIT);
    return false;
}

static const CartInfo *cart_to_host(void *user) {
    const Play *play = user;
    if (play->project) return play->shell->game->booted ? &play->shell->game->info : NULL;
    const CatalogEntry *entry = shelf_focused(play->shelf);
    return entry && entry->examined && !entry->problem ? &entry->info : NULL;
}

static bool check_invite(const char *text, Error *error) {
    return invite_parse(text, &(Invite){0}, error);
}

static void add_online_menu(Play *play) {
    online_menu_init(&play->online_menu, play->shell,
                     &(OnlineMenuHooks){play, cart_to_host, check_invite});
}

static void show_shelf(Play *play) {
    shelf_show(play->shelf, play->shell);
    add_online_menu(play);
}

static void start_project(Play *play, const char *argument) {
    Project *project = play->project;
    char *copy = memory_copy_text(argument);
    free(play->argument);
    play->argument = copy;
    play->save = project->session.options.save;
    project_start(project);
    shell_play(play->shell, project->session.game, play->shelf ? SHELL_FROM_SHELF : SHELL_ALONE);
    play->view = workbench_view_create(play->shell, project->workbench);
    shell_add_part(play->shell, &(ShellPart){.user = play, .tick = quit_if_output_is_lost});
    add_online_menu(play);
}

static void start_net_game(Play *play) {
    NetGame *net_game = play->net_game;
    shell_play(play->shell, net_game->session.game, play->shelf ? SHELL_FROM_SHELF : SHELL_ALONE);
    if (net_game->online)
        online_view_init(&play->online_view, play->shell, net_game->online, net_game->invite);
    shell_add_part(play->shell, &(ShellPart){.user = play, .tick = quit_if_output_is_lost});
}

static void play_on_despite(Play *play, const Error *error) {
    report_error(error);
    shell_notify(play->shell, NOTICE_TROUBLE, "%s", error->message);
    shell_request(play->shell, SHELL_PLAY);
    if (!play->project && !play->net_game) show_shelf(play);
}

/* The hosted cart starts afresh, with the save that it was using. */
static void go_online(Play *play, OnlineChoice choice) {
    SessionOptions options = play->options;
    NetGameOptions online = play->online;
    if (choice == CHOSE_TO_JOIN) {
        online.invite = play->online_menu.invite.text;
    } else {
        online.cart = play->project ? play->argument : shelf_focused(play->shelf)->argument;
        online.players = play->online_menu.players > 1 ? play->online_menu.players : 0;
        options.save = play->save;
    }
    Error error;
    NetGame *net_game = net_game_open(&options, &online, &error);
    if (!net_game) {
        play_on_despite(play, &error);
        return;
    }
    close_game(play);
    play->net_game = net_game;
    start_net_game(play);
}

/* If the cart cannot be opened, whatever was playing goes on. */
static void switch_to(Play *play, const SessionOptions *options, const char *argument) {
    Error error;
    Project *next = open_project(options, argument, &error);
    if (next) {
        close_game(play);
        play->project = next;
        start_project(play, argument);
        return;
    }
    play_on_despite(play, &error);
}

/* Does what the shell asked for. False if that is the end. */
static bool follow_request(Play *play) {
    ShellRequest request = play->shell->request;
    OnlineChoice choice = online_menu_take_choice(&play->online_menu);
    if (choice != CHOSE_NOTHING) {
        go_online(play, choice);
    } else if (request == SHELL_OPEN) {
        switch_to(play, &play->options, play->shell->dropped);
    } else if (request == SHELL_LEAVE && play->net_game && play->argument && !play->shelf) {
        SessionOptions options = play->options;
        options.save = play->save;
        switch_to(play, &options, play->argument);
    } else if (request == SHELL_QUIT || !play->shelf) {
        return false;
    } else if (!play->project && !play->net_game && shelf_choice(play->shelf)) {
        switch_to(play, &play->options, shelf_choice(play->shelf));
    } else {
        close_game(play);
        show_shelf(play);
    }
    return true;
}

static bool begin(Play *play, const SessionOptions *options, const char *cart, Error *error) {
    if (cart && !(play->project = open_project(options, cart, error))) return false;
    play->window = window_create(&(WindowOptions){.scale = options->scale,
                                                  .fullscreen = options->fullscreen,
                                                  .mute = options->mute},
                                 error);
    if (!play->window) return false;
    play->shell = window_shell(play->window);
    if (cart) {
        start_project(play, cart);
        return true;
    }
    if (play->online.cart || play->online.invite) {
        if (!(play->net_game = net_game_open(options, &play->online, error))) return false;
        play->online.cart = play->online.invite = NULL;
        start_net_game(play);
        if (!net_game_await_cart(play->net_game)) shell_request(play->shell, SHELL_QUIT);
        return true;
    }
    play->shelf = shelf_create(&(GameHooks){.warn = terminal_warn}, error);
    if (play->shelf) show_shelf(play);
    return play->shelf != NULL;
}

ExitStatus play_in_window(const SessionOptions *options, const NetGameOptions *online,
                          const char *cart) {
    Play play = {.options = {.has_seed = options->has_seed,
                             .seed = options->seed,
                             .frames = -1,
                             .stats = options->stats,
                             .profile = options->profile},
                 .online = *online};
    Error error;
    bool ok = begin(&play, options, cart, &error);
    bool wanted = ok && play.shell->request == SHELL_PLAY;
    while (wanted && (ok = window_run(play.window, &error)) && follow_request(&play)) continue;
    window_destroy(play.window);
    close_game(&play);
    shelf_destroy(play.shelf);
    free(play.argument);
    return ok ? play.status : report_error(&error);
}
