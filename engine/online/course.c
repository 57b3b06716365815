/* An online game's beginning, its news and its end. */
#include "online/internal.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

Online *online_create(Game *game, const OnlineOptions *options, const Role *role, void *state) {
    Online *online = memory_alloc(1, sizeof *online);
    online->options = *options;
    online->role = role;
    online->state = state;
    online->game = game;
    online->now = online->ran_at = options->link.now_ms(options->link.user);
    online->card.name = online->status.name = options->name;
    online_clear_round(online);
    return online;
}

void online_clear_round(Online *online) {
    OnlineStatus *status = &online->status;
    rollback_free(&online->rollback);
    input_log_free(&online->log);
    online->rollback = (Rollback){0};
    online->booted = online->gathering = online->calm = online->buffering = false;
    online->last = online->game->options.frames < 0 ? NO_END : online->game->options.frames;
    online->end = NO_END;
    online->lead = 0;
    status->phase = ONLINE_LOBBY;
    status->round = 0;
    status->catching_up = false;
    status->ending = ENDING_AGREED;
    status->farewell.message[0] = '\0';
    status->roster = (Roster){0};
}

void online_destroy(Online *online) {
    if (!online) return;
    online->role->free_state(online);
    rollback_free(&online->rollback);
    input_log_free(&online->log);
    free(online->state);
    free(online);
}

const OnlineStatus *online_status(const Online *online) {
    return &online->status;
}

Name online_who(const OnlineStatus *status, int seat) {
    Name who = status->names[seat];
    if (!who.text[0]) snprintf(who.text, sizeof who.text, "player %d", seat + 1);
    return who;
}

void online_rename(Online *online, const Name *name) {
    online->card.name = online->status.name = *name;
    online->role->on_rename(online);
}

void online_set_doing(Online *online, Doing doing) {
    online->doing = doing;
}

void online_load_card(Online *online) {
    const OnlineOptions *options = &online->options;
    if (options->load_card) options->load_card(options->user, &online->game->info, &online->card);
}

/* Someone who takes over a seat finds another's data there, which must not replace their own. One
 * who comes back to their own seat meets what they have stored while catching up. */
static void keep_card(Online *online, const Card *cards) {
    const OnlineOptions *options = &online->options;
    if (online->status.seat == NO_SEAT) return;
    Bytes data = card_data(&cards[online->status.seat]);
    if (bytes_equal(data, card_data(&online->card))) {
        online->card_is_seated = true;
    } else if (online->card_is_seated) {
        card_set_data(&online->card, data);
        if (options->store_card) options->store_card(options->user, &online->game->info, data);
    }
}

static void on_confirm(void *user, int frame, const FrameInput *input, Confirmation how) {
    Online *online = user;
    Game *game = online->game;
    replay_record(&game->log, frame, input);
    if (how == CONFIRMED_QUIETLY) return;
    if (console_output(game->console)->cards_saved)
        keep_card(online, console_machine(game->console)->cards);
    game_conclude(game, how == CONFIRMED_RUN, true);
    if (game->guess_failed && how == CONFIRMED_RUN) game_picture(game);
    if (game->state == GAME_FAILED) rollback_set_end(&online->rollback, frame);
}

static void on_warn(void *user, Bytes lines) {
    game_warn(((Online *)user)->game, lines);
}

bool online_begin_round(Online *online, const Start *start) {
    Game *game = online->game;
    game_boot_online(game, start, int_max(online->status.seat, 0));
    if (game->state != GAME_RUNNING) {
        online_stop(online);
        return false;
    }
    online->card_is_seated = false;
    keep_card(online, game->log.cards);
    keep_card(online, console_machine(game->console)->cards);
    rollback_init(&online->rollback, game->console, &online->log,
                  &(RollbackHooks){online, on_confirm, on_warn});
    if (online->options.records_sound) rollback_rerun_all(&online->rollback, STEP_HEARD);
    if (game->hooks.frame_seen) rollback_rerun_all(&online->rollback, STEP_UNHEARD);
    return online->booted = true;
}

static void tell(Online *online, const char *text) {
    char *line = memory_format("cairn: %s\n", text);
    game_warn(online->game, bytes_of(line));
    free(line);
}

void online_announce(Online *online, const char *format, ...) {
    OnlineStatus *status = &online->status;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&status->news, format, arguments);
    va_end(arguments);
    status->news_count++;
    tell(online, status->news.message);
}

void online_explain(Online *online, Ending ending, const char *format, ...) {
    OnlineStatus *status = &online->status;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&status->farewell, format, arguments);
    va_end(arguments);
    status->ending = ending;
    tell(online, status->farewell.message);
}

/* NULL if it is not worth telling. */
static const char *describe_change(SeatState before, SeatState now, const Online *online) {
    bool playing = online->booted, under_way = online->log.known[0] > 0;
    switch (now) {
    case SEAT_OPEN: return "has left";
    case SEAT_PRESENT: return !playing ? "has joined" : under_way ? "is back" : NULL;
    case SEAT_ABSENT: return "has lost the connection";
    case SEAT_LEFT: return before == SEAT_OPEN ? NULL : "has left";
    case SEAT_LOST: return "did not come back";
    default: return NULL;
    }
}

void online_set_roster(Online *online, const Roster *roster) {
    OnlineStatus *status = &online->status;
    Roster before = status->roster;
    status->roster = *roster;
    /* What ends the game is told when its last frame is reached. */
    bool ending = online->log.known[0] >= online->end || status->phase == ONLINE_CLOSING;
    if (ending || before.seats[0].state == SEAT_OPEN) return;
    for (int seat = 1; seat < status->seats; seat++) {
        SeatState was = before.seats[seat].state, is = roster->seats[seat].state;
        const char *change = describe_change(was, is, online);
        if (was != is && change && seat != status->seat) {
            online_announce(online, "%s %s", online_who(status, seat).text, change);
        }
    }
    if (roster->spectators > before.spectators && status->seat != NO_SEAT) {
        online_announce(online, "a spectator has joined");
    }
}

static void stop(Online *online, ByeReason reason, int frame) {
    if (online->status.phase == ONLINE_OVER) return;
    if (online->booted && online->game->state == GAME_RUNNING) {
        rollback_set_end(&online->rollback, online->rollback.confirmed);
        game_follow(online->game, FOLLOW_CERTAIN);
    }
    online->role->say_goodbye(online, reason, frame);
    online->options.link.flush(online->options.link.user);
    online->status.phase = ONLINE_OVER;
}

void online_stop(Online *online) {
    stop(online, BYE_DONE, 0);
}

void online_stop_for_mismatch(Online *online, int agreed, int differing) {
    char *since = agreed > 0 ? memory_format(", though it was the same at frame %d", agreed) : NULL;
    online_explain(online, ENDING_MISMATCH,
                   "the game is out of step: by frame %d it differed between the machines%s",
                   differing, since ? since : "");
    free(since);
    stop(online, BYE_MISMATCH, differing);
}

Sync online_sync(const Online *online) {
    const Rollback *rollback = &online->rollback;
    Sync sync = {.done = online->status.phase == ONLINE_CLOSING,
                 .calm = online->calm,
                 .doing = online->doing,
                 .frame = rollback->frame,
                 .confirmed = rollback->confirmed,
                 .hash = online->booted ? rollback_hash(rollback, rollback->confirmed) : 0};
    for (int seat = 0; seat < MAX_PLAYERS; seat++) sync.known[seat] = online->log.known[seat];
    return sync;
}

int online_seconds_left(const Online *online, int64_t dropped_at) {
    int64_t left = online->options.wait_seconds - (online->now - dropped_at) / MS_PER_SECOND;
    return left > 0 ? (int)left : 0;
}
