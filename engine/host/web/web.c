/* The host in a page's Worker: the App with one session, whose effects go to the page. */
#include "host/web/web.h"

#include "app/app.h"
#include "console/build.h"
#include "formats/package.h"
#include "formats/save_data.h"

#include <string.h>

static struct {
    Buffer inbox, pixels;
    Buffer sheets[SCENE_MAX_LAYERS]; /* each layer as the page last had it */
    Buffer save, settings;           /* as they are stored */
    Cart *cart;
    Replay replay;
    bool has_replay;
    bool fullscreen; /* as the page has it, or was last asked to */
    Session session;
    App *app;
} web;

App *web_app(void) {
    return web.app;
}

static bool report(const Error *error) {
    Bytes message = bytes_of(error->message);
    page_warn(message.data, message.size);
    return false;
}

/* ---- The game's and the shell's hooks ---- */

static void on_print(void *user, Bytes text) {
    (void)user;
    page_print(text.data, text.size);
}

static void on_warn(void *user, Bytes lines) {
    (void)user;
    page_warn(lines.data, lines.size);
}

static bool on_load(void *user, const CartInfo *info, Buffer *save, Error *error) {
    (void)user, (void)info, (void)error;
    if (!web.has_replay) buffer_set(save, buffer_bytes(&web.save));
    return true;
}

static void on_store(void *user, Bytes save) {
    (void)user;
    if (web.has_replay) return;
    buffer_set(&web.save, save);
    page_store_save(save.data, save.size);
}

static void on_store_settings(void *user, const Settings *before, const Settings *after) {
    (void)user;
    Buffer text = {0};
    Settings merged = settings_merge(buffer_bytes(&web.settings), before, after);
    settings_format(&merged, buffer_bytes(&web.settings), &text);
    page_store_settings(text.data, text.size);
    buffer_free(&web.settings);
    web.settings = text;
}

static void choose_licences(void *user) {
    (void)user;
    page_show_licences();
}

static void add_to_menu(void *user, Menu *menu) {
    menu_add(menu, (MenuItem){.label = "Licences", .user = user, .choose = choose_licences});
}

/* ---- Starting ---- */

uint8_t *web_inbox(size_t size) {
    buffer_free(&web.inbox);
    return buffer_extend(&web.inbox, size);
}

bool web_load_cart(void) {
    Error error;
    Archive archive;
    if (!package_decode(buffer_bytes(&web.inbox), &archive, &error)) return report(&error);
    web.cart = cart_from_archive(&archive, NULL, &error);
    return web.cart || report(&error);
}

bool web_load_save(void) {
    Error error;
    if (!save_data_check(buffer_bytes(&web.inbox), &error)) return report(&error);
    buffer_set(&web.save, buffer_bytes(&web.inbox));
    return true;
}

bool web_load_replay(void) {
    Error error;
    web.has_replay = replay_parse(&web.replay, "replay", buffer_bytes(&web.inbox), &error);
    return web.has_replay || report(&error);
}

void web_load_settings(void) {
    buffer_set(&web.settings, buffer_bytes(&web.inbox));
}

static Shell *create_shell(void) {
    Buffer warnings = {0};
    Settings settings = settings_parse(buffer_bytes(&web.settings), "settings", &warnings);
    if (warnings.size > 0) page_warn(warnings.data, warnings.size);
    buffer_free(&warnings);
    settings.fullscreen = false; /* a browser grants it only in answer to the user */
    ShellHooks hooks = {.store_settings = on_store_settings, .key_label = devices_key_label};
    return shell_create(&hooks, &settings);
}

static void start(Session *session, Shell *shell) {
    game_start(session->game, web.cart);
    shell_add_part(shell, &(ShellPart){.add_to_menu = add_to_menu});
}

/* The session is never closed: the page ends its Worker. Nor can the game close the page, so only
 * its own end is followed. */
static void follow(void *user, App *app, ShellRequest request) {
    (void)user;
    if (request == SHELL_LEAVE) app_quit(app);
}

bool web_start(int seed) {
    static const SessionKind KIND = {.start = start};
    GameOptions options = {.seed = seed, .reseed = true, .frames = -1};
    if (web.has_replay) {
        options = (GameOptions){.seed = 1, .frames = web.replay.end, .replay = &web.replay};
    }
    GameHooks hooks = {.print = on_print, .warn = on_warn, .load = on_load, .store = on_store};
    Error error;
    Game *game = game_create(&options, &hooks, &error);
    if (!game) return report(&error);
    web.session = (Session){&KIND, game, .role = SHELL_IN_PAGE};
    web.app = app_create(&web.session, create_shell(), (Guide){.follow = follow});
    return app_settle(web.app);
}

/* ---- Playing ---- */

static void play_sound(void *user, const SoundFrame *frame) {
    (void)user;
    page_sound(frame->samples, COUNT_OF(frame->samples));
}

void web_catch_up(double milliseconds) {
    app_catch_up(web.app, milliseconds / 1000, PACED_BY_REFRESHES, play_sound, NULL);
}

void web_hurry(int ticks) {
    for (const SoundFrame *frame; ticks-- > 0 && (frame = app_tick(web.app));)
        play_sound(NULL, frame);
}

/* NULL if the page has these pixels already, as it mostly does those of the shell's large sheet. */
static const uint8_t *changed_pixels(const Layer *layer, Buffer *sheet) {
    if (!layer_remember(layer, sheet)) return NULL;
    const Image *image = &layer->image;
    buffer_truncate(&web.pixels, 0);
    uint8_t *rgba = buffer_extend(&web.pixels, image_area(*image) * sizeof(Rgba));
    layer_to_rgba(layer, rgba, (size_t)image->width * sizeof(Rgba));
    return rgba;
}

static void show_scene(const Scene *scene) {
    page_scene(scene->backdrop.r, scene->backdrop.g, scene->backdrop.b);
    for (int i = 0; i < scene->count; i++) {
        const Layer *layer = &scene->layers[i];
        Rect place = layer->place;
        page_layer(changed_pixels(layer, &web.sheets[i]), layer->image.width, layer->image.height,
                   place.x, place.y, place.width, place.height);
    }
}

void web_show(void) {
    Shell *shell = web.app->shell;
    const Game *game = shell->game;
    if (shell->changed && shell->width > 0) show_scene(shell_scene(shell));
    if (shell->fullscreen != web.fullscreen) page_set_fullscreen(shell->fullscreen);
    web.fullscreen = shell->fullscreen;
    bool typing = shell->controls.text_mode && shell->page == PAGE_GAME;
    page_status(game->frame, game->state == GAME_FAILED, game->state == GAME_DONE, typing,
                shell->pointer_hidden);
}

void web_fullscreen(bool on) {
    web.fullscreen = on;
    shell_set_fullscreen(web.app->shell, on);
    shell_event(web.app->shell, &(HostEvent){.type = EVENT_SHOWN}); /* redraws the menu's switch */
}

void web_save_taken(void) {
    shell_notify(web.app->shell, NOTICE_TROUBLE,
                 "Another tab has saved this game, so this one does not. Reload the page to go on "
                 "from there.");
}

void web_storage_failed(void) {
    shell_notify(web.app->shell, NOTICE_TROUBLE, "This browser is not keeping the game's save");
}
