/* Measures an 8-frame rollback in a two-player game: build/bench-rollback CART...
 *
 * Game 2's input comes 8 frames late and both players mash buttons, so every wrong guess takes
 * 8 frames back. Each such rollback_update is timed: the restore, then a snapshot, a step and a
 * hash for each frame. */
#include "timeline/rollback.h"
#include "os/os.h"
#include "storage/cart_source.h"

#ifdef __wasm__ /* platforms.py runs it in a page */
#include "console/build.h"
#include "formats/package.h"
#include "host/web/web.h"
#endif

#include <stdio.h>
#include <stdlib.h>

enum { LATE = 8, FRAMES = (OS_IS_PAGE ? 30 : 120) * FRAME_RATE, CHANGE_ODDS = 4 };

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

static bool boot_and_measure(Cart *cart, Error *error) {
    Console *console = cart ? console_create(&(ConsoleOptions){0}, error) : NULL;
    if (!console) return false;
    CartInfo info;
    Start start = {.seed = 1, .player_count = 2, .online = true};
    bool booted =
        cart_info_read(cart, &info, &(Fault){0}) && console_boot(console, cart, &info, &start);
    if (booted) measure(console, cart->name);
    cart_release(cart);
    console_destroy(console);
    return booted || error_set(error, "the cart does not start");
}

#ifdef __wasm__
EXPORTED void web_measure(const uint8_t *package, size_t size);

void web_measure(const uint8_t *package, size_t size) {
    Error error;
    Archive archive;
    if (!package_decode((Bytes){package, size}, &archive, &error) ||
        !boot_and_measure(cart_from_archive(&archive, NULL, &error), &error))
        web_give_up(&error);
    fflush(stdout);
}
#else
int main(int count, char **words) {
    Error error;
    for (int i = 1; i < count; i++) {
        if (!boot_and_measure(cart_load(words[i], &(CartSource){0}, &error), &error))
            return fprintf(stderr, "%s: %s\n", words[i], error.message), 1;
    }
    return 0;
}
#endif
