/* An online game's beginning, its news and its end. */
#include "online/internal.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdlib.h>

Online *online_create(Game *game, const OnlineOptions *options, const Role *role, void *state) {
    Online *online = memory_alloc(1, sizeof *online);
    online->options = *options;
    online->role = role;
    online->state = state;
    online->game = game;
    online->now = online->ran_at = options->link.now_ms(options->link.user);
    online->last = game->options.frames < 0 ? NO_END : game->options.frames;
    online->end = NO_END;
    return online;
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

static void on_confirm(void *user, int frame, const FrameInput *input, Confirmation how) {
    Online *online = user;
    Game *game = online->game;
    replay_record(&game->log, frame, input);
    if (how == CONFIRMED_QUIETLY) return;
    game_conclude(game, how == CONFIRMED_RUN, true);
    if (game->guess_failed && how == CONFIRMED_RUN) game_picture(game);
    if (game->state == GAME_FAILED) rollback_set_end(&online->rollback, frame);
}

static void on_warn(void *user, Bytes lines) {
    game_warn(((Online *)user)->game, lines);
}

void online_begin(Online *online) {
    Game *game = online->game;
    rollback_init(&online->rollback, game->console, &online->log,
                  &(RollbackHooks){online, on_confirm, on_warn});
    if (online->options.records_sound) rollback_rerun_all(&online->rollback, STEP_HEARD);
    if (game->hooks.frame_seen) rollback_rerun_all(&online->rollback, STEP_UNHEARD);
    online->booted = true;
    online->status.phase = ONLINE_LOBBY;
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
static const char *describe_change(SeatState before, SeatState now, bool playing) {
    switch (now) {
    case SEAT_OPEN: return "has left";
    case SEAT_PRESENT: return playing ? "is back" : "has joined";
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
        const char *change = describe_change(was, is, status->phase == ONLINE_PLAYING);
        if (was != is && change && seat != status->seat) {
            online_announce(online, "player %d %s", seat + 1, change);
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
