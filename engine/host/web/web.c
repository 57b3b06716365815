/* The App in a page's Worker, whose picture and sound go to the page. */
#include "host/web/web.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static struct {
    bool fullscreen; /* as the page has it, or was last asked to */
    App *app;
} web;

IMPORTED("isTouchScreen") bool page_is_touch_screen(void);

App *web_open(Session *first, Guide guide, ShellHooks hooks, Settings settings) {
    devices_serve(&hooks);
    hooks.cannot_quit = true;
    settings.fullscreen = false;             /* a browser grants it only in answer to the user */
    settings.fill |= page_is_touch_screen(); /* which is small, and too fine to show the pixels */
    web.app = app_create(first, shell_create(&hooks, &settings), guide);
    app_settle(web.app);
    return web.app;
}

App *web_app(void) {
    return web.app;
}

void web_tell(const char *name, Bytes data) {
    page_tell(name, data.data, data.size);
}

void web_tell_if_changed(const char *name, Buffer *last, Buffer now) {
    if (!bytes_equal(buffer_bytes(&now), buffer_bytes(last))) web_tell(name, buffer_bytes(&now));
    buffer_free(last);
    *last = now;
}

void web_give_up(const Error *error) {
    page_give_up(error->message);
}

void *web_alloc(size_t size) {
    return memory_alloc(size + 1, 1);
}

void web_free(void *argument) {
    free(argument);
}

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

static void tell_status(const Shell *shell) {
    const Game *game = shell->game;
    bool editing = shell_part_is_typing(shell);
    page_status("frame", game->frame);
    page_status("cart", (int)(intptr_t)game->cart);
    page_status("height", game->info.height);
    page_status("failed", game->state == GAME_FAILED);
    page_status("typing", shell->page == PAGE_GAME && (editing || shell->controls.text_mode));
    page_status("editing", editing);
    page_status("ctrlIsButton", keymap_bound_modifiers(&shell->keymap) & MODIFIER_CTRL ? 1 : 0);
    page_status("foldPad", game->info.folds_touch_pad);
    page_status("hidePointer", shell->pointer_hidden);
}

void web_show(void) {
    if (!web.app) return;
    if (web.app->first_failure.message[0]) web_give_up(&web.app->first_failure);
    Shell *shell = web.app->shell;
    page_status("ended", web.app->phase >= APP_QUITTING);
    if (!web.app->session) return;
    if (shell->changed && shell->width > 0) picture_show(shell_scene(shell));
    if (shell->fullscreen != web.fullscreen)
        web_tell(shell->fullscreen ? "fullscreen" : "windowed", (Bytes){0});
    web.fullscreen = shell->fullscreen;
    devices_tell_buttons(&shell->keymap);
    tell_status(shell);
}

void web_fullscreen(bool on) {
    web.fullscreen = on;
    Shell *shell = web.app->shell;
    shell_set_fullscreen(shell, on);
    web_pause(shell->hidden); /* redraws the menu's switch */
}

void web_notify(const char *text, bool trouble) {
    shell_notify(web.app->shell, trouble ? NOTICE_TROUBLE : NOTICE_PLAIN, "%s", text);
}
