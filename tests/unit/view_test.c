/* The workbench's view, worked through the shell's events. */
#include "shell_rig.h"

#include "workbench/view/internal.h"

#include <stdlib.h>

static const char COUNTER[] = "local x = 0\n"
                              "function update()\n"
                              "  x = x + (button('right') and 10 or 1)\n"
                              "  if pressed('b') then x = x + nil end\n"
                              "end";

typedef struct {
    Rig rig;
    Workbench *workbench;
    WorkbenchView *view;
} Bench;

static int set_up(void **state) {
    static Bench bench;
    rig_open(&bench.rig, COUNTER, SHELL_ALONE);
    bench.workbench = workbench_create(bench.rig.game, NULL, NULL);
    bench.view = workbench_view_create(bench.rig.shell, bench.workbench);
    *state = &bench;
    return 0;
}

static int tear_down(void **state) {
    Bench *bench = *state;
    workbench_view_destroy(bench->view);
    workbench_destroy(bench->workbench);
    rig_close(&bench->rig);
    return 0;
}

static void assert_x(Bench *bench, int expected) {
    Buffer result = {0};
    assert_true(workbench_evaluate(bench->workbench, "x", &result));
    assert_int_equal(atoi(buffer_text(&result)), expected);
    buffer_free(&result);
}

static void enter(Rig *rig, const char *text) {
    rig_send(rig, (HostEvent){.type = EVENT_TEXT, .text = text});
    rig_press(rig, KEY_ENTER);
    rig_run(rig, 1);
}

TEST(keys_pause_step_and_play_on_from_the_past) {
    Bench *bench = *state;
    Rig *rig = &bench->rig;
    rig_run(rig, 100);
    rig_press(rig, KEY_F5);
    rig_press(rig, KEY_RIGHT); /* a tap while paused is dropped */
    rig_run(rig, 10);
    assert_int_equal(rig->game->frame, 100);
    rig_press_with(rig, KEY_F6, MODIFIER_SHIFT);
    rig_press(rig, KEY_F6);
    rig_press(rig, KEY_F6);
    rig_press(rig, KEY_F7);
    assert_int_equal(rig->game->frame, 39);
    rig_press(rig, KEY_F5);
    rig_run(rig, 1);
    assert_int_equal(workbench_end(bench->workbench), 40);

    rig_press(rig, KEY_F5);
    rig_send(rig, (HostEvent){.type = EVENT_KEY, .key = KEY_RIGHT, .down = true});
    rig_run(rig, 3);
    rig_press(rig, KEY_F7);
    assert_x(bench, 50);
}

TEST(slow_motion_loses_no_tap) {
    Bench *bench = *state;
    Rig *rig = &bench->rig;
    rig_press(rig, KEY_F8);
    rig_press(rig, KEY_F8);
    rig_run(rig, 2);
    rig_press(rig, KEY_RIGHT);
    rig_run(rig, 38);
    assert_int_equal(rig->game->frame, 10);
    assert_x(bench, 19);
}

TEST(the_tracks_cover_the_whole_run_and_the_nearest_ten_seconds) {
    Bench *bench = *state;
    Rig *rig = &bench->rig;
    enum {
        WHOLE_Y = RIG_WINDOW_SIDE - 80,
        NEAR_Y = RIG_WINDOW_SIDE - 54,
        MIDDLE = RIG_WINDOW_SIDE / 2
    };
    rig_run(rig, 3000);
    rig_press(rig, KEY_F5);
    rig_run(rig, 1);
    rig_click(rig, MIDDLE, NEAR_Y);
    rig_run(rig, 1);
    assert_in_range(rig->game->frame, 2695, 2705);
    rig_mouse(rig, MIDDLE, WHOLE_Y, true);
    rig_run(rig, 1);
    assert_in_range(rig->game->frame, 1490, 1510);
    rig_send(rig, (HostEvent){.type = EVENT_POINTER_MOVE, .x = -50, .y = 0});
    rig_run(rig, 1);
    assert_int_equal(rig->game->frame, 0);
    rig_mouse(rig, 5000, 0, false);
    rig_send(rig, (HostEvent){.type = EVENT_WHEEL, .y = 2});
    rig_run(rig, 1);
    assert_int_equal(rig->game->frame, 2998);
}

TEST(a_loop_stays_between_the_mark_and_the_end) {
    Bench *bench = *state;
    Rig *rig = &bench->rig;
    rig_run(rig, 20);
    rig_press_with(rig, KEY_F9, MODIFIER_SHIFT);
    rig_run(rig, 10);
    rig_press(rig, KEY_F9);
    for (int i = 0; i < 35; i++) {
        rig_run(rig, 1);
        assert_in_range(rig->game->frame, 20, 30);
    }
    assert_int_equal(workbench_end(bench->workbench), 30);
}

TEST(a_warning_shows_in_the_window) {
    Bench *bench = *state;
    Buffer result = {0};
    assert_true(workbench_evaluate(bench->workbench, "draw = function() map() end", &result));
    buffer_free(&result);
    rig_run(&bench->rig, 2);
    assert_has(buffer_text(&bench->rig.shell->notice), "there is no map");
}

TEST(tab_completes_names_at_the_prompt_and_a_line_is_taken_back) {
    Bench *bench = *state;
    Rig *rig = &bench->rig;
    const LineEdit *line = &bench->view->prompt.line;
    rig_run(rig, 5);
    rig_press(rig, KEY_F3);
    enter(rig, "hero = { height = 7, health = 9, heal = print }");
    rig_send(rig, (HostEvent){.type = EVENT_TEXT, .text = "x = her"});
    rig_press(rig, KEY_TAB);
    rig_send(rig, (HostEvent){.type = EVENT_TEXT, .text = "."});
    static const char *const IN_TURN[] = {"he", "heal", "health", "height", "heal"};
    for (size_t i = 0; i < COUNT_OF(IN_TURN); i++) {
        rig_press(rig, KEY_TAB);
        rig_run(rig, 1);
        assert_string_equal(line->text + strlen("x = hero."), IN_TURN[i]);
    }
    rig_press_with(rig, KEY_TAB, MODIFIER_SHIFT);
    enter(rig, " * 2");
    assert_x(bench, 14);
    rig_send(rig, (HostEvent){.type = EVENT_KEY,
                              .key = KEY_Z,
                              .symbol = 'z',
                              .down = true,
                              .modifiers = MODIFIER_CTRL});
    assert_x(bench, 5);
}

TEST(a_state_is_saved_and_loaded) {
    Bench *bench = *state;
    Rig *rig = &bench->rig;
    rig_press(rig, KEY_F4);
    assert_has(buffer_text(&rig->shell->notice), "No state");
    rig_run(rig, 20);
    rig_press_with(rig, KEY_F4, MODIFIER_SHIFT);
    rig_run(rig, 20);
    rig_press(rig, KEY_F4);
    assert_x(bench, 20);
}

TEST(the_prompt_runs_and_recalls_lines) {
    Bench *bench = *state;
    Rig *rig = &bench->rig;
    rig_run(rig, 7);
    rig_press(rig, KEY_F3);
    enter(rig, "x = x * 2");
    enter(rig, "x");
    rig_send(rig, (HostEvent){.type = EVENT_TEXT, .text = "x + "});
    const Key keys[] = {KEY_UP, KEY_UP, KEY_UP, KEY_BACKSPACE};
    for (size_t i = 0; i < COUNT_OF(keys); i++) rig_press(rig, keys[i]);
    enter(rig, "3");
    enter(rig, "x + nil");
    const char *expected = ">x = x * 2\n>x\n=14\n>x = x * 3\n>x + nil\n!";
    assert_memory_equal(bench->view->prompt.transcript.data, expected, strlen(expected));
    rig_press(rig, KEY_ESCAPE);
    assert_int_equal(rig->shell->page, PAGE_GAME);
    assert_x(bench, 42);
}

TEST(a_line_is_edited_by_whole_characters_and_words) {
    LineEdit line = {0};
    line_edit_insert(&line, "héé.pos\n€");
    line_edit_key(&line, &(HostEvent){.key = KEY_BACKSPACE});
    line_edit_key(&line, &(HostEvent){.key = KEY_BACKSPACE, .modifiers = MODIFIER_CTRL});
    line_edit_key(&line, &(HostEvent){.key = KEY_LEFT});
    line_edit_key(&line, &(HostEvent){.key = KEY_LEFT});
    line_edit_key(&line, &(HostEvent){.key = KEY_DELETE});
    line_edit_insert(&line, "y");
    assert_string_equal(line.text, "héy.");
    for (int i = 0; i < LINE_EDIT_MAX; i++) line_edit_insert(&line, "€");
    assert_int_equal(strlen(line.text), 5 + (LINE_EDIT_MAX - 5) / 3 * 3);
}

TEST(a_field_of_any_width_shows_the_caret) {
    LineEdit line = {0};
    int caret;
    line_edit_set(&line, "aébc€");
    assert_true(bytes_is(line_edit_view(&line, 9, &caret), "aébc€") && caret == 5);
    assert_true(bytes_is(line_edit_view(&line, 3, &caret), "c€") && caret == 2);
    for (int columns = -3; columns <= 1; columns++) {
        assert_true(line_edit_view(&line, columns, &caret).size == 0 && caret == 0);
    }
    line_edit_key(&line, &(HostEvent){.key = KEY_HOME});
    assert_true(bytes_is(line_edit_view(&line, 3, &caret), "aéb") && caret == 0);
}

TEST(an_error_offers_its_replay_and_a_retry) {
    Bench *bench = *state;
    Rig *rig = &bench->rig;
    rig_run(rig, 9);
    rig_press(rig, KEY_X);
    rig_run(rig, 5);
    assert_int_equal(rig->game->state, GAME_FAILED);
    rig_press_with(rig, KEY_F10, MODIFIER_SHIFT);
    assert_has(buffer_text(&rig->replay), "\n10 b");
    rig_press(rig, KEY_F5);
    rig_run(rig, 3);
    assert_int_equal(rig->game->frame, 12);
}

TEST(any_events_at_any_size_leave_a_game_that_restarts) {
    Bench *bench = *state;
    Rig *rig = &bench->rig;
    Random random = random_seeded(2);
    for (int i = 0; i < 6000; i++) {
        rig_send(rig, rig_random_event(&random, rig->shell));
        if (rig->shell->page != PAGE_GAME && i % 2) shell_show(rig->shell, PAGE_GAME);
        if (i % 6 == 0) rig_run(rig, 3);
    }
    rig_press_with(rig, KEY_R, MODIFIER_CTRL);
    rig_run(rig, 4);
    assert_int_equal(rig->game->frame, 4);
}

#define IN_A_VIEW(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_VIEW(keys_pause_step_and_play_on_from_the_past),
        IN_A_VIEW(slow_motion_loses_no_tap),
        IN_A_VIEW(the_tracks_cover_the_whole_run_and_the_nearest_ten_seconds),
        IN_A_VIEW(a_loop_stays_between_the_mark_and_the_end),
        IN_A_VIEW(a_warning_shows_in_the_window),
        IN_A_VIEW(a_state_is_saved_and_loaded),
        IN_A_VIEW(tab_completes_names_at_the_prompt_and_a_line_is_taken_back),
        IN_A_VIEW(the_prompt_runs_and_recalls_lines),
        cmocka_unit_test(a_line_is_edited_by_whole_characters_and_words),
        cmocka_unit_test(a_field_of_any_width_shows_the_caret),
        IN_A_VIEW(an_error_offers_its_replay_and_a_retry),
        IN_A_VIEW(any_events_at_any_size_leave_a_game_that_restarts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
