/* Reloading, errors and history, as the workbench combines them. */
#include "unit.h"

#include "base/memory.h"
#include "cart_rig.h"
#include "console/build.h"
#include "workbench/workbench.h"

#include <stdlib.h>
#include <string.h>

/* Holding right adds `speed` to x. */
#define WALKER                                   \
    "local speed, x = %d, 0\nlocal unused = 1\n" \
    "function update()\n if button('right') then x = x + speed end\n %s\nend\n"

static const FrameInput IDLE = {0}, RIGHT = {.players[0].held.buttons = 1 << BUTTON_RIGHT};

static Cart *walker(int speed, const char *more) {
    char *source = memory_format(WALKER, speed, more);
    Cart *cart = cart_of_source(source);
    free(source);
    return cart;
}

static int set_up(void **state) {
    Error error;
    Game *game = game_create(&(GameOptions){.frames = -1}, &(GameHooks){0}, &error);
    Cart *cart = walker(1, "");
    game_start(game, cart);
    cart_release(cart);
    *state = workbench_create(game, NULL, NULL);
    return 0;
}

static int tear_down(void **state) {
    Game *game = ((Workbench *)*state)->game;
    workbench_destroy(*state);
    game_destroy(game);
    return 0;
}

static void play(Workbench *bench, int frames, const FrameInput *input) {
    while (frames-- > 0) assert_true(workbench_tick(bench, input));
}

static void edit(Workbench *bench, int speed, const char *more) {
    Cart *cart = walker(speed, more);
    assert_true(workbench_reload(bench, cart, EDIT_SAVED));
    cart_release(cart);
}

#define assert_answer(bench, code, expected)                      \
    do {                                                          \
        Buffer answer = {0};                                      \
        workbench_evaluate(bench, code, &answer);                 \
        assert_string_equal(buffer_text(&answer), expected "\n"); \
        buffer_free(&answer);                                     \
    } while (0)

TEST(the_past_keeps_the_code_that_it_ran) {
    Workbench *bench = *state;
    play(bench, 10, &RIGHT);
    edit(bench, 100, "");
    play(bench, 10, &RIGHT);
    workbench_seek(bench, 5);
    assert_answer(bench, "x, speed", "5\n1");
    workbench_seek(bench, 12);
    assert_answer(bench, "x", "210");
    workbench_seek(bench, 9999);
    assert_int_equal(bench->game->frame, 20);
    assert_false(workbench_tick(bench, &RIGHT));
}

TEST(playing_on_from_the_past_applies_the_newest_code) {
    Workbench *bench = *state;
    play(bench, 10, &RIGHT);
    edit(bench, 100, "");
    play(bench, 10, &RIGHT);
    workbench_seek(bench, 5);
    workbench_pause(bench, false);
    play(bench, 1, &RIGHT);
    assert_answer(bench, "x", "105");
    assert_int_equal(workbench_end(bench), 6);
    assert_true(bench->game->log.edited);
}

TEST(an_edit_in_the_past_loops_the_recorded_input) {
    Workbench *bench = *state;
    play(bench, 10, &RIGHT);
    play(bench, 5, &IDLE);
    workbench_seek(bench, 6);
    edit(bench, 10, "");
    for (int round = 0; round < 2; round++) {
        play(bench, 9, &IDLE);
        assert_answer(bench, "x", "46");
    }
    play(bench, 3, &IDLE);
    edit(bench, 20, "");
    play(bench, 9, &IDLE);
    assert_answer(bench, "x", "86");
}

TEST(stepping_goes_either_way_and_past_the_end) {
    Workbench *bench = *state;
    play(bench, 100, &RIGHT);
    for (int frame = 99; frame >= 50; frame--) workbench_seek(bench, frame);
    workbench_step(bench, &IDLE);
    assert_answer(bench, "x", "51");
    workbench_seek(bench, 100);
    workbench_step(bench, &RIGHT);
    assert_answer(bench, "x", "101");
    assert_true(bench->paused);
}

TEST(an_error_goes_back_a_frame_and_leaves_a_replay_of_it) {
    Workbench *bench = *state;
    edit(bench, 1, "assert(x < 8, 'too far')");
    play(bench, 7, &RIGHT);
    assert_false(workbench_tick(bench, &RIGHT));
    assert_string_equal(bench->game->fault.message, "main.lua:5: too far");
    assert_answer(bench, "x", "7");
    assert_has(buffer_text(&bench->reproduction), "1 right\nend 8\n");
    assert_int_equal(bench->game->state, GAME_FAILED);
    edit(bench, 1, "");
    play(bench, 1, &RIGHT);
    assert_answer(bench, "x", "8");
}

TEST(a_state_loads_under_the_newest_code_with_its_own_past) {
    Workbench *bench = *state;
    assert_false(workbench_load_state(bench));
    play(bench, 10, &RIGHT);
    workbench_save_state(bench);
    workbench_seek(bench, 4);
    workbench_pause(bench, false);
    play(bench, 20, &IDLE);
    edit(bench, 5, "");
    assert_true(workbench_load_state(bench));
    play(bench, 1, &RIGHT);
    assert_answer(bench, "x", "15");
    workbench_seek(bench, 7);
    assert_answer(bench, "x", "7");

    workbench_restart(bench);
    assert_answer(bench, "x, speed", "0\n5");
    assert_true(workbench_load_state(bench));
    assert_answer(bench, "x, speed", "10\n5");
}

TEST(the_prompt_reads_and_writes_the_game) {
    Workbench *bench = *state;
    play(bench, 3, &RIGHT);
    assert_answer(bench, "x * 2", "6");
    assert_false(bench->game->log.edited);
    assert_answer(bench, "x = 40 t = {1, 2, on = true} t.t = t print('set')", "set");
    assert_answer(bench, "t", "{ 1, 2, on = true, t = {cycle} }");
    assert_answer(bench, "x = 0 error('no', 0)", "no");
    assert_answer(bench, "unused",
                  "unused is a local that no function uses, so it no longer exists");
    assert_answer(bench, "debug, io, string.dump", "nil\nnil\nnil");
    play(bench, 2, &RIGHT);
    workbench_seek(bench, 4);
    assert_answer(bench, "x", "41");
}

TEST(a_history_over_budget_begins_later) {
    Workbench *bench = *state;
    assert_answer(bench, "noise = {} for i = 1, 2^19 do noise[i] = math.random(0) end print(1)",
                  "1");
    for (int i = 0; i < 20; i++) {
        play(bench, 130, &RIGHT); /* long enough to compress the last */
        assert_answer(bench, "print(1)", "1");
    }
    play(bench, 400, &IDLE);
    assert_in_range(history_bytes(bench->history), HISTORY_BUDGET / 2, 56 * MIB);
    workbench_seek(bench, 0);
    assert_in_range(bench->game->frame, 130, 19 * 130);
    assert_answer(bench, "x == frame()", "true");
}

TEST(the_history_counts_the_assets_that_an_edit_keeps_alive) {
    Workbench *bench = *state;
    CartFiles files = cart_files_copy(&bench->game->cart->files);
    Buffer map = {0};
    for (int i = 1; i < MAX_MAP_SIDE; i++) buffer_format(&map, "1,");
    for (int i = 0; i < MAX_MAP_SIDE; i++) buffer_format(&map, "1\n");
    Error error;
    cart_files_add(&files, "map.csv", buffer_bytes(&map), &error);
    Cart *cart = cart_build(&files, &(CartRecipe){"game", "main.lua", NULL}, &error);
    assert_true(workbench_reload(bench, cart, EDIT_SAVED));
    assert_true(history_bytes(bench->history) > 4 * MIB);
    cart_release(cart);
    buffer_free(&map);
}

static bool poll_unreadable(void *user, Cart **cart, Error *error) {
    (void)user, (void)cart;
    error_set(error, "sprites.png: not a PNG file");
    return true;
}

TEST(a_restart_never_boots_an_edit_that_a_later_save_replaced) {
    Workbench *bench = *state;
    Cart *broken = cart_of_source("function update(");
    assert_false(workbench_reload(bench, broken, EDIT_SAVED));
    cart_release(broken);
    bench->poll = poll_unreadable;
    workbench_poll(bench);
    workbench_restart(bench);
    assert_int_equal(bench->game->state, GAME_RUNNING);
}

#define ON_A_BENCH(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_A_BENCH(the_past_keeps_the_code_that_it_ran),
        ON_A_BENCH(the_history_counts_the_assets_that_an_edit_keeps_alive),
        ON_A_BENCH(playing_on_from_the_past_applies_the_newest_code),
        ON_A_BENCH(an_edit_in_the_past_loops_the_recorded_input),
        ON_A_BENCH(stepping_goes_either_way_and_past_the_end),
        ON_A_BENCH(an_error_goes_back_a_frame_and_leaves_a_replay_of_it),
        ON_A_BENCH(a_state_loads_under_the_newest_code_with_its_own_past),
        ON_A_BENCH(a_restart_never_boots_an_edit_that_a_later_save_replaced),
        ON_A_BENCH(the_prompt_reads_and_writes_the_game),
        ON_A_BENCH(a_history_over_budget_begins_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
