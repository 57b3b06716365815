/* Measures what a history costs over an hour of a cart's demo: build/bench-history [CART] */
#include "os/os.h"
#include "storage/cart_source.h"
#include "workbench/workbench.h"

#include <stdio.h>

enum { HOUR = 60 * 60 * FRAME_RATE, SEEKS = 200 };

static Game *start(const Cart *cart) {
    Error error;
    GameOptions options = {.console.clock = os_now, .seed = 1, .frames = -1};
    Game *game = game_create(&options, &(GameHooks){0}, &error);
    if (game) game_start(game, cart);
    return game;
}

/* The two runs take turns, so that both meet the same machine. */
static bool measure_recording(Game *plain, Workbench *workbench) {
    enum { TURN = 600 };
    uint64_t plain_ns = 0, recorded_ns = 0;
    size_t most = 0;
    for (int frame = 0; frame < HOUR; frame += TURN) {
        uint64_t began = os_cpu_time();
        for (int i = 0; i < TURN; i++) game_tick(plain, &(FrameInput){0});
        uint64_t middle = os_cpu_time();
        for (int i = 0; i < TURN; i++) workbench_tick(workbench, &(FrameInput){0});
        plain_ns += middle - began;
        recorded_ns += os_cpu_time() - middle;
        size_t bytes = history_bytes(workbench->history);
        if (bytes > most) most = bytes;
    }
    printf("mean frame: %.1f µs, and %.1f µs with a history\n", (double)plain_ns / HOUR / 1e3,
           (double)recorded_ns / HOUR / 1e3);
    printf("an hour of history: %.1f MiB at most\n", (double)most / MIB);
    return workbench->game->frame == HOUR;
}

static void measure_seeking(Workbench *workbench) {
    Random random = random_seeded(1);
    uint64_t total = 0, longest = 0;
    for (int i = 0; i < SEEKS; i++) {
        uint64_t began = os_cpu_time();
        workbench_seek(workbench, (int)random_between(&random, 0, HOUR));
        game_picture(workbench->game);
        uint64_t ns = os_cpu_time() - began;
        total += ns;
        if (ns > longest) longest = ns;
    }
    printf("%d random seeks: mean %.1f ms, longest %.1f ms\n", SEEKS, (double)total / SEEKS / 1e6,
           (double)longest / 1e6);
}

int main(int count, char **words) {
    CartSource source;
    Error error;
    Cart *cart = cart_load(count > 1 ? words[1] : "8bomb", &source, &error);
    if (!cart) return fprintf(stderr, "%s\n", error.message), 1;
    Game *plain = start(cart), *recorded = start(cart);
    if (!plain || !recorded) return 1;
    Workbench *workbench = workbench_create(recorded, NULL, NULL);
    if (!measure_recording(plain, workbench)) return fprintf(stderr, "the cart stopped\n"), 1;
    measure_seeking(workbench);
    return 0;
}
