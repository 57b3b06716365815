#include "workbench/workbench.h"

#include "base/memory.h"
#include "workbench/internal.h"

#include <stdlib.h>

void workbench_branch(Workbench *workbench, int frame) {
    history_forget_after(workbench->history, frame);
    SavedState *state = workbench->state;
    state->shared_until = int_min(state->shared_until, frame);
}

void workbench_follow_boot(Workbench *workbench) {
    Game *game = workbench->game;
    if (workbench->boots == game->boots) return;
    workbench->boots = game->boots;
    workbench->paused = workbench->looping = false;
    workbench->mark = 0;
    workbench_branch(workbench, -1);
    if (game->booted) history_reset(workbench->history);
    buffer_truncate(&workbench->reproduction, 0);
    if (!game->booted) replay_format(&game->log, &workbench->reproduction);
}

Workbench *workbench_create(Game *game, EditPoll poll, void *poll_user) {
    Workbench *workbench = memory_alloc(1, sizeof *workbench);
    workbench->game = game;
    workbench->history = history_create(game->console, &game->log);
    workbench->poll = poll;
    workbench->poll_user = poll_user;
    workbench->state = memory_alloc(1, sizeof *workbench->state);
    workbench_follow_boot(workbench);
    return workbench;
}

void workbench_destroy(Workbench *workbench) {
    if (!workbench) return;
    history_destroy(workbench->history);
    cart_release(workbench->refused);
    snapshot_free(&workbench->state->snapshot);
    replay_free(&workbench->state->log);
    buffer_free(&workbench->notices);
    buffer_free(&workbench->reproduction);
    free(workbench->state);
    free(workbench);
}
