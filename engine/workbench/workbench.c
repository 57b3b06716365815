#include "workbench/workbench.h"

#include "base/memory.h"
#include "workbench/internal.h"

#include <stdlib.h>

static void tell_of_branch(const Workbench *workbench, int frame) {
    if (workbench->hooks.branched) workbench->hooks.branched(workbench->hooks.user, frame);
}

void workbench_branch(Workbench *workbench, int frame) {
    tell_of_branch(workbench, frame);
    history_forget_after(workbench->history, frame);
    workbench_forget_lines(workbench, frame);
    workbench->branches++;
    SavedState *state = workbench->state;
    state->shared_until = int_min(state->shared_until, frame);
}

void workbench_begin_run(Workbench *workbench) {
    tell_of_branch(workbench, -1);
    cart_hold(&workbench->boot_cart, workbench->game->cart);
    workbench->state->shared_until = -1;
    buffer_truncate(&workbench->unapplied, 0);
    buffer_truncate(&workbench->reproduction, 0);
}

void workbench_follow_boot(Workbench *workbench) {
    Game *game = workbench->game;
    if (workbench->boots == game->boots) return;
    workbench->boots = game->boots;
    workbench->paused = workbench->looping = false;
    workbench->mark = 0;
    /* With another limit on memory, the console has moved to where the saved state does not fit. */
    workbench->has_state &= workbench->state->log.limits.memory_mib == game->log.limits.memory_mib;
    workbench_branch(workbench, -1);
    workbench_begin_run(workbench);
    if (game->booted) history_reset(workbench->history);
    if (!game->booted) replay_format(&game->log, &workbench->reproduction);
}

Workbench *workbench_create(Game *game, EditPoll poll, void *poll_user) {
    Workbench *workbench = memory_alloc(1, sizeof *workbench);
    workbench->game = game;
    workbench->history = history_create(game->console, &game->log);
    workbench->reloader = reloader_create(game->console);
    workbench->poll = poll;
    workbench->poll_user = poll_user;
    workbench->state = memory_alloc(1, sizeof *workbench->state);
    workbench_follow_boot(workbench);
    return workbench;
}

void workbench_set_hooks(Workbench *workbench, WorkbenchHooks hooks) {
    workbench->hooks = hooks;
}

void workbench_profile(Workbench *workbench, bool on) {
    if (on == (workbench->profile != NULL)) return;
    profile_destroy(workbench->profile);
    workbench->profile = on ? profile_create() : NULL;
}

void workbench_destroy(Workbench *workbench) {
    if (!workbench) return;
    workbench_cancel_rerun(workbench);
    trial_end(&workbench->trial, workbench->game);
    workbench_forget_lines(workbench, -1);
    workbench_profile(workbench, false);
    top_names_free(&workbench->names);
    reloader_destroy(workbench->reloader);
    history_destroy(workbench->history);
    cart_release(workbench->refused);
    cart_release(workbench->boot_cart);
    snapshot_free(&workbench->spare);
    snapshot_free(&workbench->state->snapshot);
    replay_free(&workbench->state->log);
    buffer_free(&workbench->printed);
    buffer_free(&workbench->unapplied);
    buffer_free(&workbench->notices);
    buffer_free(&workbench->reproduction);
    free(workbench->state);
    free(workbench);
}
