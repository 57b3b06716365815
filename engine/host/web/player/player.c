/* The web player, which exports copy: one session, whose save and settings the page keeps. */
#include "host/web/player/player.h"

#include "base/memory.h"
#include "console/build.h"
#include "formats/package.h"
#include "formats/save_data.h"
#include "os/terminal.h"
#include "shell/bug_report.h"

#include <stdlib.h>

static struct {
    Buffer save, settings, controls; /* as they are stored */
    Cart *cart;
    Replay replay;
    bool has_replay;
    Question report;
} player;

/* ---- The game's and the shell's hooks ---- */

static void on_print(void *user, Bytes text) {
    (void)user;
    fwrite(text.data, 1, text.size, stdout);
    fflush(stdout);
}

static bool on_load(void *user, const CartInfo *info, Buffer *save, Error *error) {
    (void)user, (void)info, (void)error;
    if (!player.has_replay) buffer_set(save, buffer_bytes(&player.save));
    return true;
}

static void on_store(void *user, Bytes save) {
    (void)user;
    if (player.has_replay) return;
    buffer_set(&player.save, save);
    web_tell("save", save);
}

static void on_store_settings(void *user, const Settings *before, const Settings *after) {
    (void)user;
    Buffer text = {0};
    Settings merged = settings_merge(buffer_bytes(&player.settings), before, after);
    settings_format(&merged, buffer_bytes(&player.settings), &text);
    web_tell("settings", buffer_bytes(&text));
    buffer_free(&player.settings);
    player.settings = text;
}

static void on_load_controls(void *user, Keymap *keymap) {
    (void)user;
    Buffer warnings = {0};
    keymap->bindings = cart_controls_parse(&keymap->defaults, buffer_bytes(&player.controls),
                                           "controls", &warnings);
    terminal_warn(NULL, buffer_bytes(&warnings));
    buffer_free(&warnings);
}

static void on_store_controls(void *user, const Keymap *keymap) {
    (void)user;
    Buffer text = {0};
    cart_controls_format(&keymap->defaults, &keymap->bindings, buffer_bytes(&player.controls),
                         &text);
    web_tell("controls", buffer_bytes(&text));
    buffer_free(&player.controls);
    player.controls = text;
}

static void on_save_replay(void *user, Bytes text) {
    (void)user;
    web_tell("report", text);
    web_notify("The report is among your downloads", false);
}

static void choose_licences(void *user) {
    (void)user;
    web_tell("licences", (Bytes){0});
}

static void add_to_menu(void *user, Menu *menu) {
    menu_add(menu, (MenuItem){.label = "Licences", .user = user, .choose = choose_licences});
}

/* ---- Starting ---- */

void web_load_cart(const uint8_t *package, size_t size) {
    Error error;
    Archive archive;
    if (package_decode((Bytes){package, size}, &archive, &error))
        player.cart = cart_from_archive(&archive, NULL, &error);
    if (!player.cart) web_give_up(&error);
}

void web_load_save(const uint8_t *save, size_t size) {
    if (save_data_check((Bytes){save, size}, &(Error){0})) {
        buffer_set(&player.save, (Bytes){save, size});
    } else {
        web_tell("saveDamaged", (Bytes){0});
    }
}

void web_load_replay(const char *text) {
    Error error;
    player.has_replay = replay_parse(&player.replay, "replay", bytes_of(text), &error);
    if (!player.has_replay) web_give_up(&error);
}

void web_load_settings(const uint8_t *text, size_t size) {
    buffer_set(&player.settings, (Bytes){text, size});
}

void web_load_controls(const uint8_t *text, size_t size) {
    buffer_set(&player.controls, (Bytes){text, size});
}

static Settings read_settings(void) {
    Buffer warnings = {0};
    Settings settings = settings_parse(buffer_bytes(&player.settings), "settings", &warnings);
    terminal_warn(NULL, buffer_bytes(&warnings));
    buffer_free(&warnings);
    return settings;
}

static void start(Session *session, Shell *shell) {
    game_start(session->game, player.cart);
    bug_report_offer(&player.report, shell);
}

static bool finish(Session *session) {
    game_destroy(session->game);
    free(session);
    return true;
}

const GameHooks PLAYER_HOOKS = {
    .print = on_print, .warn = terminal_warn, .load = on_load, .store = on_store};

const Cart *player_cart(void) {
    return player.cart;
}

Session *player_open_alone(int seed, Error *error) {
    static const SessionKind KIND = {.start = start, .close = finish};
    GameOptions options = {.seed = seed, .reseed = true, .frames = -1};
    if (player.has_replay) {
        options = (GameOptions){.seed = 1, .frames = player.replay.end, .replay = &player.replay};
    }
    Session session = {&KIND, game_create(&options, &PLAYER_HOOKS, error)};
    return session.game ? memory_copy(&session, sizeof session) : NULL;
}

void player_started(void *unused, App *app) {
    (void)unused;
    shell_add_part(app->shell, &(ShellPart){.add_to_menu = add_to_menu});
}

void player_open(Session *first, Guide guide) {
    web_open(first, guide,
             (ShellHooks){.store_settings = on_store_settings,
                          .load_controls = on_load_controls,
                          .store_controls = on_store_controls,
                          .save_replay = on_save_replay},
             read_settings());
}

/* The game cannot close the page, so only its own end is followed. */
static void follow(void *user, App *app, ShellRequest request) {
    (void)user;
    if (request == SHELL_LEAVE) app_quit(app);
}

void web_start(int seed) {
    Error error;
    Session *session = player_open_alone(seed, &error);
    if (!session) web_give_up(&error);
    player_open(session, (Guide){.started = player_started, .follow = follow});
}
