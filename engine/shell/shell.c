/* The shell's life and its ticks. Events are in shell_event.c, and its look in shell_scene.c. */
#include "shell/shell.h"

#include "base/memory.h"
#include "shell/pages.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>

enum {
    NOTICE_TICKS = 2 * FRAME_RATE, /* and one more for each byte to read */
    POINTER_IDLE_TICKS = 3 * FRAME_RATE,
};

Shell *shell_create(const ShellHooks *hooks, const Settings *settings) {
    Shell *shell = memory_alloc(1, sizeof *shell);
    shell->hooks = *hooks;
    shell->settings = *settings;
    shell->fullscreen = settings->fullscreen;
    shell->game_place = (Rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT_DEFAULT};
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

void shell_play(Shell *shell, Game *game, ShellRole role) {
    shell->game = game;
    shell->role = role;
    shell->part_count = 0;
    shell->request = SHELL_PLAY;
    shell->legend = (Legend){0};
    clip_free(&shell->clip);
    shell_show(shell, PAGE_GAME);
    shell_note_jump(shell);
}

void shell_add_part(Shell *shell, const ShellPart *part) {
    assert(shell->part_count < SHELL_MAX_PARTS);
    shell->parts[shell->part_count++] = *part;
}

/* NULL if the shell drives the game itself. */
static const ShellPart *driver(const Shell *shell) {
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

FrameInput shell_take_input(Shell *shell) {
    shell->input_taken = shell->changed = true;
    return shell->page == PAGE_GAME ? controls_next_frame(&shell->controls) : (FrameInput){0};
}

void shell_keep_input(Shell *shell) {
    shell->input_taken = true;
}

static const SoundFrame *run_game(Shell *shell) {
    const ShellPart *part = driver(shell);
    if (!shell_game_in_view(shell) && !(part && part->unpausable)) return NULL;
    if (part) return part->run(part->user);
    if (shell->game->state != GAME_RUNNING) return NULL;
    FrameInput input = shell_take_input(shell);
    game_tick(shell->game, &input);
    return shell->game->state == GAME_FAILED ? NULL : game_sound(shell->game);
}

static void follow_text_mode(Shell *shell) {
    bool text_mode[MAX_PLAYERS] = {0};
    for (int local = 0; shell->game->seat + local < MAX_PLAYERS; local++) {
        text_mode[local] = game_wants_text(shell->game, shell->game->seat + local);
        if (shell->game->options.player_count > 0) break; /* online, the rest are elsewhere */
    }
    controls_set_text_mode(&shell->controls, text_mode);
}

static void mix_sound(Shell *shell, const SoundFrame *game) {
    const SoundFrame *other = NULL;
    for (const ShellPart *part = shell->parts; part < shell->parts + shell->part_count; part++) {
        if (!other && part->sound) other = part->sound(part->user);
    }
    if (shell->part_heard != (other != NULL)) speaker_jump(&shell->speaker);
    shell->part_heard = other != NULL;
    speaker_mix(&shell->speaker, other ? other : game, (double)shell->settings.volume / VOLUME_MAX);
}

static bool is_over(const Shell *shell) {
    for (int i = 0; i < shell->part_count; i++) {
        if (shell->parts[i].outlasts_game) return false;
    }
    return shell->game->state == GAME_DONE;
}

const SoundFrame *shell_tick(Shell *shell) {
    Game *game = shell->game;
    if (shell->page != PAGE_GAME) pages_tick(shell);
    for (const ShellPart *part = shell->parts; part < shell->parts + shell->part_count; part++) {
        if (part->tick && part->tick(part->user)) shell->changed = true;
    }

    shell->input_taken = false;
    const SoundFrame *samples = run_game(shell);
    mix_sound(shell, samples);
    if (samples && shell->hooks.save_clip) {
        const Image *picture = game_picture(game);
        clip_add(&shell->clip, picture, &game->palette);
    }
    /* Taps made while the game stands still must not all arrive when it goes on. */
    if (!samples && !shell->input_taken) controls_drop_pending(&shell->controls);
    if (game->booted && game->state == GAME_RUNNING) follow_text_mode(shell);
    if (is_over(shell) && shell->request == SHELL_PLAY) shell->request = SHELL_LEAVE;

    if (legend_tick(&shell->legend, game, &shell->controls)) shell->changed = true;
    if (shell->notice_ticks > 0 && --shell->notice_ticks == 0) shell->changed = true;
    shell->pointer_idle_ticks =
        samples ? int_min(shell->pointer_idle_ticks + 1, POINTER_IDLE_TICKS) : 0;
    shell->pointer_hidden = shell->fullscreen && shell->pointer_idle_ticks == POINTER_IDLE_TICKS;
    return &shell->speaker.out;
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
    if (page == PAGE_MENU && shell->page != PAGE_CONTROLS) pages_open_menu(shell);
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
    return !driver(shell) || driver(shell)->restart;
}

void shell_restart(Shell *shell) {
    const ShellPart *part = driver(shell);
    if (!part) {
        game_restart(shell->game);
    } else if (part->restart) {
        part->restart(part->user);
    }
    shell_show(shell, PAGE_GAME);
    shell_note_jump(shell);
}
