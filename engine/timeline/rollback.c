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
    for (int i = 0; i < MAX_PREDICTED; i++) snapshot_free(&rollback->predictions[i].before);
    buffer_free(&rollback->hashes);
}

void rollback_rerun_all(Rollback *rollback, StepSound sound) {
    rollback->rerun_all = true;
    if (sound == STEP_HEARD) rollback->rerun_sound = sound;
}

static Prediction *prediction_of(Rollback *rollback, int frame) {
    return &rollback->predictions[frame % MAX_PREDICTED];
}

static void go_back_before(Rollback *rollback, int frame) {
    console_restore(rollback->console, &prediction_of(rollback, frame)->before);
    rollback->frame = frame - 1;
    rollback->blocked = false;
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
    if (!finished || console_output(console)->quit) rollback->end = rollback->frame;
    confirm(rollback, input, finished ? hash_frame(console) : 0,
            finished ? CONFIRMED_RUN : CONFIRMED_FAILED);
    return finished;
}

static bool run_predicted(Rollback *rollback, const FrameInput *input, StepSound sound) {
    Console *console = rollback->console;
    Prediction *prediction = prediction_of(rollback, rollback->frame + 1);
    console_snapshot(console, &prediction->before);
    bool finished = console_step(console, input, sound);
    const Output *output = console_output(console);
    rollback->hooks.warn(rollback->hooks.user, output->warnings);
    if (!finished || output->quit) {
        console_restore(console, &prediction->before);
        rollback->blocked = true;
        return false;
    }
    prediction->input = *input;
    prediction->hash = hash_frame(console);
    prediction->has_effects = output->printed.size > 0 || output->saved || output->cards_saved;
    rollback->frame++;
    return true;
}

bool rollback_advance(Rollback *rollback, StepSound sound) {
    int next = rollback->frame + 1;
    if (next > rollback->end) return false;
    FrameInput input = input_log_frame(rollback->log, next);
    if (rollback->frame == rollback->confirmed && next <= input_log_complete(rollback->log)) {
        return run_confirmed(rollback, &input, sound);
    }
    if (rollback->blocked || next > rollback->confirmed + MAX_PREDICTED) return false;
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
    while (rollback->frame < newest && rollback_advance(rollback, STEP_UNHEARD)) continue;
    return true;
}
