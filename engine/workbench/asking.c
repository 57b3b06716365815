/* What the user asks of the game between frames: lines at the prompt, and the inspector's looks and
 * changes. */
#include "workbench/internal.h"

#include "workbench/inspector/change.h"
#include "workbench/prompt/evaluate.h"

#define NOT_STARTED "the cart has not started"

void workbench_forget_lines(Workbench *workbench, int after) {
    while (workbench->line_count > 0 && workbench->lines[workbench->line_count - 1].frame > after)
        snapshot_free(&workbench->lines[--workbench->line_count]);
}

static bool make_ready(Workbench *workbench) {
    workbench_follow_boot(workbench);
    if (workbench->game->booted) workbench_cancel_rerun(workbench);
    return workbench->game->booted;
}

/* What was asked earlier at this frame can still be taken back. */
static void note_change(Workbench *workbench, Following how) {
    Game *game = workbench->game;
    workbench->trial.touched = true;
    game_adopt(game, game->cart);
    game_follow(game, how);
    workbench_forget_lines(workbench, game->frame);
    int kept = workbench->line_count;
    workbench->line_count = 0;
    workbench_note_edit(workbench);
    workbench->line_count = kept;
}

static Following as_it_is(const Workbench *workbench) {
    return workbench->game->state == GAME_FAILED ? FOLLOW_FAILED : FOLLOW_CERTAIN;
}

bool workbench_evaluate(Workbench *workbench, const char *code, Buffer *result) {
    if (!make_ready(workbench)) {
        buffer_format(result, NOT_STARTED "\n");
        return false;
    }
    Snapshot before = {0}, *lines = workbench->lines;
    Evaluation evaluation = evaluate_line(workbench->game->console, code, &before, result);
    if (evaluation != EVALUATION_CHANGED) {
        snapshot_free(&before);
        return evaluation == EVALUATION_LOOKED;
    }
    note_change(workbench, as_it_is(workbench));
    if (workbench->line_count == MAX_LINES_BACK) {
        snapshot_free(lines);
        memmove(lines, lines + 1, (size_t)--workbench->line_count * sizeof *lines);
    }
    lines[workbench->line_count++] = before;
    return true;
}

bool workbench_take_back_line(Workbench *workbench) {
    if (!make_ready(workbench) || workbench->line_count == 0) return false;
    Snapshot *before = &workbench->lines[--workbench->line_count];
    console_restore(workbench->game->console, before);
    trial_forget_after(&workbench->trial, before->frame);
    snapshot_free(before);
    note_change(workbench, FOLLOW_CERTAIN);
    workbench->paused = true;
    workbench->looping = false;
    workbench->mark = int_min(workbench->mark, workbench->game->frame);
    return true;
}

const TopNames *workbench_names(Workbench *workbench, Error *error) {
    if (!workbench->game->booted || workbench->rerun.kind == RERUN_FROM_START) {
        error_set(error, workbench->game->booted ? "the game is not ready" : NOT_STARTED);
        return NULL;
    }
    top_names_follow(&workbench->names, workbench->game->console);
    return &workbench->names;
}

int workbench_change(Workbench *workbench, const char *path, const char *code, Error *error) {
    make_ready(workbench);
    const TopNames *names = workbench_names(workbench, error);
    if (!names || !change_make(names, workbench->changes + 1, path, code, error)) return 0;
    note_change(workbench, as_it_is(workbench));
    return ++workbench->changes;
}

bool workbench_undo_change(Workbench *workbench, int number, const char *path, bool undone,
                           Error *error) {
    make_ready(workbench);
    const TopNames *names = workbench_names(workbench, error);
    if (!names || !change_undo(names, number, path, undone, error)) return false;
    note_change(workbench, as_it_is(workbench));
    return true;
}
