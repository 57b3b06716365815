/* Running frames, recovering when one fails, and moving through the history. */
#include "workbench/internal.h"

/* Writes the replay of a run that fails in `frame`. */
static void keep_reproduction(Workbench *workbench, int frame) {
    Replay log = replay_copy(&workbench->game->log);
    replay_truncate(&log, frame);
    buffer_truncate(&workbench->reproduction, 0);
    replay_format(&log, &workbench->reproduction);
    replay_free(&log);
}

void workbench_recover(Workbench *workbench, bool live) {
    Game *game = workbench->game;
    int failed = game->frame + 1;
    keep_reproduction(workbench, failed);
    workbench->failed_input = replay_input(&game->log, failed);
    if (live) replay_truncate(&game->log, failed - 1);
    trial_note_failure(&workbench->trial);
    Fault ignored; /* an earlier frame that was only just within the time limit */
    history_seek(workbench->history, failed - 1, false, &ignored);
    game_follow(game, FOLLOW_FAILED);
}

void workbench_go_to(Workbench *workbench, int frame) {
    Game *game = workbench->game;
    Fault fault;
    bool reached = history_seek(workbench->history, frame, true, &fault);
    game_follow(game, FOLLOW_CERTAIN);
    if (reached) return;
    keep_reproduction(workbench, game->frame + 1);
    game_fail(game, &fault);
}

static void start_loop(Workbench *workbench) {
    workbench_go_to(workbench, workbench->mark);
    workbench->mark = workbench->game->frame;
    workbench_branch(workbench, workbench->mark);
    trial_forget_after(&workbench->trial, workbench->mark);
    workbench_apply(workbench, workbench->game->cart);
}

int workbench_end(const Workbench *workbench) {
    return workbench->game->booted ? workbench->game->log.end : 0;
}

static void run_frame(const Workbench *workbench, const FrameInput *live) {
    Game *game = workbench->game;
    if (workbench->profile) profile_watch(workbench->profile, game->console);
    game_tick(game, live);
    if (!workbench->profile) return;
    game_picture(game); /* for the time in drawFor */
    profile_end_frame(workbench->profile, game->console);
}

/* Runs a frame on live input, or else on the recorded input. */
static bool advance(Workbench *workbench, const FrameInput *live) {
    Game *game = workbench->game;
    int frame = game->frame;
    if (live) {
        if (frame < game->log.end) workbench_branch(workbench, frame);
        trial_forget_after(&workbench->trial, frame);
        workbench_apply(workbench, game->cart);
        replay_truncate(&game->log, frame);
    }
    FrameInput input = live ? game_next_input(game, live) : replay_input(&game->log, frame + 1);
    const WorkbenchHooks *hooks = &workbench->hooks;
    if (hooks->may_run && !hooks->may_run(hooks->user, &input, live != NULL)) return false;
    run_frame(workbench, live ? &input : NULL);
    if (game->frame == frame) {
        workbench_recover(workbench, live != NULL);
        return false;
    }
    history_note_frame(workbench->history);
    rerun_note_print(workbench);
    if (workbench->rejected_for > 0 && --workbench->rejected_for == 0) workbench->rejected = false;
    trial_note_frame(&workbench->trial, game);
    return true;
}

bool workbench_tick(Workbench *workbench, const FrameInput *live) {
    Game *game = workbench->game;
    workbench_follow_boot(workbench);
    if (workbench->rerun.kind) {
        rerun_carry_on(workbench);
        return false;
    }
    if (game->state == GAME_FAILED) trial_note_failure(&workbench->trial);
    /* drawFor fails between ticks, after a frame that was whole. */
    if (game->state == GAME_FAILED && game->booted && workbench->reproduction.size == 0) {
        keep_reproduction(workbench, game->frame);
    }
    if (workbench->paused || game->state != GAME_RUNNING) return false;
    buffer_truncate(&workbench->reproduction, 0);
    if (!workbench->looping) return advance(workbench, live);

    if (game->frame >= game->log.end) start_loop(workbench);
    if (game->frame >= game->log.end || game->state != GAME_RUNNING) return false;
    bool ran = advance(workbench, NULL);
    if (game->state == GAME_DONE && console_machine(game->console)->quit) start_loop(workbench);
    return ran;
}

void workbench_pause(Workbench *workbench, bool paused) {
    workbench_cancel_rerun(workbench);
    Game *game = workbench->game;
    workbench->paused = paused;
    if (!paused && game->booted && game->state == GAME_FAILED) game_follow(game, FOLLOW_CERTAIN);
}

void workbench_seek(Workbench *workbench, int frame) {
    workbench_cancel_rerun(workbench);
    workbench_follow_boot(workbench);
    if (!workbench->game->booted) return;
    workbench->paused = true;
    workbench->looping = false;
    workbench_go_to(workbench, frame);
}

void workbench_step(Workbench *workbench, const FrameInput *live) {
    workbench_cancel_rerun(workbench);
    Game *game = workbench->game;
    bool at_end = game->frame >= game->log.end;
    workbench_seek(workbench, game->frame + 1);
    if (game->booted && at_end && game->state == GAME_RUNNING) advance(workbench, live);
}

void workbench_set_mark(Workbench *workbench) {
    workbench->mark = workbench->game->frame;
}

void workbench_loop(Workbench *workbench, bool looping) {
    workbench_cancel_rerun(workbench);
    workbench_follow_boot(workbench);
    if (!workbench->game->booted) return;
    workbench->looping = looping && workbench->mark < workbench_end(workbench);
    workbench->paused = !workbench->looping;
    if (workbench->looping) start_loop(workbench);
}

void workbench_save_state(Workbench *workbench) {
    workbench_cancel_rerun(workbench);
    Game *game = workbench->game;
    workbench_follow_boot(workbench);
    if (!game->booted) return;
    SavedState *state = workbench->state;
    console_snapshot(game->console, &state->snapshot);
    replay_free(&state->log);
    state->log = replay_copy(&game->log);
    replay_truncate(&state->log, game->frame);
    state->shared_until = game->frame;
    workbench->has_state = true;
}

bool workbench_load_state(Workbench *workbench) {
    workbench_cancel_rerun(workbench);
    Game *game = workbench->game;
    workbench_follow_boot(workbench);
    if (!workbench->has_state || !game->booted) return false;
    const SavedState *state = workbench->state;
    workbench_branch(workbench, state->shared_until);
    trial_forget_after(&workbench->trial, -1);
    console_restore(game->console, &state->snapshot);
    replay_free(&game->log);
    game->log = replay_copy(&state->log);
    game->log.own = own_buttons_following(&state->log.own, &game->info.keys.wanted.own);
    game_follow(game, FOLLOW_CERTAIN);
    history_note_edit(workbench->history);
    workbench->looping = false;
    workbench->mark = int_min(workbench->mark, game->frame);
    workbench_apply(workbench, game->cart);
    return true;
}
