/* Running the frames of an online game: when to take input, when to run and when to hold back. */
#include "online/internal.h"

#include <limits.h>
#include <string.h>

enum {
    MAX_EVENTS = 2048, /* in one tick, so that a flood cannot stop the frames */
    SLICE_MS = 10,     /* of running frames flat out, between looks at the network */

    /* In frames that could be confirmed but have not run. */
    FAR_BEHIND = 30,
    CUSHION = 5, /* what a spectator keeps in hand against jitter */

    SKIP_INTERVAL = 6, /* ticks between two that a peer far ahead sits out */

    /* A game is calm once nothing has happened for so many frames, until news is this overdue. */
    STILL_FRAMES = 2 * FRAME_RATE,
    OVERDUE_FRAMES = 80,
    WAKING_MS = 1000, /* after a calm ends, it may still guess far for this long */
};

/* In frames. A small lead is given up too slowly to hear, and a large one by skipping ticks. */
static const float SMALL_LEAD = 0.75f, LARGE_LEAD = 2;

static int64_t clock_of(const Online *online) {
    return online->options.link.now_ms(online->options.link.user) - online->asleep;
}

static void receive(Online *online) {
    const Link *link = &online->options.link;
    const OnlineStatus *status = &online->status;
    /* The others cannot have been heard while this machine slept, so that is not held against them.
     */
    int64_t gap = clock_of(online) - online->now;
    if (gap > ABSENT_MS) online->asleep += gap - ABSENT_MS;
    online->now = clock_of(online);
    LinkEvent event;
    for (int i = 0; i < MAX_EVENTS && status->phase != ONLINE_OVER; i++) {
        if (!link->poll(link->user, &event)) break;
        if (event.type == LINK_FAILED) {
            online_explain(online, ENDING_BROKEN, "%s", event.why);
            online_stop(online);
        } else {
            online->role->on_event(online, &event);
        }
    }
    if (status->phase != ONLINE_OVER) online->role->review(online);
    if (status->phase != ONLINE_PLAYING) online->ran_at = online->now;
}

static void give_input(Online *online, const LocalInput *live) {
    int seat = online->status.seat;
    int due = int_min(online->rollback.frame + 1 + INPUT_DELAY, online->rollback.end);
    for (int frame = online->log.known[seat] + 1; frame <= due; frame++) {
        const GameOptions *options = &online->game->options;
        PlayerInput input = live && frame == due ? live->take(live->user) : (PlayerInput){0};
        if (options->replay && (frame <= options->replay->end || options->hold_replay)) {
            input = replay_track_input(&options->replay->tracks[0], frame);
        }
        input_log_extend(&online->log, seat, frame, &input);
    }
}

static int backlog(const Online *online) {
    return input_log_complete(&online->log) - online->rollback.frame;
}

/* A spectator never predicts, nor does a host that is still gathering its players. */
static bool advance(Online *online, const LocalInput *live, StepSound sound) {
    bool follows = online->status.seat == NO_SEAT || online->gathering;
    if (follows && backlog(online) <= 0) return false;
    if (!follows) give_input(online, live);
    if (!rollback_advance(&online->rollback, sound)) return false;
    const OnlineOptions *options = &online->options;
    if (options->on_frame) options->on_frame(options->user, online->game->console);
    online->ran_at = online->now;
    return true;
}

/* Runs frames for a slice of time, or until the backlog is down to `least`. */
static bool rush(Online *online, int least) {
    StepSound sound = online->game->options.unheard ? STEP_UNHEARD : STEP_HEARD;
    int before = online->rollback.frame;
    while (backlog(online) > least &&
           advance(online, NULL, online->status.catching_up ? STEP_UNHEARD : sound)) {
        if (clock_of(online) - online->now >= SLICE_MS) break;
    }
    return online->rollback.frame > before;
}

/* Takes in what has arrived. Returns whether frames may run. */
static bool take_in(Online *online, bool *went_back) {
    receive(online);
    if (online->status.phase != ONLINE_PLAYING) return false;
    /* A drawFor that failed on a guess counts only if it fails on the real input too. */
    if (online->game->guess_failed) rollback_rerun_all(&online->rollback, STEP_UNHEARD);
    bool failed = online->game->state == GAME_FAILED;
    rollback_set_end(&online->rollback, failed ? 0 : int_min(online->last, online->end));
    *went_back = rollback_update(&online->rollback);
    return true;
}

static void close_if_done(Online *online) {
    Game *game = online->game;
    OnlineStatus *status = &online->status;
    if (online->rollback.confirmed < online->rollback.end) return;
    if (game->state == GAME_RUNNING) game_follow(game, FOLLOW_CERTAIN);
    if (game->state == GAME_RUNNING && online->rollback.end < online->last) {
        online->role->explain_end(online);
    }
    /* Others may never get to confirm input that was given for later frames, nor need to. */
    if (status->seat != NO_SEAT)
        online->last = int_min(online->last, online->log.known[status->seat]);
    status->phase = ONLINE_CLOSING;
}

static void follow(Online *online) {
    bool guess = online->rollback.frame > online->rollback.confirmed;
    game_follow(online->game, guess ? FOLLOW_GUESS : FOLLOW_CERTAIN);
}

static void conclude(Online *online, bool moved) {
    OnlineStatus *status = &online->status;
    if (status->phase == ONLINE_PLAYING) {
        if (moved && online->game->state == GAME_RUNNING) follow(online);
        close_if_done(online);
    }
    status->stalled_ms = (int)(online->now - online->ran_at);
    status->rollbacks = online->rollback.tally;
    if (status->phase == ONLINE_OVER) return;
    online->role->report(online);
    if (online->leave_by && online->now >= online->leave_by) online_stop(online);
    online->options.link.flush(online->options.link.user);
}

static bool must_hold_back(Online *online) {
    if (online->status.seat != NO_SEAT) {
        return online->lead > LARGE_LEAD && ++online->ticks % SKIP_INTERVAL == 0;
    }
    bool ending = input_log_complete(&online->log) >= online->rollback.end;
    online->buffering = !ending && backlog(online) < (online->buffering ? CUSHION : 1);
    return online->buffering;
}

static bool catch_up(Online *online) {
    OnlineStatus *status = &online->status;
    status->catching_up = backlog(online) > (status->catching_up ? CUSHION + 1 : FAR_BEHIND);
    if (!status->catching_up) return false;
    rush(online, CUSHION);
    status->percent =
        (int)(100 * (int64_t)online->rollback.frame / input_log_complete(&online->log));
    status->catching_up = backlog(online) > CUSHION;
    return true;
}

/* A spectator needs every frame's input in time, so a game that is watched never rests. */
static void judge_calm(Online *online) {
    const OnlineStatus *status = &online->status;
    Rollback *rollback = &online->rollback;
    int stirred = int_max(input_log_last_change(&online->log), rollback->last_effect);
    online->calm = status->phase == ONLINE_PLAYING && status->seat != NO_SEAT &&
                   status->roster.spectators == 0 && online->ran_at == online->now &&
                   !online->gathering && rollback->frame - stirred >= STILL_FRAMES &&
                   rollback->frame - rollback->confirmed <= OVERDUE_FRAMES &&
                   rollback->end - rollback->frame > MAX_PREDICTED_AT_REST;
    if (online->calm) online->calm_at = online->now;
    rollback->at_rest = online->calm_at && online->now - online->calm_at < WAKING_MS;
}

OnlineTick online_tick(Online *online, const LocalInput *input) {
    const Synth *synth = &console_machine(online->game->console)->synth;
    uint8_t sounding[sizeof *synth];
    memcpy(sounding, synth, sizeof sounding);
    OnlineTick tick = {0};
    bool moved = false;
    if (take_in(online, &moved)) {
        tick.jumped = !bytes_equal((Bytes){(const uint8_t *)sounding, sizeof sounding},
                                   (Bytes){(const uint8_t *)synth, sizeof sounding});
        tick.early = online->lead > SMALL_LEAD;
        if (catch_up(online)) {
            moved = tick.jumped = true;
        } else if (!must_hold_back(online)) {
            tick.ran = advance(online, input, STEP_HEARD);
        }
    }
    judge_calm(online);
    conclude(online, moved || tick.ran);
    return tick;
}

bool online_hurry(Online *online) {
    bool moved = false;
    online->calm = false;
    if (take_in(online, &moved)) moved |= rush(online, INT_MIN);
    conclude(online, moved);
    return moved;
}

void online_leave(Online *online) {
    OnlineStatus *status = &online->status;
    if (online->leave_by || status->phase == ONLINE_OVER) return;
    online->leave_by = online->now + FAREWELL_MS;
    if (status->phase == ONLINE_CLOSING) return;
    bool stuck = status->cut_off || online->gathering || status->catching_up ||
                 status->stalled_ms >= ABSENT_MS / 2;
    if (status->phase != ONLINE_PLAYING || status->seat == NO_SEAT || stuck) {
        online_stop(online);
    } else {
        online->last = int_min(online->last, online->log.known[status->seat]);
    }
}
