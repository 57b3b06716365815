/* The shell's state. Its events, ticks and look are in shell_event.c, shell_tick.c and
 * shell_scene.c. */
#include "shell/shell.h"

#include "base/memory.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>

enum {
    NOTICE_TICKS = 2 * FRAME_RATE, /* and one more for each byte to read */
};

Shell *shell_create(const ShellHooks *hooks, const Settings *settings) {
    Shell *shell = memory_alloc(1, sizeof *shell);
    shell->hooks = *hooks;
    shell->settings = shell->stored_settings = *settings;
    shell->fullscreen = settings->fullscreen;
    shell->game_place = (Rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT_DEFAULT};
    shell->keymap.label = hooks->key_label;
    ui_init(&shell->ui);
    return shell;
}

void shell_destroy(Shell *shell) {
    if (!shell) return;
    ui_free(&shell->ui);
    clip_free(&shell->clip);
    buffer_free(&shell->notice);
    free(shell->dropped);
    free(shell);
}

static void make_keymap(Shell *shell) {
    keymap_make(&shell->keymap, &shell->game->info, &shell->settings.bindings);
    if (keymap_is_carts_own(&shell->keymap) && shell->hooks.load_controls)
        shell->hooks.load_controls(shell->hooks.user, &shell->keymap);
}

void shell_follow_cart(Shell *shell) {
    const Game *game = shell->game;
    if (!keymap_is_for(&shell->keymap, &game->info)) {
        make_keymap(shell);
        controls_release_all(&shell->controls);
        if (shell->page == PAGE_CONTROLS) shell_show(shell, PAGE_MENU);
        shell->changed = true;
    }
    if (keymap_follow_use(&shell->keymap, game)) shell->changed = true;
    controls_set_one_player(&shell->controls, game->options.player_count > 0);
}

void shell_play(Shell *shell, Game *game, ShellRole role) {
    shell->game = game;
    shell->role = role;
    shell->part_count = shell->listening_ticks = 0;
    shell->request = SHELL_PLAY;
    shell->legend = (Legend){0};
    shell->chosen_item = 0;
    make_keymap(shell);
    clip_free(&shell->clip);
    shell_want_room(shell, UI_ROOMY_WIDTH, UI_ROOMY_HEIGHT);
    shell_show(shell, PAGE_GAME);
    shell_note_jump(shell);
}

void shell_add_part(Shell *shell, const ShellPart *part) {
    assert(shell->part_count < SHELL_MAX_PARTS);
    shell->parts[shell->part_count++] = *part;
}

const ShellPart *shell_driver(const Shell *shell) {
    for (int i = 0; i < shell->part_count; i++) {
        if (shell->parts[i].run) return &shell->parts[i];
    }
    return NULL;
}

bool shell_game_in_view(const Shell *shell) {
    for (int i = 0; i < shell->part_count; i++) {
        if (shell->parts[i].covering && *shell->parts[i].covering) return false;
    }
    return shell->page == PAGE_GAME && !shell->hidden;
}

bool shell_part_is_typing(const Shell *shell) {
    for (const ShellPart *part = shell->parts; part < shell->parts + shell->part_count; part++) {
        if (part->typing && part->typing(part->user)) return true;
    }
    return false;
}

bool shell_wants_text(const Shell *shell) {
    return shell->page == PAGE_GAME &&
           (shell_part_is_typing(shell) || shell->controls.text_mode || shell->listening_ticks > 0);
}

FrameInput shell_take_input(Shell *shell) {
    shell->input_taken = shell->changed = true;
    if (shell->page != PAGE_GAME) return (FrameInput){0};
    FrameInput input = controls_next_frame(&shell->controls);
    for (PlayerInput *player = input.players; player < input.players + MAX_PLAYERS; player++) {
        /* After an edit to `keys`, the run may number the cart's buttons otherwise than it does. */
        player->held.buttons = buttons_translate(player->held.buttons, &shell->keymap.bindings.own,
                                                 &shell->game->log.own);
    }
    input.players[0].menu_item = (uint8_t)shell->chosen_item;
    shell->chosen_item = 0;
    return input;
}

void shell_keep_input(Shell *shell) {
    shell->input_taken = true;
}

const char *shell_title(const Shell *shell) {
    return shell->game->info.title[0] ? shell->game->info.title : "Cairn";
}

void shell_notify(Shell *shell, NoticeKind kind, const char *format, ...) {
    Error text;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&text, format, arguments);
    va_end(arguments);
    buffer_set(&shell->notice, bytes_of(text.message));
    shell->notice_kind = kind;
    shell->notice_ticks = NOTICE_TICKS + (int)shell->notice.size * (kind == NOTICE_TROUBLE ? 3 : 1);
    shell->changed = true;
}

void shell_dismiss_notice(Shell *shell) {
    shell->notice_ticks = 0;
    shell->changed = true;
}

void shell_request(Shell *shell, ShellRequest request) {
    shell->request = request;
}

void shell_set_fullscreen(Shell *shell, bool fullscreen) {
    shell->fullscreen = fullscreen;
}

void shell_want_room(Shell *shell, int width, int height) {
    ui_want_room(&shell->ui, width, height);
    ui_resize(&shell->ui, shell->width, shell->height);
}

void shell_note_jump(Shell *shell) {
    speaker_jump(&shell->speaker);
    shell->changed = true;
}

/* What was pressed for one page never reaches the next. */
void shell_show(Shell *shell, ShellPage page) {
    if (page == PAGE_MENU && shell->page != PAGE_CONTROLS)
        shell->menu.count = 0; /* pages.c fills it afresh */
    if (page != PAGE_GAME) shell_dismiss_notice(shell);
    shell->page = page;
    shell->rebinder.listening = false;
    shell->changed = true;
    controls_release_all(&shell->controls);
    controls_drop_pending(&shell->controls);
}

void shell_hold_back(Shell *shell, double seconds) {
    shell->held_back += seconds;
}

bool shell_can_restart(const Shell *shell) {
    return !shell_driver(shell) || shell_driver(shell)->restart;
}

void shell_restart(Shell *shell) {
    const ShellPart *part = shell_driver(shell);
    shell->chosen_item = 0;
    if (!part) {
        game_restart(shell->game);
    } else if (part->restart) {
        part->restart(part->user);
    }
    shell_show(shell, PAGE_GAME);
    shell_note_jump(shell);
}
