/* A sixtieth of a second: the pages, the parts, the game, and its sound. */
#include "shell/pages.h"

enum { POINTER_IDLE_TICKS = 3 * FRAME_RATE, LISTENING_TICKS = FRAME_RATE };

static const SoundFrame *run_game(Shell *shell) {
    const ShellPart *part = shell_driver(shell);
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
    bool overheard = console_machine(shell->game->console)->input.overheard;
    shell->listening_ticks = overheard ? LISTENING_TICKS : int_max(shell->listening_ticks - 1, 0);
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

/* A game that stands still draws no pointer of its own, so it gets the system's back. */
static bool cart_hides_pointer(const Shell *shell) {
    return shell->in_play && console_machine(shell->game->console)->input.cursor_hidden &&
           rect_has(shell->game_place, shell->pointer_x, shell->pointer_y);
}

const SoundFrame *shell_tick(Shell *shell) {
    Game *game = shell->game;
    shell_follow_cart(shell);
    if (shell->page != PAGE_GAME) pages_tick(shell);
    for (const ShellPart *part = shell->parts; part < shell->parts + shell->part_count; part++) {
        if (part->tick && part->tick(part->user)) shell->changed = true;
    }

    shell->input_taken = false;
    const SoundFrame *samples = run_game(shell);
    mix_sound(shell, samples);
    if (samples && shell->hooks.save_clip) clip_add(&shell->clip, game_picture(game));
    /* Taps made while the game stands still must not all arrive when it goes on. */
    if (!samples && !shell->input_taken) controls_drop_pending(&shell->controls);
    if (game->booted && game->state == GAME_RUNNING) follow_text_mode(shell);
    if (is_over(shell) && shell->request == SHELL_PLAY) shell->request = SHELL_LEAVE;

    shell_follow_cart(shell);
    if (legend_tick(&shell->legend, game, &shell->controls)) shell->changed = true;
    if (shell->notice_ticks > 0 && --shell->notice_ticks == 0) shell->changed = true;
    shell->in_play = samples && shell_game_in_view(shell) && shell->role != SHELL_IS_SHELF &&
                     !shell_part_is_typing(shell);
    shell->pointer_idle_ticks =
        samples ? int_min(shell->pointer_idle_ticks + 1, POINTER_IDLE_TICKS) : 0;
    shell->pointer_hidden = cart_hides_pointer(shell) ||
                            (shell->fullscreen && shell->pointer_idle_ticks == POINTER_IDLE_TICKS);
    return &shell->speaker.out;
}
