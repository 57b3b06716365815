/* Measures an 8-frame rollback in a two-player game: build/bench-rollback CART...
 *
 * Game 2's input comes 8 frames late and both players mash buttons, so every wrong guess takes
 * 8 frames back. Each such rollback_update is timed: the restore, then a snapshot, a step and a
 * hash for each frame. The same game is played three times, and each rollback counts at its least,
 * which leaves out the machine's stalls. The first round is also given as it came, since a player
 * has only that one: in a page it includes compiling the engine. */
#include "timeline/rollback.h"
#include "os/os.h"
#include "storage/cart_source.h"

#ifdef __wasm__ /* platforms.py runs it in a page */
#include "console/build.h"
#include "formats/package.h"
#include "host/web/web.h"
#endif

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LATE = 8, FRAMES = 120 * FRAME_RATE, CHANGE_ODDS = 4, ROUNDS = 3, TARGET_MS = 16 };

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

/* Lowers each of `ms` to its rollback's time. Returns how many there were. */
static size_t play(Console *console, double ms[FRAMES]) {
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
        if (!rollback_update(&rollback)) continue;
        ms[count] = fmin(ms[count], (double)(os_cpu_time() - began) / NS_PER_MS);
        count++;
    }
    rollback_free(&rollback);
    input_log_free(&log);
    return count;
}

static bool measure(Console *console, const Cart *cart) {
    static double ms[FRAMES];
    for (int i = 0; i < FRAMES; i++) ms[i] = INFINITY;
    CartInfo info;
    Start start = {.seed = 1, .player_count = 2, .online = true};
    if (!cart_info_read(cart, &info, &(Fault){0})) return false;
    size_t count = 0, over = 0;
    double coldest = 0;
    for (int round = 0; round < ROUNDS; round++) {
        if (!console_boot(console, cart, &info, &start)) return false;
        count = play(console, ms);
        for (size_t i = 0; round == 0 && i < count; i++) {
            coldest = fmax(coldest, ms[i]);
            over += ms[i] > TARGET_MS;
        }
    }
    qsort(ms, count, sizeof *ms, by_size);
    printf("%s: %zu rollbacks: median %.2f ms, 99th percentile %.2f, longest %.2f; "
           "in the first round, longest %.2f, and %zu over %d\n",
           cart->name, count, ms[count / 2], ms[count * 99 / 100], ms[count - 1], coldest, over,
           TARGET_MS);
    return true;
}

static bool boot_and_measure(Cart *cart, Error *error) {
    Console *console = cart ? console_create(&(ConsoleOptions){0}, error) : NULL;
    if (!console) return false;
    bool booted = measure(console, cart);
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
