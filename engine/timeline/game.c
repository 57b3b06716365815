#include "timeline/game.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

Game *game_create(const GameOptions *options, const GameHooks *hooks, Error *error) {
    Console *console = console_create(&options->console, error);
    if (!console) return NULL;
    Game *game = memory_alloc(1, sizeof *game);
    game->options = *options;
    game->hooks = *hooks;
    game->console = console;
    uint8_t *blank = memory_alloc(image_bytes(SCREEN_WIDTH, SCREEN_HEIGHT_DEFAULT), 1);
    game->picture = (Shot){{SCREEN_WIDTH, SCREEN_HEIGHT_DEFAULT, blank}, palette_default()};
    return game;
}

void game_destroy(Game *game) {
    if (!game) return;
    console_destroy(game->console);
    cart_release(game->cart);
    replay_free(&game->log);
    buffer_free(&game->save);
    buffer_free(&game->printed_ahead);
    shot_free(&game->picture);
    free(game);
}

void game_warn(Game *game, Bytes lines) {
    if (lines.size > 0 && game->hooks.warn) game->hooks.warn(game->hooks.user, lines);
}

void game_warn_author(Game *game, Bytes lines) {
    TextLines each = text_lines(lines);
    Bytes first;
    if (!text_next_line(&each, &first)) return;
    error_set(&game->warning, "%.*s", BYTES_ARGS(first));
    game->warnings++;
    game_warn(game, lines);
}

void game_fail(Game *game, const Fault *fault) {
    game->state = GAME_FAILED;
    game->fault = *fault;
    game->failures++;
    game->failed_to_draw = false;
    Buffer report = {0};
    fault_format(fault, &report);
    game_warn(game, buffer_bytes(&report));
    buffer_free(&report);
}

void game_store(Game *game, Bytes save) {
    if (bytes_equal(save, buffer_bytes(&game->save))) return;
    buffer_set(&game->save, save);
    if (game->hooks.store && !game->save_is_borrowed) game->hooks.store(game->hooks.user, save);
}

void game_print_ahead(Game *game, Bytes printed) {
    Buffer *ahead = &game->printed_ahead;
    Bytes news = bytes_after(printed, size_min(ahead->size, printed.size));
    size_t shared = printed.size - news.size;
    if (shared > 0 && memcmp(printed.data, ahead->data, shared) != 0) news = printed;
    if (news.size == 0) return;
    if (game->hooks.print) game->hooks.print(game->hooks.user, news);
    buffer_set(ahead, printed);
}

/* Carries out the console's last Output. Saving is left out unless `store`. */
static void deliver(Game *game, bool store) {
    const Output *output = console_output(game->console);
    game_warn_author(game, output->warnings);
    game_print_ahead(game, output->printed);
    buffer_truncate(&game->printed_ahead, 0);
    if (!output->saved || !store) return;
    if (game->held_save) {
        buffer_set(game->held_save, output->save);
    } else {
        game_store(game, output->save);
    }
}

void game_follow(Game *game, Following how) {
    const Machine *machine = console_machine(game->console);
    game->frame = machine->frame;
    game->picture_stale = true;
    game->guessing = how == FOLLOW_GUESS;
    bool done = machine->quit || (game->options.frames >= 0 && game->frame >= game->options.frames);
    game->state = how == FOLLOW_FAILED      ? GAME_FAILED
                  : done && !game->guessing ? GAME_DONE
                                            : GAME_RUNNING;
}

/* After a failure the console's state is unusable, so nothing more may be drawn from it. */
static void fail_in_console(Game *game) {
    game->picture_stale = false;
    game_fail(game, console_fault(game->console));
}

Limits game_limits(const Game *game) {
    return limits_max(game->options.limits, game->info.limits);
}

static Start plan_start(Game *game) {
    const Replay *replay = game->options.replay;
    Start start = {game->options.seed, buffer_bytes(&game->save), .player_count = 1,
                   .limits = game_limits(game)};
    if (!replay) return start;
    start.limits = limits_max(start.limits, replay->limits);
    start.player_count = int_max(replay->player_count, 1);
    start.online = replay->online;
    memcpy(start.cards, replay->cards, sizeof start.cards);
    if (replay->has_seed) start.seed = replay->seed;
    /* What the run saves then stems from someone else's data, and must not replace ours. */
    if (replay->report ||
        (replay->has_save && !bytes_equal(start.save, buffer_bytes(&replay->save)))) {
        start.save = buffer_bytes(&replay->save);
        game->save_is_borrowed = true;
    }
    return start;
}

static void boot(Game *game, Start start) {
    replay_begin(&game->log, &start, game->cart->hash);
    game->log.own = game->info.keys.wanted.own;
    start = replay_start(&game->log);

    game->frame = 0;
    game->boots++;
    buffer_truncate(&game->printed_ahead, 0);
    game->booted = console_boot(game->console, game->cart, &game->info, &start);
    game->boot_ns = console_output(game->console)->frame_ns;
    deliver(game, true);
    if (game->booted) {
        game_follow(game, FOLLOW_CERTAIN);
    } else {
        fail_in_console(game);
    }
}

bool game_prepare(Game *game, const Cart *cart) {
    cart_hold(&game->cart, cart);
    game->booted = game->picture_stale = game->save_is_borrowed = false;
    game->frame = 0;
    game_warn_author(game, buffer_bytes(&cart->warnings));
    const Replay *replay = game->options.replay;
    if (replay && replay->has_cart_hash && !cart_has_hash(cart, replay->cart_hash)) {
        game_warn(game, bytes_of("warning: the replay was recorded with a different version "
                                 "of the cart, so it may not play the same\n"));
    }

    Fault fault;
    Error error;
    const GameHooks *hooks = &game->hooks;
    if (hooks->load) buffer_truncate(&game->save, 0);
    if (!cart_info_read(cart, &game->info, &fault)) {
        game_fail(game, &fault);
    } else if ((replay && !replay_check_buttons(replay, &game->info.keys.wanted.own, &error)) ||
               (hooks->load && !hooks->load(hooks->user, &game->info, &game->save, &error))) {
        fault_set(&fault, NULL, error.message);
        game_fail(game, &fault);
    } else {
        game_warn_author(game, bytes_of(game->info.warnings));
        return true;
    }
    return false;
}

void game_start(Game *game, const Cart *cart) {
    if (game_prepare(game, cart)) boot(game, plan_start(game));
}

bool game_prepare_guest(Game *game, const Cart *cart) {
    game->hooks.load = NULL;
    game->hooks.store = NULL;
    return game_prepare(game, cart);
}

void game_boot_online(Game *game, const Start *start, int seat) {
    game->options.player_count = start->player_count;
    game->seat = seat;
    game->guess_failed = false;
    Start own = *start; /* a slow machine may allow itself more time, which changes no frame */
    own.limits.frame_seconds =
        int_max(own.limits.frame_seconds, game->options.limits.frame_seconds);
    boot(game, own);
}

void game_restart(Game *game) {
    if (!game->cart) return;
    if (game->options.reseed) {
        Random random = random_seeded((uint64_t)game->options.seed);
        game->options.seed = random_between(&random, 1, INT32_MAX);
    }
    game_start(game, game->cart);
}

void game_adopt(Game *game, const Cart *cart) {
    cart_hold(&game->cart, cart);
    game->log.edited = true;
}

void game_adopt_info(Game *game, const CartInfo *info) {
    if (strcmp(info->warnings, game->info.warnings) != 0)
        game_warn_author(game, bytes_of(info->warnings));
    memcpy(game->info.warnings, info->warnings, sizeof info->warnings);
    game->info.keys = info->keys;
}

FrameInput game_next_input(const Game *game, const FrameInput *live) {
    const Replay *replay = game->options.replay;
    bool replaying = replay && (game->frame < replay->end || game->options.hold_replay);
    return replaying ? replay_input_for(replay, game->frame + 1, &game->log.own) : *live;
}

void game_conclude(Game *game, bool finished, bool store) {
    const GameHooks *hooks = &game->hooks;
    deliver(game, store);
    if (!finished) {
        fail_in_console(game);
        return;
    }
    game_follow(game, FOLLOW_CERTAIN);
    if (hooks->frame_heard) hooks->frame_heard(hooks->user, game_sound(game));
    if (hooks->frame_seen) hooks->frame_seen(hooks->user, game_picture(game));
}

void game_tick(Game *game, const FrameInput *live) {
    if (game->state != GAME_RUNNING || !game->booted) return;
    FrameInput input =
        live ? game_next_input(game, live) : replay_input(&game->log, game->frame + 1);
    if (live) replay_record(&game->log, game->frame + 1, &input);
    StepSound sound = game->options.unheard ? STEP_UNHEARD : STEP_HEARD;
    game_conclude(game, console_step(game->console, &input, sound), live != NULL);
}

const Shot *game_picture(Game *game) {
    if (!game->picture_stale) return &game->picture;
    game->picture_stale = false;
    size_t warned = console_output(game->console)->warnings.size;
    /* drawFor may count on draw having run. */
    bool drawn = game->frame > 0;
    const Shot *picture = drawn ? console_picture(game->console, game->seat) : NULL;
    Bytes warnings = console_output(game->console)->warnings;
    game_warn_author(game, bytes_after(warnings, warned));
    if (drawn && !picture) {
        if (game->guessing) {
            game->guess_failed = true;
        } else if (game->state != GAME_FAILED) {
            game_fail(game, console_fault(game->console));
            game->failed_to_draw = true;
        }
    }
    shot_copy(&game->picture, picture ? picture : console_screen(game->console));
    return &game->picture;
}

void game_use_replay(Game *game, const Replay *replay) {
    game->options.replay = replay;
}

void game_show(Game *game, const Shot *picture) {
    if (picture) shot_copy(&game->picture, picture);
    game->picture_stale = !picture && game->booted;
}

const SoundFrame *game_sound(const Game *game) {
    return &console_output(game->console)->sound;
}

bool game_wants_text(const Game *game, int seat) {
    return game->state == GAME_RUNNING && console_machine(game->console)->input.text_mode[seat];
}
