/* For tests of the debugger: one game under it, the ways to move it, and what it shows. */
#pragma once

#include "live_rig.h"

#include "workbench/debugger/debugger.h"

enum { ON = false, BACK = true };

static Live live;
static Breakpoints breakpoints;
static Debugger *debugger;
static Buffer printed, answer;
static Error error;

static inline void hear_print(void *user, Bytes text) {
    (void)user;
    buffer_append(&printed, text.data, text.size);
}

static inline void begin(const char *main) {
    if (main) live_write(&live, "main.lua", main);
    live.game = game_create(
        &(GameOptions){
            .seed = 1, .frames = -1, .console.reloads = true, .console.frame_limit_ms = 300},
        &(GameHooks){&live, .print = hear_print, .warn = live_hear}, &error);
    live.bench = workbench_create(live.game, NULL, NULL);
    debugger = debugger_create(live.bench, &breakpoints);
    Cart *cart = live_cart(&live);
    game_start(live.game, cart);
    cart_release(cart);
}

static inline int end(void **state) {
    (void)state;
    debugger_destroy(debugger);
    debugger = NULL;
    breakpoints_free(&breakpoints);
    live_end(&live);
    buffer_free(&printed);
    buffer_free(&answer);
    return 0;
}

static inline void tick(void) {
    workbench_poll(live.bench);
    debugger_tick(debugger);
    workbench_tick(live.bench, &live.input);
    game_picture(live.game);
}

static inline void play_to(int frame) {
    while (live.game->frame < frame) {
        tick();
        assert_int_not_equal(debugger->state, DEBUGGER_STOPPED);
    }
}

static inline void settle(void) {
    for (int ticks = 0; debugger->state != DEBUGGER_STOPPED; ticks++) {
        if (ticks == 5000) fail_msg("it does not stop: %s", buffer_text(&live.said));
        tick();
    }
}

static inline void move(Motion motion, bool backwards) {
    debugger_move(debugger, motion, backwards);
    settle();
}

static inline const Breakpoint *mark(int line, const char *condition, const char *message) {
    Bytes text = cart_file_text(cart_file(live.game->cart, "main.lua"));
    return breakpoints_add(&breakpoints, breakpoints_follow(&breakpoints, "main.lua", text), line,
                           condition, message, &error);
}

static inline void unmark(void) {
    breakpoints_remove(&breakpoints, breakpoints_find(&breakpoints, "main.lua"), 0);
}

/* "name=value" for each row, or the error. */
static inline const char *list(Scope scope, int call, const char *expression) {
    Variables rows = {0};
    buffer_truncate(&answer, 0);
    if (!debugger_list(debugger, &(Query){scope, call, expression, 0, 100}, &rows, &error))
        buffer_format(&answer, "error: %s", error.message);
    for (int i = 0; i < rows.count; i++) {
        if (scope != SCOPE_VALUE) buffer_format(&answer, i ? " %s=" : "%s=", rows.items[i].name);
        buffer_format(&answer, "%s", rows.items[i].value);
    }
    variables_free(&rows);
    return buffer_text(&answer);
}

#define assert_value(expression, expected) \
    assert_string_equal(list(SCOPE_VALUE, 0, expression), expected)

#define assert_at(wanted_frame, wanted_line)                          \
    do {                                                              \
        assert_int_equal(debugger->state, DEBUGGER_STOPPED);          \
        assert_true(debugger->place.call_count > 0);                  \
        assert_int_equal(debugger->place.calls[0].line, wanted_line); \
        assert_int_equal(debugger->place.at.frame, wanted_frame);     \
    } while (0)

#define assert_moves(motion, backwards, frame, line) \
    do {                                             \
        move(motion, backwards);                     \
        assert_at(frame, line);                      \
    } while (0)

#define DEBUGGED(name) cmocka_unit_test_teardown(name, end)
