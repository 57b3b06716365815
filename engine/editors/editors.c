/* The editors take their room before the workbench's view does, and see events before them too. The
 * shell asks its parts for these in opposite orders, so the editors are two parts with the view
 * between. */
#include "editors/editors.h"

#include "base/memory.h"
#include "console/build.h"
#include "os/os.h"
#include "storage/atomic.h"
#include "workbench/debugger/debugger.h"
#include "workbench/view/view.h"

#include <stdlib.h>

struct Editors {
    Shell *shell;
    Studio *studio;
    Workbench *workbench;
    WorkbenchView *view;
    bool game_has_keys;
    ShellRequest ending; /* what the user last asked for, to be done once their work is safe */
    int boots;           /* the game's count when it was last accounted for */
};

static const KeyHelp KEYS[] = {
    {"Esc", "Keys to the game, or the editors"},
    {"Ctrl+6", "Stop in the debugger"},
    {0},
};

static const SoundFrame SILENCE;

static void tell_news(Editors *editors) {
    const Workbench *workbench = editors->workbench;
    const Game *game = workbench->game;
    GameNews *news = &editors->studio->news;
    news->stopped = game->state == GAME_FAILED;
    news->done = game->state == GAME_DONE;
    news->fault = workbench->rejected ? &workbench->rejection : news->stopped ? &game->fault : NULL;
    bool for_report = editors->studio->debugger->state == DEBUGGER_REPLAYING;
    news->restarted |= game->boots != editors->boots && !for_report;
    editors->boots = game->boots;
    news->place = editors->shell->game_place;
    news->height = int_max(game->picture.image.height, SCREEN_HEIGHT_MIN);
}

static void carry_out_requests(Editors *editors) {
    Shell *shell = editors->shell;
    Requests *requests = &editors->studio->requests;
    if (requests->cart) {
        tell_news(editors);
        uint64_t began = os_cpu_time();
        workbench_reload(editors->workbench, requests->cart, requests->kind);
        editors->studio->news.reload_ms = (double)(os_cpu_time() - began) / NS_PER_MS;
        editors->boots = editors->workbench->game->boots; /* a boot by a reload is no restart */
        cart_release(requests->cart);
        requests->cart = NULL;
    }
    if (requests->keep_draft) workbench_keep_draft(editors->workbench);
    if (requests->pause && editors->workbench->game->state != GAME_FAILED)
        workbench_pause(editors->workbench, true);
    if (requests->restart) shell_restart(shell);
    if (requests->keys_to_game != editors->game_has_keys) shell_show(shell, shell->page);
    if (requests->menu) shell_show(shell, PAGE_MENU);
    if (requests->quit || editors->studio->broken) shell_request(shell, editors->ending);
    editors->game_has_keys = requests->keys_to_game;
    requests->keep_draft = requests->pause = requests->restart = requests->menu = false;
    tell_news(editors);
}

static bool on_event(void *user, const HostEvent *event) {
    Editors *editors = user;
    if (event->type == EVENT_CLOSE) {
        shell_request(editors->shell, SHELL_LEAVE);
        return true;
    }
    bool for_rerun = editors->workbench->rerun.kind == RERUN_FROM_START;
    if (for_rerun && event_is_key(event, KEY_ESCAPE)) return false;
    bool taken = studio_event(editors->studio, event);
    bool waits =
        event->type == EVENT_POINTER_MOVE && editors->studio->requests.cart; /* for its tick */
    if (!waits) carry_out_requests(editors);
    return taken;
}

static bool tick(void *user) {
    Editors *editors = user;
    tell_news(editors);
    /* Building an edited cart and reloading it take a tick each, so that neither drops a frame. */
    const Requests *requests = &editors->studio->requests;
    if (!requests->cart) {
        studio_tick(editors->studio);
        if (requests->cart) return editors->studio->stale;
    }
    const Game *game = editors->workbench->game;
    if (game->state == GAME_DONE && game->frame == game->options.frames) {
        studio_event(editors->studio, &(HostEvent){.type = EVENT_FOCUS_LOST}); /* keeps the work */
        editors->studio->requests.quit = true;
    }
    carry_out_requests(editors);
    return editors->studio->stale;
}

/* It comes after the view's tick, which may have moved the game. */
static bool tick_debugger(void *user) {
    Debugger *debugger = ((Editors *)user)->studio->debugger;
    int stops = debugger->stops;
    debugger_tick(debugger);
    return debugger->stops != stops;
}

/* Every editor takes text, since on many layouts that is the only way to know a sign such as [. */
static bool typing(void *user) {
    return !((Editors *)user)->game_has_keys;
}

static const SoundFrame *sound(void *user) {
    Studio *studio = ((Editors *)user)->studio;
    const SoundFrame *samples = audition_render(&studio->audition);
    return samples || !studio->requests.hush ? samples : &SILENCE;
}

static void reserve(void *user, Rect *room) {
    Editors *editors = user;
    const Ui *ui = &editors->shell->ui;
    studio_draw(editors->studio, ui->gfx.target.width, ui->gfx.target.height, ui->scale);
    workbench_view_hide_fault(editors->view, editors->studio->requests.shows_fault);
    Rect game = editors->studio->requests.game_room;
    *room = (Rect){game.x * ui->scale, game.y * ui->scale, game.width * ui->scale,
                   game.height * ui->scale};
}

static void draw(void *user, Ui *ui, Scene *scene) {
    (void)ui;
    surface_show(&((Editors *)user)->studio->surface, scene);
}

/* In place of files that make no cart: it never boots, so the first that do are started afresh. */
static Cart *stand_in(const char *name) {
    CartFiles files = {0};
    Error ignored;
    cart_files_add(&files, CART_MAIN_FILE, bytes_of("error('one of the files has an error', 0)"),
                   &ignored);
    return cart_build(&files, &(CartRecipe){name, CART_MAIN_FILE, NULL}, &ignored);
}

Editors *editors_create(Shell *shell, Studio *studio) {
    Game *game = shell->game;
    Editors *editors = memory_alloc(1, sizeof *editors);
    *editors = (Editors){.shell = shell, .studio = studio, .ending = SHELL_LEAVE};
    Cart *cart = studio->requests.cart ? studio->requests.cart : stand_in(studio->disk.name);
    studio->requests.cart = NULL;
    editors->workbench = workbench_create(game, NULL, NULL);
    game_start(game, cart);
    editors->boots = game->boots;
    cart_release(cart);
    studio->debugger = debugger_create(editors->workbench, &studio->breakpoints);
    const Replay *replay = game->options.replay;
    if (replay && replay->report) debugger_open_report(studio->debugger, replay);

    shell_want_room(shell, EDITORS_MIN_WIDTH, EDITORS_MIN_HEIGHT);
    shell_add_part(shell, &(ShellPart){.user = editors,
                                       .tick = tick,
                                       .sound = sound,
                                       .outlasts_game = true,
                                       .reserve = reserve,
                                       .draw = draw});
    workbench_set_quiet(editors->workbench, true);
    editors->view = workbench_view_create(shell, editors->workbench);
    workbench_view_pin_time_bar(editors->view, true);
    shell_add_part(shell, &(ShellPart){.user = editors,
                                       .event = on_event,
                                       .tick = tick_debugger,
                                       .typing = typing,
                                       .keys = KEYS});
    tell_news(editors);
    return editors;
}

void editors_destroy(Editors *editors) {
    if (!editors) return;
    debugger_destroy(editors->studio->debugger);
    editors->studio->debugger = NULL;
    workbench_view_destroy(editors->view);
    workbench_destroy(editors->workbench);
    free(editors);
}

static void open_report(Editors *editors, const char *path) {
    Buffer text = {0};
    Replay report = {0};
    Error error;
    if (file_read(path, MAX_REPLAY_BYTES, &text, &error) &&
        replay_parse(&report, path_leaf(path), buffer_bytes(&text), &error)) {
        debugger_open_report(editors->studio->debugger, &report);
    } else {
        shell_notify(editors->shell, NOTICE_TROUBLE, "%s", error.message);
    }
    replay_free(&report);
    buffer_free(&text);
}

bool editors_follow_request(Editors *editors, ShellRequest *request) {
    Shell *shell = editors->shell;
    Studio *studio = editors->studio;
    if (*request == SHELL_OPEN && text_ends_with(shell->dropped, ".replay")) {
        open_report(editors, shell->dropped);
    } else if (*request == SHELL_OPEN) {
        if (!studio_event(studio, &(HostEvent){.type = EVENT_DROP, .text = shell->dropped}))
            shell_notify(shell, NOTICE_PLAIN,
                         "To add a file to the cart, put it in the cart's folder");
    } else if (!studio->requests.quit) {
        editors->ending = *request;
        studio_event(studio, &(HostEvent){.type = EVENT_CLOSE});
    }
    *request = editors->ending;
    if (studio->broken) {
        shell_notify(shell, NOTICE_TROUBLE,
                     "The editors have failed. Open them again for unsaved work");
    }
    shell_show(shell, PAGE_GAME);
    return !studio->requests.quit && !studio->broken;
}
