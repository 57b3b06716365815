/* Running recorded input again at full speed, a slice at each tick. */
#include "workbench/internal.h"

#include "base/hash.h"
#include "os/os.h"

#define SLICE (7 * NS_PER_MS)

static int present(const Workbench *workbench) {
    return console_machine(workbench->game->console)->frame;
}

static void forget(Rerun *rerun) {
    cart_release(rerun->cart);
    buffer_free(&rerun->save);
    history_destroy(rerun->history);
    snapshot_free(&rerun->before);
    *rerun = (Rerun){0};
}

void workbench_cancel_rerun(Workbench *workbench) {
    Rerun *rerun = &workbench->rerun;
    if (rerun->kind == RERUN_FROM_START) {
        console_restore(workbench->game->console, &rerun->before);
    } else if (rerun->kind == RERUN_SINCE_EDIT) {
        workbench->paused = true;
        workbench->looping = false;
        game_follow(workbench->game, FOLLOW_CERTAIN);
    }
    forget(rerun);
}

void rerun_since_edit(Workbench *workbench, int last) {
    int frame = present(workbench);
    workbench->rerun = (Rerun){frame < last ? RERUN_SINCE_EDIT : RERUN_NONE, frame, frame, last};
    if (frame >= last) game_follow(workbench->game, FOLLOW_CERTAIN);
}

bool rerun_note_print(Workbench *workbench) {
    Bytes text = console_output(workbench->game->console)->printed;
    uint32_t hash = text.size ? (uint32_t)hash_bytes(HASH_START, text.data, text.size) : 0,
             before = 0;
    Buffer *all = &workbench->printed;
    size_t at = (size_t)present(workbench) * sizeof hash;
    if (at >= all->size && !hash) return false;
    while (all->size <= at) buffer_append(all, &before, sizeof before);
    memcpy(&before, all->data + at, sizeof before);
    memcpy(all->data + at, &hash, sizeof hash);
    return hash && hash != before;
}

/* ---- From the start ---- */

static void give_up(Workbench *workbench, const Fault *fault) {
    bool waiting = workbench->rerun.cart != workbench->game->cart;
    workbench_reject(workbench, fault,
                     workbench->game->log.end > 0 ? REJECTED_RERUN : REJECTED_FAULTY);
    cart_hold(&workbench->refused, waiting ? workbench->rerun.cart : NULL);
    if (!waiting) workbench->rejected_for = 10 * FRAME_RATE;
    workbench_cancel_rerun(workbench);
}

/* Keeps what the console has just saved. What it printed is passed on only if that is new. */
static void take_output(Workbench *workbench, Buffer *save) {
    const Output *output = console_output(workbench->game->console);
    game_warn_author(workbench->game, output->warnings);
    const GameHooks *hooks = &workbench->game->hooks;
    if (rerun_note_print(workbench) && hooks->print) hooks->print(hooks->user, output->printed);
    if (output->saved) buffer_set(save, output->save);
}

bool rerun_from_start(Workbench *workbench, const Cart *cart) {
    Game *game = workbench->game;
    Rerun *rerun = &workbench->rerun;
    Cart *held = cart_retain(cart);
    int last = rerun->kind ? rerun->last : game->frame;
    workbench_cancel_rerun(workbench);
    game_picture(game);
    *rerun = (Rerun){RERUN_FROM_START, .last = last, .cart = held};
    console_snapshot(game->console, &rerun->before);
    Start start = replay_start(&game->log);
    Fault fault;
    bool read = cart_info_read(held, &rerun->info, &fault);
    CartInfo as_logged = rerun->info;
    as_logged.keys.wanted.own = own_buttons_following(&game->log.own, &rerun->info.keys.wanted.own);
    if (!read || !console_boot(game->console, held, &as_logged, &start)) {
        give_up(workbench, read ? console_fault(game->console) : &fault);
        return false;
    }
    take_output(workbench, &rerun->save);
    rerun->history = history_create(game->console, &game->log);
    history_reset(rerun->history);
    return true;
}

void workbench_rerun(Workbench *workbench) {
    workbench_follow_boot(workbench);
    if (!workbench->game->booted) {
        workbench_restart(workbench);
    } else if (workbench->rerun.kind != RERUN_FROM_START) {
        rerun_from_start(workbench,
                         workbench->refused ? workbench->refused : workbench->game->cart);
    }
}

/* The new run takes the old one's place. The log now reproduces it. */
static void take_over(Workbench *workbench) {
    Game *game = workbench->game;
    Rerun *rerun = &workbench->rerun;
    History *old = workbench->history;
    workbench->history = rerun->history;
    rerun->history = old;
    game_adopt(game, rerun->cart);
    game->log.edited = false;
    game->log.cart_hash = rerun->cart->hash;
    game->log.own = console_machine(game->console)->own_buttons;
    game->info.height = rerun->info.height;
    game_adopt_info(game, &rerun->info);
    workbench_begin_run(workbench);
    workbench->rejected = false;
    cart_hold(&workbench->refused, NULL);
    workbench->paused &= game->state != GAME_FAILED;

    trial_end(&workbench->trial, game);
    trial_hold_saves(&workbench->trial, game);
    if (rerun->save.size > 0) buffer_set(game->held_save, buffer_bytes(&rerun->save));
    if (rerun->last > 0) game_warn(game, bytes_of("replayed\n"));
}

/* ---- Running ---- */

static void fail(Workbench *workbench) {
    Game *game = workbench->game;
    Fault fault = *console_fault(game->console);
    if (workbench->rerun.kind == RERUN_FROM_START) {
        give_up(workbench, &fault);
        return;
    }
    game->frame = workbench->rerun.frame;
    forget(&workbench->rerun);
    game_fail(game, &fault);
    workbench_recover(workbench, false);
}

void rerun_carry_on(Workbench *workbench) {
    Game *game = workbench->game;
    Rerun *rerun = &workbench->rerun;
    bool from_start = rerun->kind == RERUN_FROM_START, quit = false;
    History *history = from_start ? rerun->history : workbench->history;
    for (uint64_t until = os_now() + SLICE; rerun->frame < rerun->last;) {
        if (os_now() > until) return;
        FrameInput input = replay_input(&game->log, rerun->frame + 1);
        if (!console_step(game->console, &input, STEP_UNHEARD)) {
            fail(workbench);
            return;
        }
        quit = console_output(game->console)->quit;
        if (quit) break;
        take_output(workbench, from_start ? &rerun->save : game->held_save);
        history_note_frame(history);
        rerun->frame++;
    }
    /* Under the new code the same input quits, so it stops just short of that. */
    Fault ignored;
    if (quit) history_seek(history, rerun->frame, false, &ignored);
    if (from_start) take_over(workbench);
    workbench->paused |= quit;
    forget(rerun);
    game_follow(game, FOLLOW_CERTAIN);
}
