#include "timeline/rollback.h"

#include "base/hash.h"
#include "input/encoding.h"

#include <assert.h>
#include <string.h>

/* Eight pixels at a time, since a rollback hashes many screens.
 * Each step can be undone, so two screens that differ in one place never hash alike. */
static uint64_t hash_screen(const Image *screen) {
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t hash = HASH_START;
    size_t size = image_area(*screen);
    for (size_t at = 0; at + WORD <= size; at += WORD) {
        hash = (hash ^ word_load(screen->pixels + at)) * odd;
        hash ^= hash >> 32;
    }
    return hash;
}

static uint64_t hash_frame(const Console *console) {
    const Machine *machine = console_machine(console);
    const Output *output = console_output(console);
    uint64_t hash = hash_number(hash_screen(&machine->screen), machine->script.random.state);
    hash = live_palette_hash(&machine->live_palette, hash);
    hash = hash_bytes(hash, output->printed.data, output->printed.size);
    hash = hash_bytes(hash, output->save.data, output->save.size);
    return hash_number(hash, output->quit);
}

static void add_hash(Rollback *rollback, uint64_t before, uint64_t hash) {
    uint64_t chained = hash_number(before, hash);
    buffer_append(&rollback->hashes, &chained, sizeof chained);
}

uint64_t rollback_hash(const Rollback *rollback, int frame) {
    assert(frame >= 0 && frame <= rollback->confirmed);
    return ((const uint64_t *)rollback->hashes.data)[frame];
}

void rollback_init(Rollback *rollback, Console *console, const InputLog *log,
                   const RollbackHooks *hooks) {
    *rollback = (Rollback){.console = console,
                           .log = log,
                           .hooks = *hooks,
                           .end = MAX_REPLAY_FRAME,
                           .rerun_sound = STEP_UNHEARD};
    add_hash(rollback, console_machine(console)->script.cart->hash, hash_frame(console));
}

void rollback_free(Rollback *rollback) {
    for (int i = 0; i < MAX_PREDICTED; i++) snapshot_free(&rollback->states[i]);
    snapshot_free(&rollback->anchor);
    buffer_free(&rollback->hashes);
}

void rollback_rerun_all(Rollback *rollback, StepSound sound) {
    rollback->rerun_all = true;
    if (sound == STEP_HEARD) rollback->rerun_sound = sound;
}

static Prediction *prediction_of(Rollback *rollback, int frame) {
    return &rollback->predictions[frame % MAX_PREDICTED_AT_REST];
}

static Snapshot *state_before(Rollback *rollback, int frame) {
    return &rollback->states[frame % MAX_PREDICTED];
}

static bool is_kept(Rollback *rollback, int frame) {
    const Snapshot *state = state_before(rollback, frame);
    return state->cart && state->frame == frame - 1;
}

/* The frames before this one were confirmed or guessed rightly, so the log has their input. */
static void go_back_before(Rollback *rollback, int frame) {
    bool kept = is_kept(rollback, frame);
    const Snapshot *state = kept ? state_before(rollback, frame) : &rollback->anchor;
    console_restore(rollback->console, state);
    for (int next = state->frame + 1; next < frame; next++) {
        FrameInput input = next > rollback->confirmed ? prediction_of(rollback, next)->input
                                                      : input_log_frame(rollback->log, next);
        console_step(rollback->console, &input, STEP_UNHEARD);
    }
    rollback->frame = frame - 1;
    rollback->blocked = false;
}

/* The oldest unconfirmed frame must stay within reach, so its state is not written over. */
static const Snapshot *keep_state(Rollback *rollback) {
    int next = rollback->frame + 1, oldest = rollback->confirmed + 1;
    Snapshot *state = state_before(rollback, next);
    if (next != oldest && state == state_before(rollback, oldest) && is_kept(rollback, oldest)) {
        Snapshot spare = rollback->anchor;
        rollback->anchor = *state;
        *state = spare;
    }
    console_snapshot(rollback->console, state);
    return state;
}

/* The last frame that may run on a guess. */
static int reach(Rollback *rollback) {
    int confirmed = rollback->confirmed;
    if (!rollback->at_rest) return confirmed + MAX_PREDICTED;
    bool anchored = rollback->frame > confirmed && !is_kept(rollback, confirmed + 1);
    return int_max((anchored ? rollback->anchor.frame : confirmed) + MAX_PREDICTED_AT_REST,
                   confirmed + MAX_PREDICTED);
}

static bool has_effects(Rollback *rollback, const Output *output) {
    bool has = output->printed.size > 0 || output->saved || output->cards_saved;
    if (has) rollback->last_effect = rollback->frame;
    return has;
}

void rollback_set_end(Rollback *rollback, int end) {
    rollback->end = int_max(end, rollback->confirmed);
    if (rollback->frame > rollback->end) go_back_before(rollback, rollback->end + 1);
}

static void confirm(Rollback *rollback, const FrameInput *input, uint64_t hash, Confirmation how) {
    add_hash(rollback, rollback_hash(rollback, rollback->confirmed), hash);
    rollback->hooks.confirm(rollback->hooks.user, ++rollback->confirmed, input, how);
}

static bool run_confirmed(Rollback *rollback, const FrameInput *input, StepSound sound) {
    Console *console = rollback->console;
    bool finished =
        console_step(console, input, rollback->rerun_sound == STEP_HEARD ? STEP_HEARD : sound);
    rollback->frame++;
    rollback->blocked = false;
    has_effects(rollback, console_output(console));
    if (!finished || console_output(console)->quit) rollback->end = rollback->frame;
    confirm(rollback, input, finished ? hash_frame(console) : 0,
            finished ? CONFIRMED_RUN : CONFIRMED_FAILED);
    return finished;
}

static bool run_predicted(Rollback *rollback, const FrameInput *input, StepSound sound) {
    Console *console = rollback->console;
    Prediction *prediction = prediction_of(rollback, rollback->frame + 1);
    const Snapshot *before = keep_state(rollback);
    bool finished = console_step(console, input, sound);
    const Output *output = console_output(console);
    rollback->hooks.warn(rollback->hooks.user, output->warnings);
    if (!finished || output->quit) {
        console_restore(console, before);
        rollback->blocked = true;
        return false;
    }
    prediction->input = *input;
    prediction->hash = hash_frame(console);
    rollback->frame++;
    prediction->has_effects = has_effects(rollback, output);
    return true;
}

bool rollback_advance(Rollback *rollback, StepSound sound) {
    int next = rollback->frame + 1;
    if (next > rollback->end) return false;
    FrameInput input = input_log_frame(rollback->log, next);
    if (rollback->frame == rollback->confirmed && next <= input_log_complete(rollback->log)) {
        return run_confirmed(rollback, &input, sound);
    }
    if (rollback->blocked || next > reach(rollback)) return false;
    return run_predicted(rollback, &input, sound);
}

static bool guess_holds(Rollback *rollback, int frame) {
    FrameInput input = input_log_frame(rollback->log, frame);
    const FrameInput *guess = &prediction_of(rollback, frame)->input;
    for (int seat = 0; seat < rollback->log->seats; seat++) {
        if (!player_input_equal(&input.players[seat], &guess->players[seat])) return false;
    }
    return true;
}

/* Confirms what it can quietly. Returns the first frame that must run again, or 0. */
static int review(Rollback *rollback) {
    int complete = input_log_complete(rollback->log);
    for (int frame = rollback->confirmed + 1; frame <= rollback->frame; frame++) {
        const Prediction *prediction = prediction_of(rollback, frame);
        if (!guess_holds(rollback, frame)) return frame;
        if (frame > complete) continue;
        if (prediction->has_effects || rollback->rerun_all) return frame;
        confirm(rollback, &prediction->input, prediction->hash, CONFIRMED_QUIETLY);
    }
    return 0;
}

bool rollback_update(Rollback *rollback) {
    int first = review(rollback);
    if (first == 0) return false;
    int newest = rollback->frame, length = newest - first + 1;
    rollback->tally.count++;
    rollback->tally.frames += length;
    rollback->tally.longest = int_max(rollback->tally.longest, length);
    go_back_before(rollback, first);
    bool at_rest = rollback->at_rest;
    rollback->at_rest = true; /* what has been shown is run again, however far that is */
    while (rollback->frame < newest && rollback_advance(rollback, STEP_UNHEARD)) continue;
    rollback->at_rest = at_rest;
    return true;
}
