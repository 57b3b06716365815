/* Taking up saved edits, and lines typed at the prompt. */
#include "workbench/internal.h"

#include "base/limits.h"
#include "workbench/reload/evaluate.h"
#include "workbench/reload/reload.h"

/* A reload runs the top level twice and walks the heap. It gets time in proportion, so that an
 * endless loop in an edit is caught soon. */
enum { RELOAD_MS_PER_MIB = 250, RELOAD_BOOTS = 4 };

static void say(Workbench *workbench, const char *line) {
    game_warn(workbench->game, bytes_of(line));
}

static void note_edit(Workbench *workbench) {
    workbench_branch(workbench, workbench->game->frame - 1);
    history_note_edit(workbench->history);
}

static void reject(Workbench *workbench, const Fault *fault) {
    workbench->rejected = true;
    workbench->rejection = *fault;
    Buffer report = {0};
    fault_format(fault, &report);
    if (workbench->game->booted) buffer_format(&report, "the edit was not taken up\n");
    say(workbench, buffer_text(&report));
    buffer_free(&report);
}

bool workbench_apply(Workbench *workbench, const Cart *cart) {
    Game *game = workbench->game;
    if (console_machine(game->console)->script.cart == cart) return true;
    Start start = replay_start(&game->log);
    int limit_ms = FRAME_LIMIT_MS + RELOAD_BOOTS * (int)(game->boot_ns / 1000000) +
                   RELOAD_MS_PER_MIB * (int)(console_memory(game->console) / MIB);
    buffer_truncate(&workbench->notices, 0);
    if (!console_reload(game->console, cart, &start, limit_ms, &workbench->notices)) {
        reject(workbench, console_fault(game->console));
        return false;
    }
    game_warn_author(game, console_output(game->console)->warnings);
    game_warn(game, buffer_bytes(&workbench->notices));
    game_adopt(game, cart);
    game_follow(game, FOLLOW_CERTAIN);
    note_edit(workbench);
    return true;
}

static void notify(Workbench *workbench, const char *line) {
    buffer_format(&workbench->notices, "%s", line);
    say(workbench, line);
}

static bool reload_running(Workbench *workbench, const Cart *cart) {
    Game *game = workbench->game;
    CartInfo info;
    Fault fault;
    if (!cart_info_read(cart, &info, &fault)) {
        reject(workbench, &fault);
        return false;
    }
    bool failed = game->state == GAME_FAILED, in_past = game->frame < game->log.end;
    bool new_warnings =
        !bytes_equal(buffer_bytes(&cart->warnings), buffer_bytes(&game->cart->warnings));
    int frame = game->frame;
    if (workbench->looping) workbench_go_to(workbench, workbench->mark);
    if (!workbench_apply(workbench, cart)) {
        if (workbench->looping) workbench_go_to(workbench, frame);
        return false;
    }
    if (new_warnings) game_warn_author(game, buffer_bytes(&cart->warnings));
    if (info.height != game->info.height) {
        notify(workbench, "cart.lua: the new height takes a restart\n");
    }
    if (in_past && !workbench->looping) workbench->mark = game->frame;
    if (in_past) workbench->looping = true;
    if (in_past || failed) workbench->paused = false;
    return true;
}

bool workbench_reload(Workbench *workbench, const Cart *cart) {
    Game *game = workbench->game;
    workbench_follow_boot(workbench);
    workbench->rejected = false;
    if (!game->booted) {
        game_start(game, cart);
        workbench_follow_boot(workbench);
    } else if (!cart_files_equal(&cart->files, &game->cart->files) &&
               !reload_running(workbench, cart)) {
        cart_hold(&workbench->refused, cart);
        return false;
    }
    cart_hold(&workbench->refused, NULL);
    workbench->reloads++;
    if (game->booted && !workbench->quiet) say(workbench, "reloaded\n");
    return true;
}

void workbench_set_quiet(Workbench *workbench, bool quiet) {
    workbench->quiet = quiet;
}

void workbench_poll(Workbench *workbench) {
    workbench_follow_boot(workbench);
    Cart *cart = NULL;
    Error error;
    if (!workbench->poll || !workbench->poll(workbench->poll_user, &cart, &error)) return;
    if (cart) {
        workbench_reload(workbench, cart);
        cart_release(cart);
        return;
    }
    cart_hold(&workbench->refused, NULL);
    Fault fault;
    fault_set(&fault, NULL, error.message);
    if (workbench->game->booted) {
        reject(workbench, &fault);
    } else {
        game_fail(workbench->game, &fault);
    }
}

void workbench_restart(Workbench *workbench) {
    /* An edit that could not be merged into the running game may well boot. */
    if (workbench->refused) game_adopt(workbench->game, workbench->refused);
    cart_hold(&workbench->refused, NULL);
    workbench->rejected = false;
    buffer_truncate(&workbench->notices, 0);
    game_restart(workbench->game);
    workbench_follow_boot(workbench);
}

bool workbench_evaluate(Workbench *workbench, const char *code, Buffer *result) {
    Game *game = workbench->game;
    workbench_follow_boot(workbench);
    if (!game->booted) {
        buffer_format(result, "the cart has not started\n");
        return false;
    }
    Evaluation evaluation = console_evaluate(game->console, code, result);
    if (evaluation != EVALUATION_CHANGED) return evaluation == EVALUATION_LOOKED;
    game_adopt(game, game->cart);
    game_follow(game, game->state == GAME_FAILED ? FOLLOW_FAILED : FOLLOW_CERTAIN);
    note_edit(workbench);
    return true;
}
