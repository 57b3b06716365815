/* Measures an 8-frame rollback in a two-player game: build/bench-rollback CART...
 *
 * Game 2's input comes 8 frames late and both players mash buttons, so every wrong guess takes
 * 8 frames back. Each such rollback_update is timed: the restore, then a snapshot, a step and a
 * hash for each frame. */
#include "timeline/rollback.h"
#include "os/os.h"
#include "storage/cart_source.h"

#include <stdio.h>
#include <stdlib.h>

enum { LATE = 8, FRAMES = 2 * 60 * FRAME_RATE, CHANGE_ODDS = 4 };

static void ignore_frame(void *user, int frame, const FrameInput *input, Confirmation how) {
    (void)user, (void)frame, (void)input, (void)how;
}

static void ignore_warning(void *user, Bytes lines) {
    (void)user, (void)lines;
}

/* Directions and A, which starts every game, and never the buttons that pause one. */
static void mash(InputLog *log, int seat, Random *random) {
    PlayerInput input = replay_track_input(&log->tracks[seat], log->known[seat]);
    if (random_between(random, 1, CHANGE_ODDS) == 1) {
        input.held.buttons ^= (uint16_t)(1 << random_between(random, BUTTON_LEFT, BUTTON_A));
    }
    input_log_extend(log, seat, log->known[seat] + 1, &input);
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(Console *console, const char *name) {
    static double ms[FRAMES];
    InputLog log = {.seats = 2};
    Rollback rollback;
    rollback_init(&rollback, console, &log, &(RollbackHooks){NULL, ignore_frame, ignore_warning});
    Random random = random_seeded(1);
    size_t count = 0;
    for (int frame = 1; frame <= FRAMES; frame++) {
        mash(&log, 0, &random);
        rollback_advance(&rollback, STEP_HEARD);
        if (frame >= LATE) mash(&log, 1, &random);
        uint64_t began = os_cpu_time();
        if (rollback_update(&rollback)) ms[count++] = (double)(os_cpu_time() - began) / NS_PER_MS;
    }
    qsort(ms, count, sizeof *ms, by_size);
    printf("%s: %zu rollbacks of %.1f frames: median %.2f ms, 99th percentile %.2f, longest %.2f\n",
           name, count, (double)rollback.tally.frames / (double)count, ms[count / 2],
           ms[count * 99 / 100], ms[count - 1]);
    rollback_free(&rollback);
    input_log_free(&log);
}

int main(int count, char **words) {
    Error error;
    Console *console = console_create(&(ConsoleOptions){0}, &error);
    for (int i = 1; i < count; i++) {
        Cart *cart = console ? cart_load(words[i], &(CartSource){0}, &error) : NULL;
        if (!cart) return fprintf(stderr, "%s\n", error.message), 1;
        CartInfo info;
        Start start = {.seed = 1, .player_count = 2, .online = true};
        if (!cart_info_read(cart, &info, &(Fault){0}) ||
            !console_boot(console, cart, &info, &start)) {
            return fprintf(stderr, "%s does not start\n", words[i]), 1;
        }
        measure(console, words[i]);
        cart_release(cart);
    }
    console_destroy(console);
    return 0;
}
