/* Taking up saved edits. */
#include "workbench/internal.h"

#include "base/limits.h"
#include "base/text.h"
#include "workbench/unapplied.h"

/* A reload runs the top level twice and walks the heap. It gets time in proportion, so that an
 * endless loop in an edit is caught soon. */
enum { RELOAD_MS_PER_MIB = 50, RELOAD_BOOTS = 4 };

#define REMEDY "Shift+F5 restarts and replays to here"

static void say(Workbench *workbench, const char *line) {
    game_warn(workbench->game, bytes_of(line));
}

static void say_notices(Workbench *workbench, const Buffer *notices) {
    Buffer text = {0};
    TextLines lines = text_lines(buffer_bytes(notices));
    for (Bytes line; text_next_line(&lines, &line);)
        buffer_format(&text, "%.*s (" REMEDY ")\n", BYTES_ARGS(line));
    workbench->noticed += text.size > 0;
    game_warn(workbench->game, buffer_bytes(&text));
    buffer_free(&text);
}

void workbench_note_edit(Workbench *workbench) {
    workbench_branch(workbench, console_machine(workbench->game->console)->frame - 1);
    history_note_edit(workbench->history);
}

void workbench_reject(Workbench *workbench, const Fault *fault, Rejected why) {
    static const char *const OUTCOMES[] = {
        [REJECTED_FAULTY] = "the edit was not taken up",
        [REJECTED_CLASH] = "the edit was not taken up (" REMEDY ")",
        [REJECTED_RERUN] = "the replay failed, so the game is as it was",
    };
    workbench->rejected = true;
    workbench->why = why;
    workbench->rejected_for = 0;
    workbench->rejection = *fault;
    Buffer report = {0};
    fault_format(fault, &report);
    if (workbench->game->booted) buffer_format(&report, "%s\n", OUTCOMES[why]);
    say(workbench, buffer_text(&report));
    buffer_free(&report);
}

/* `before` is the console's present state. */
static bool change_code(Workbench *workbench, const Snapshot *before, const Cart *cart) {
    Game *game = workbench->game;
    if (cart_files_equal(&cart->files, &before->cart->files)) {
        console_set_cart(game->console, cart);
        return true;
    }
    Start start = replay_start(&game->log);
    console_set_own_buttons(game->console, &game->log.own);
    int limit_ms = FRAME_LIMIT_MS + RELOAD_BOOTS * (int)(game->boot_ns / 1000000) +
                   RELOAD_MS_PER_MIB * (int)(console_memory(game->console) / MIB);
    Buffer notices = {0};
    ReloadResult result =
        reloader_apply(workbench->reloader, before, cart, &start, limit_ms, &notices);
    if (result == RELOAD_DONE) {
        game_warn_author(game, console_output(game->console)->warnings);
        say_notices(workbench, &notices);
    } else {
        workbench_reject(workbench, console_fault(game->console),
                         result == RELOAD_CLASHED ? REJECTED_CLASH : REJECTED_FAULTY);
    }
    buffer_free(&notices);
    return result == RELOAD_DONE;
}

static bool apply_here(Workbench *workbench, const Cart *cart, EditKind kind) {
    Game *game = workbench->game;
    console_snapshot(game->console, &workbench->spare);
    if (!change_code(workbench, &workbench->spare, cart)) return false;
    trial_begin(&workbench->trial, game, &workbench->spare, kind);
    game_adopt(game, cart);
    game_follow(game, FOLLOW_CERTAIN);
    workbench_note_edit(workbench);
    return true;
}

bool workbench_apply(Workbench *workbench, const Cart *cart) {
    const Cart *running = console_machine(workbench->game->console)->script.cart;
    return running == cart ||
           apply_here(workbench, cart, workbench->trial.draft ? EDIT_DRAFT : EDIT_SAVED);
}

/* Goes back to a checkpoint, changes the code there, and begins to catch up with frame `last`. */
static bool apply_from(Workbench *workbench, const Checkpoint *from, const Cart *cart,
                       EditKind kind, int last) {
    Game *game = workbench->game;
    game_picture(game);
    console_snapshot(game->console, &workbench->spare);
    console_restore(game->console, &from->state);
    if (!change_code(workbench, &from->state, cart)) {
        console_restore(game->console, &workbench->spare);
        return false;
    }
    trial_begin_again(&workbench->trial, game, from, kind);
    game_adopt(game, cart);
    game->state = GAME_RUNNING;
    workbench_note_edit(workbench);
    rerun_since_edit(workbench, last);
    return true;
}

static void find_unapplied(Workbench *workbench, const Cart *cart, const CartInfo *info) {
    Buffer lines = {0};
    unapplied_list(workbench->game, workbench->boot_cart, cart, info, &lines);
    if (!bytes_equal(buffer_bytes(&lines), buffer_bytes(&workbench->unapplied)))
        say_notices(workbench, &lines);
    buffer_free(&workbench->unapplied);
    workbench->unapplied = lines;
}

/* Brings `notices` up to date with the console's state. */
static void list_notices(Workbench *workbench) {
    if (workbench->rerun.kind == RERUN_FROM_START) return;
    buffer_set(&workbench->notices, buffer_bytes(&workbench->unapplied));
    if (workbench->game->booted) reloader_list_stale(workbench->reloader, &workbench->notices);
}

/* ---- Edits ---- */

static bool reload_running(Workbench *workbench, const Cart *cart, EditKind kind) {
    Game *game = workbench->game;
    Trial *trial = &workbench->trial;
    CartInfo info;
    Fault fault;
    if (!cart_info_read(cart, &info, &fault)) {
        workbench_reject(workbench, &fault, REJECTED_FAULTY);
        return false;
    }
    bool failed = game->state == GAME_FAILED, catching_up = workbench->rerun.kind != RERUN_NONE;
    if (failed) trial_note_failure(trial);
    bool new_warnings =
        !bytes_equal(buffer_bytes(&cart->warnings), buffer_bytes(&game->cart->warnings));
    int shown = game->frame, frame = catching_up          ? workbench->rerun.last
                                     : workbench->looping ? workbench->mark
                                                          : shown;
    const Checkpoint *from = catching_up ? &trial->checkpoints[trial->count - 1]
                                         : trial_start_for(trial, cart, kind, frame);
    bool retries = from && trial->open && trial->failed;
    if (retries && !workbench->looping) frame = game->log.end;

    if (!from && workbench->looping) workbench_go_to(workbench, frame);
    OwnButtons own_before = game->log.own;
    game->log.own = own_buttons_following(&own_before, &info.keys.wanted.own);
    if (from ? !apply_from(workbench, from, cart, kind, frame)
             : !apply_here(workbench, cart, kind)) {
        game->log.own = own_before;
        if (!from && workbench->looping) workbench_go_to(workbench, shown);
        return false;
    }
    if (new_warnings) game_warn_author(game, buffer_bytes(&cart->warnings));
    game_adopt_info(game, &info);
    find_unapplied(workbench, cart, &info);
    bool in_past = frame < game->log.end;
    if (in_past) workbench->mark = frame;
    if (in_past) workbench->looping = true;
    if (in_past || failed || retries) workbench->paused = false;
    return true;
}

/* Before the first frame there is nothing to keep. */
static bool reload_at_start(Workbench *workbench, const Cart *cart) {
    bool paused = workbench->paused && workbench->game->state != GAME_FAILED;
    if (!rerun_from_start(workbench, cart)) return false;
    rerun_carry_on(workbench);
    workbench->paused = paused;
    return true;
}

bool workbench_reload(Workbench *workbench, const Cart *cart, EditKind kind) {
    Game *game = workbench->game;
    workbench_follow_boot(workbench);
    workbench->rejected = false;
    bool taken = true;
    if (!game->booted) {
        game_start(game, cart);
        workbench_follow_boot(workbench);
    } else if (workbench->rerun.kind == RERUN_FROM_START) {
        taken = rerun_from_start(workbench, cart);
    } else if (!cart_files_equal(&cart->files, &game->cart->files)) {
        taken = game->log.end == 0 ? reload_at_start(workbench, cart)
                                   : reload_running(workbench, cart, kind);
    }
    cart_hold(&workbench->refused, taken ? NULL : cart);
    if (!taken) return false;
    workbench->reloads++;
    list_notices(workbench);
    if (game->booted && !workbench->quiet) say(workbench, "reloaded\n");
    return true;
}

void workbench_keep_draft(Workbench *workbench) {
    workbench->trial.draft &= workbench->rejected; /* or else the draft before it is running */
}

bool workbench_can_go_back(const Workbench *workbench) {
    return workbench->trial.count > 0;
}

void workbench_go_back(Workbench *workbench) {
    Trial *trial = &workbench->trial;
    workbench_cancel_rerun(workbench);
    if (!workbench_can_go_back(workbench)) return;
    const Checkpoint *from = &trial->checkpoints[trial->failed ? 0 : trial->count - 1];
    console_restore(workbench->game->console, &from->state);
    trial_begin_again(trial, workbench->game, from, EDIT_SAVED);
    trial_note_failure(trial);
    game_follow(workbench->game, FOLLOW_CERTAIN);
    workbench_note_edit(workbench);
    workbench->paused = true;
    workbench->looping = false;
}

void workbench_set_quiet(Workbench *workbench, bool quiet) {
    workbench->quiet = quiet;
}

void workbench_poll(Workbench *workbench) {
    workbench_follow_boot(workbench);
    list_notices(workbench);
    Cart *cart = NULL;
    Error error;
    if (!workbench->poll || !workbench->poll(workbench->poll_user, &cart, &error)) return;
    if (cart) {
        workbench_reload(workbench, cart, EDIT_SAVED);
        cart_release(cart);
        return;
    }
    cart_hold(&workbench->refused, NULL);
    Fault fault;
    fault_set(&fault, NULL, error.message);
    if (workbench->game->booted) {
        workbench_reject(workbench, &fault, REJECTED_FAULTY);
    } else {
        game_fail(workbench->game, &fault);
    }
}

void workbench_restart(Workbench *workbench) {
    workbench_cancel_rerun(workbench);
    trial_end(&workbench->trial, workbench->game);
    /* An edit that could not be merged into the running game may well boot. */
    if (workbench->refused) game_adopt(workbench->game, workbench->refused);
    cart_hold(&workbench->refused, NULL);
    workbench->rejected = false;
    buffer_truncate(&workbench->notices, 0);
    game_restart(workbench->game);
    workbench_follow_boot(workbench);
}
