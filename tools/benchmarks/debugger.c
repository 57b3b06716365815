/* Measures the debugger in an hour of a cart's demo: build/bench-debugger [CART [MINUTES]] */
#include "workbench/debugger/debugger.h"
#include "os/os.h"
#include "storage/cart_source.h"

#include <stdio.h>
#include <stdlib.h>

enum { MINUTE = 60 * FRAME_RATE, PLACES = 100 };

static Game *start(const Cart *cart) {
    GameOptions options = {.console.clock = os_cpu_time, .seed = 1, .frames = -1};
    Game *game = game_create(&options, &(GameHooks){0}, &(Error){""});
    if (game) game_start(game, cart);
    return game;
}

static double ms_since(uint64_t began) {
    return (double)(os_cpu_time() - began) / NS_PER_MS;
}

/* In microseconds a frame. `debugger` may be NULL. */
static double play(Workbench *workbench, Debugger *debugger, int frames) {
    uint64_t began = os_cpu_time();
    for (int i = 0; i < frames; i++) {
        if (debugger) debugger_tick(debugger);
        workbench_tick(workbench, &(FrameInput){0});
    }
    return ms_since(began) * 1000 / frames;
}

static void finish(Debugger *debugger) {
    while (debugger_is_busy(debugger)) debugger_tick(debugger);
}

/* The two runs take turns, so that both meet the same machine. */
static void measure_frames(Workbench *plain, Debugger *debugger) {
    enum { TURNS = 30 };
    const Cart *cart = plain->game->cart;
    Breakpoints *all = debugger->breakpoints;
    BreakpointFile *file =
        breakpoints_follow(all, cart->main, cart_file_text(cart_file(cart, cart->main)));
    for (int marked = 0; marked < 2; marked++) {
        if (marked) breakpoints_add(all, file, 1, NULL, NULL, &(Error){""});
        double without = 0, with = 0;
        for (int turn = 0; turn < TURNS; turn++) {
            without += play(plain, NULL, MINUTE / TURNS) / TURNS;
            with += play(debugger->workbench, debugger, MINUTE / TURNS) / TURNS;
        }
        printf("mean frame: %.1f µs, and %.1f µs with the debugger and %s breakpoint\n", without,
               with, marked ? "a" : "no");
    }
    breakpoints_remove(all, file, 0);
}

/* Each starts at a frame's last line, so that the steps cross into the frames on both sides. */
static void measure_steps(Debugger *debugger) {
    static const struct {
        Motion motion;
        bool backwards;
    } STEPS[] = {{MOTION_INTO, false}, {MOTION_OVER, false}, {MOTION_OUT, true},
                 {MOTION_OVER, true},  {MOTION_INTO, true},  {MOTION_OUT, true},
                 {MOTION_OUT, true},   {MOTION_OUT, true},   {MOTION_OUT, false}};
    Random random = random_seeded(1);
    double total[2] = {0}, longest[2] = {0}, count[2] = {0};
    int end = workbench_end(debugger->workbench);
    for (int place = 0; place < PLACES; place++) {
        int frame = (int)random_between(&random, 2, end - 2);
        /* Going back from just after a keyframe is the worst case. */
        if (place % 2) frame = history_keyframe_before(debugger->workbench->history, frame) + 1;
        debugger_go_to(debugger, frame);
        finish(debugger);
        for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
            bool back = STEPS[i].backwards;
            uint64_t began = os_cpu_time();
            debugger_move(debugger, STEPS[i].motion, back);
            finish(debugger);
            double ms = ms_since(began);
            total[back] += ms, count[back]++;
            if (ms > longest[back]) longest[back] = ms;
        }
    }
    for (int back = 0; back < 2; back++) {
        printf("%.0f steps %s: mean %.1f ms, longest %.1f ms\n", count[back],
               back ? "back" : "forwards", total[back] / count[back], longest[back]);
    }
}

static void measure_searches(Debugger *debugger) {
    debugger_go_to(debugger, MINUTE);
    finish(debugger);
    uint64_t began = os_cpu_time();
    debugger_who_set(debugger, 0, "aGlobalThatIsNeverSet", &(Error){""});
    finish(debugger);
    printf("who set this, through a minute: %.0f ms (%s)\n", ms_since(began),
           debugger->note.message);
    began = os_cpu_time();
    debugger_plot(debugger, 0, "frame()", &(Error){""});
    while (plot_count(&debugger->plot) < MINUTE && debugger_tick(debugger)) continue;
    printf("a plot of a minute: %.0f ms\n", ms_since(began));
}

int main(int count, char **words) {
    CartSource source;
    Error error;
    Cart *cart = cart_load(count > 1 ? words[1] : "8bomb", &source, &error);
    if (!cart) return fprintf(stderr, "%s\n", error.message), 1;
    Game *plain = start(cart), *debugged = start(cart);
    if (!plain || !debugged) return 1;
    Breakpoints breakpoints = {0};
    Debugger *debugger = debugger_create(workbench_create(debugged, NULL, NULL), &breakpoints);
    measure_frames(workbench_create(plain, NULL, NULL), debugger);
    int frames = (count > 2 ? (int)strtol(words[2], NULL, 10) : 60) * MINUTE;
    if (frames > debugged->frame) play(debugger->workbench, debugger, frames - debugged->frame);
    if (debugged->frame < frames) return fprintf(stderr, "the cart stopped\n"), 1;
    measure_steps(debugger);
    measure_searches(debugger);
    return 0;
}
