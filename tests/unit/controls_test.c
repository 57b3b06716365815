/* From device events to frames of input. */
#include "unit.h"

#include "input/controls.h"

#define HELD(button) (1u << BUTTON_##button)

static void send(Controls *controls, HostEvent event) {
    Bindings bindings = bindings_default();
    controls_event(controls, &bindings, &event);
}

static void key(Controls *controls, Key which, bool down) {
    send(controls, (HostEvent){.type = EVENT_KEY, .key = which, .down = down});
}

static void tap(Controls *controls, Key which) {
    key(controls, which, true);
    key(controls, which, false);
}

static void pad(Controls *controls, int id, Button button, bool down) {
    send(controls,
         (HostEvent){.type = EVENT_PAD_BUTTON, .pad = id, .button = button, .down = down});
}

static void stick(Controls *controls, int id, int x_percent, int y_percent) {
    send(controls, (HostEvent){.type = EVENT_PAD_STICK,
                               .pad = id,
                               .x = x_percent * STICK_RANGE / 100,
                               .y = y_percent * STICK_RANGE / 100});
}

static unsigned next_buttons(Controls *controls, int player) {
    return controls_next_frame(controls).players[player].held.buttons;
}

TEST(two_players_share_the_keyboard) {
    Controls controls = {0};
    key(&controls, KEY_LEFT, true);
    key(&controls, KEY_Z, true);
    key(&controls, KEY_W, true);
    FrameInput input = controls_next_frame(&controls);
    assert_int_equal(input.players[0].held.buttons, HELD(LEFT) | HELD(A));
    assert_int_equal(input.players[1].held.buttons, HELD(UP));
}

TEST(a_tap_within_one_frame_is_one_press) {
    Controls controls = {0};
    tap(&controls, KEY_X);
    assert_int_equal(next_buttons(&controls, 0), HELD(B));
    assert_int_equal(next_buttons(&controls, 0), 0);
    assert_int_equal(next_buttons(&controls, 0), 0);
}

TEST(a_release_and_press_within_one_frame_is_a_new_press) {
    Controls controls = {0};
    key(&controls, KEY_X, true);
    assert_int_equal(next_buttons(&controls, 0), HELD(B));
    key(&controls, KEY_X, false);
    key(&controls, KEY_X, true);
    assert_int_equal(next_buttons(&controls, 0), 0);
    assert_int_equal(next_buttons(&controls, 0), HELD(B));
    assert_int_equal(next_buttons(&controls, 0), HELD(B));
}

TEST(a_button_is_held_until_its_last_key_is_let_go) {
    Controls controls = {0};
    key(&controls, KEY_Z, true);
    next_buttons(&controls, 0);
    tap(&controls, KEY_N);
    assert_int_equal(next_buttons(&controls, 0), HELD(A));
    key(&controls, KEY_Z, false);
    assert_int_equal(next_buttons(&controls, 0), 0);
}

TEST(losing_focus_lets_go_of_everything) {
    Controls controls = {0};
    key(&controls, KEY_RIGHT, true);
    pad(&controls, 7, BUTTON_A, true);
    send(&controls, (HostEvent){.type = EVENT_POINTER_BUTTON, .down = true});
    next_buttons(&controls, 0);
    send(&controls, (HostEvent){.type = EVENT_FOCUS_LOST});
    FrameInput input = controls_next_frame(&controls);
    assert_int_equal(input.players[0].held.buttons, 0);
    assert_false(input.players[0].held.pointer_down);
}

TEST(the_first_pad_to_press_is_player_one) {
    Controls controls = {0};
    stick(&controls, 0, 8, -5); /* idle, and a little off centre */
    pad(&controls, 1, BUTTON_A, false);
    pad(&controls, 5, BUTTON_A, true);
    stick(&controls, 0, 100, 0);
    FrameInput input = controls_next_frame(&controls);
    assert_int_equal(input.players[0].held.buttons, HELD(A));
    assert_int_equal(input.players[1].held.buttons, HELD(RIGHT));
}

TEST(an_unplugged_pad_lets_go_and_frees_its_player) {
    Controls controls = {0};
    for (int id = 0; id <= MAX_PLAYERS; id++) pad(&controls, id, BUTTON_A, true);
    assert_int_equal(controls_pad_seat(&controls, MAX_PLAYERS), 0);
    next_buttons(&controls, 0);
    send(&controls, (HostEvent){.type = EVENT_PAD_REMOVED, .pad = 1});
    assert_int_equal(next_buttons(&controls, 1), 0);
    pad(&controls, 9, BUTTON_B, true);
    assert_int_equal(next_buttons(&controls, 1), HELD(B));
    assert_int_equal(controls_pad_seat(&controls, 2), 3);
}

TEST(a_stick_at_the_threshold_does_not_flutter) {
    Controls controls = {0};
    stick(&controls, 0, -40, 0);
    assert_int_equal(next_buttons(&controls, 0), 0);
    stick(&controls, 0, -50, 70);
    assert_int_equal(next_buttons(&controls, 0), HELD(LEFT) | HELD(DOWN));
    stick(&controls, 0, -40, 20);
    assert_int_equal(next_buttons(&controls, 0), HELD(LEFT));
    stick(&controls, 0, 40, 0);
    assert_int_equal(next_buttons(&controls, 0), 0);
}

TEST(a_quick_click_counts_where_it_was_made) {
    Controls controls = {0};
    send(&controls, (HostEvent){.type = EVENT_POINTER_BUTTON, .x = 3, .y = 4, .down = true});
    send(&controls, (HostEvent){.type = EVENT_POINTER_BUTTON, .x = 3, .y = 4});
    send(&controls, (HostEvent){.type = EVENT_POINTER_MOVE, .x = 90, .y = -2});
    PlayerInput first = controls_next_frame(&controls).players[0];
    PlayerInput second = controls_next_frame(&controls).players[0];
    assert_true(first.held.pointer_down && first.held.pointer_x == 3 && first.held.pointer_y == 4);
    assert_true(!second.held.pointer_down && second.held.pointer_x == 90 &&
                second.held.pointer_y == -2);
}

TEST(text_mode_frees_the_letter_keys_only) {
    Controls controls = {0};
    controls_set_text_mode(&controls, (bool[MAX_PLAYERS]){false, true});
    tap(&controls, KEY_Z);
    send(&controls, (HostEvent){.type = EVENT_TEXT, .text = "w"});
    tap(&controls, KEY_BACKSPACE);
    tap(&controls, KEY_UP);
    tap(&controls, KEY_ENTER);
    FrameInput input = controls_next_frame(&controls);
    assert_int_equal(input.players[0].held.buttons, HELD(UP) | HELD(START));
    assert_string_equal(input.players[0].typed, "");
    assert_string_equal(input.players[1].typed, "w\b\n");
}

TEST(long_text_arrives_whole_in_whole_characters) {
    Controls controls = {0};
    const char *text = "a€€€€€€€€€€€€€€€€€€€€é";
    send(&controls, (HostEvent){.type = EVENT_TEXT, .text = text});
    Buffer all = {0};
    for (int frame = 0; frame < 4; frame++) {
        FrameInput input = controls_next_frame(&controls);
        assert_int_not_equal(input.players[0].typed[0] & 0xc0, 0x80);
        buffer_format(&all, "%s", input.players[0].typed);
    }
    assert_string_equal(buffer_text(&all), text);
    buffer_free(&all);
}

TEST(binding_a_key_in_use_swaps_the_two) {
    Bindings bindings = bindings_default();
    bindings_set(&bindings, (Binding){0, BUTTON_A, 0}, KEY_W);
    assert_int_equal(bindings.keys[0][BUTTON_A][0], KEY_W);
    assert_int_equal(bindings.keys[1][BUTTON_UP][0], KEY_Z);
}

TEST(every_key_is_found_by_its_name) {
    for (int each = KEY_A; each < KEY_COUNT; each++) {
        assert_int_equal(key_name(each) != NULL, each <= KEY_MENU || each >= KEY_LEFT_CTRL);
        if (key_name(each)) assert_int_equal(key_named(bytes_of(key_name(each))), each);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_players_share_the_keyboard),
        cmocka_unit_test(a_tap_within_one_frame_is_one_press),
        cmocka_unit_test(a_release_and_press_within_one_frame_is_a_new_press),
        cmocka_unit_test(a_button_is_held_until_its_last_key_is_let_go),
        cmocka_unit_test(losing_focus_lets_go_of_everything),
        cmocka_unit_test(the_first_pad_to_press_is_player_one),
        cmocka_unit_test(an_unplugged_pad_lets_go_and_frees_its_player),
        cmocka_unit_test(a_stick_at_the_threshold_does_not_flutter),
        cmocka_unit_test(a_quick_click_counts_where_it_was_made),
        cmocka_unit_test(text_mode_frees_the_letter_keys_only),
        cmocka_unit_test(long_text_arrives_whole_in_whole_characters),
        cmocka_unit_test(binding_a_key_in_use_swaps_the_two),
        cmocka_unit_test(every_key_is_found_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
