#include "workbench/trial.h"

/* A stroke that comes sooner than this after a checkpoint shares it. */
enum { CHECKPOINT_GAP = TRIAL_FRAMES / 2 };

static void drop(Trial *trial, int index) {
    Checkpoint *checkpoint = &trial->checkpoints[index];
    buffer_free(&trial->spare);
    trial->spare = checkpoint->state.arena;
    cart_release(checkpoint->state.cart);
    buffer_free(&checkpoint->save);
    memmove(checkpoint, checkpoint + 1, (size_t)(--trial->count - index) * sizeof *checkpoint);
}

void trial_forget_after(Trial *trial, int frame) {
    while (trial->count > 0 && trial->checkpoints[trial->count - 1].state.frame > frame) {
        if (trial->failed)
            buffer_set(&trial->save, buffer_bytes(&trial->checkpoints[trial->count - 1].save));
        drop(trial, trial->count - 1);
        trial->draft = false;
        trial->touched = true;
    }
    if (trial->open && trial->count == 0) trial->open = trial->failed = false;
}

void trial_hold_saves(Trial *trial, Game *game) {
    if (!game->held_save) buffer_set(&trial->save, buffer_bytes(&game->save));
    game->held_save = &trial->save;
    trial->held_for = TRIAL_FRAMES;
}

const Checkpoint *trial_start_for(const Trial *trial, const Cart *cart, EditKind kind, int frame) {
    const Checkpoint *oldest = trial->checkpoints, *newest = oldest + int_max(trial->count - 1, 0);
    if (trial->count == 0 || oldest->state.frame > frame) return NULL;
    if (trial->open && trial->failed) return oldest;
    if (newest->state.frame > frame || trial->touched) return NULL;
    for (const Checkpoint *each = oldest; trial->open && kind != EDIT_STROKE && each <= newest;
         each++) {
        if (cart_files_equal(&cart->files, &each->state.cart->files)) return each;
    }
    return trial->draft || newest->state.frame == frame ? newest : NULL;
}

void trial_begin(Trial *trial, Game *game, Snapshot *before, EditKind kind) {
    trial_hold_saves(trial, game);
    if (trial->failed && !trial->open) buffer_set(&trial->save, buffer_bytes(&game->save));
    trial->failed &= trial->open;
    trial_forget_after(trial, trial->open ? before->frame : -1);
    Checkpoint *newest = &trial->checkpoints[int_max(trial->count - 1, 0)];
    bool shares = trial->count > 0 && kind == EDIT_STROKE &&
                  before->frame - newest->state.frame < CHECKPOINT_GAP;
    if (!shares) {
        /* The one before it then stands for its edits too. */
        if (trial->count == MAX_CHECKPOINTS) {
            newest[-1].clean = newest->clean;
            drop(trial, trial->count - 1);
        }
        newest = &trial->checkpoints[trial->count++];
        *newest = (Checkpoint){*before, buffer_copy(&trial->save)};
        *before = (Snapshot){trial->spare};
        trial->spare = (Buffer){0};
        trial->touched = false;
    }
    newest->clean = 0;
    trial->open = true;
    trial->draft = kind == EDIT_DRAFT;
}

void trial_begin_again(Trial *trial, Game *game, const Checkpoint *from, EditKind kind) {
    while (&trial->checkpoints[trial->count - 1] > from) drop(trial, trial->count - 1);
    trial_hold_saves(trial, game);
    buffer_set(&trial->save, buffer_bytes(&from->save));
    trial->checkpoints[trial->count - 1].clean = 0;
    trial->open = true;
    trial->failed = trial->touched = false;
    trial->draft = kind == EDIT_DRAFT;
}

static void release_save(Trial *trial, Game *game) {
    if (game->held_save && !trial->failed && trial->save.size > 0)
        game_store(game, buffer_bytes(&trial->save));
    game->held_save = NULL;
}

void trial_note_frame(Trial *trial, Game *game) {
    if (!game->held_save) return;
    for (int i = 0; i < trial->count - trial->draft; i++) trial->checkpoints[i].clean++;
    if (trial->open && trial->count > 1 && trial->checkpoints[0].clean >= TRIAL_FRAMES) {
        drop(trial, 0);
        trial->failed = false;
        const Buffer *save = &trial->checkpoints[0].save;
        if (save->size > 0) game_store(game, buffer_bytes(save));
    }
    if (trial->draft || --trial->held_for > 0) return;
    while (trial->count > 1) drop(trial, 0);
    trial->open = trial->failed = false;
    release_save(trial, game);
}

void trial_note_failure(Trial *trial) {
    if (trial->held_for <= 0) return;
    trial->failed = true;
    trial->held_for = TRIAL_FRAMES;
    for (int i = 0; i < trial->count; i++) trial->checkpoints[i].clean = 0;
}

void trial_end(Trial *trial, Game *game) {
    trial->failed |= trial->draft || game->state == GAME_FAILED;
    release_save(trial, game);
    trial_forget_after(trial, -1);
    buffer_free(&trial->save);
    buffer_free(&trial->spare);
    *trial = (Trial){0};
}
