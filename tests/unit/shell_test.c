/* The shell around a game: its menu, keys, notices and sound. */
#include "shell_rig.h"

static const char ECHO[] = "function init() print('init') end\n"
                           "function update()\n"
                           "  for _, name in ipairs { 'a', 'down', 'start' } do\n"
                           "    if pressed(name) then print(name) end\n"
                           "  end\n"
                           "  if typed() ~= '' then print('typed ' .. typed()) end\n"
                           "end";

/* The window's row at which the pointer selects a menu item. */
static int row_of(Rig *rig, const char *label) {
    const Menu *menu = &rig->shell->menu;
    for (int y = 0; y < RIG_WINDOW_SIDE; y++) {
        rig_send(rig, (HostEvent){.type = EVENT_POINTER_MOVE, .x = RIG_WINDOW_SIDE / 2, .y = y});
        if (strcmp(menu->items[menu->selected].label, label) == 0) return y;
    }
    fail_msg("the menu has no %s", label);
    return 0;
}

TEST(the_menu_stops_the_game_and_keeps_its_keys_from_it) {
    Rig rig;
    rig_open(&rig, ECHO, SHELL_ALONE);
    rig_run(&rig, 5);
    rig_press(&rig, KEY_ESCAPE);
    rig_press(&rig, KEY_DOWN);
    rig_press(&rig, KEY_UP);
    rig_run(&rig, 5);
    assert_int_equal(rig.game->frame, 5);
    rig_send(&rig, (HostEvent){.type = EVENT_KEY, .key = KEY_Z, .down = true});
    rig_send(&rig, (HostEvent){.type = EVENT_TEXT, .text = "z"});
    rig_run(&rig, 5);
    assert_int_equal(rig.game->frame, 10);
    assert_string_equal(buffer_text(&rig.printed), "init\n");
    rig_close(&rig);
}

TEST(a_still_or_hidden_window_needs_no_drawing) {
    Rig rig;
    rig_open(&rig, ECHO, SHELL_ALONE);
    rig_press(&rig, KEY_ESCAPE);
    rig_run(&rig, 1);
    shell_tick(rig.shell);
    assert_false(rig.shell->changed);
    rig_press(&rig, KEY_ESCAPE);
    rig_send(&rig, (HostEvent){.type = EVENT_HIDDEN});
    rig_run(&rig, 10);
    assert_int_equal(rig.game->frame, 0);
    rig_close(&rig);
}

TEST(a_scene_is_new_only_when_it_looks_different) {
    Rig rig;
    Buffer memory = {0};
    rig_open(&rig, "function draw() setPixel(127, 127, frame() // 3) end", SHELL_ALONE);
    for (int frame = 0; frame < 8; frame++) {
        assert_int_equal(scene_remember(shell_scene(rig.shell), &memory), frame % 3 == 0);
        shell_tick(rig.shell);
    }
    for (int i = 0; i < 2; i++) {
        rig_press(&rig, KEY_ESCAPE);
        assert_true(scene_remember(shell_scene(rig.shell), &memory));
    }
    buffer_free(&memory);
    rig_close(&rig);
}

TEST(a_pad_works_the_menu) {
    Rig rig;
    rig_open(&rig, ECHO, SHELL_FROM_SHELF);
    rig_pad_tap(&rig, PAD_MENU);
    rig_pad_tap(&rig, BUTTON_DOWN);
    rig_pad_tap(&rig, BUTTON_A);
    rig_run(&rig, 3);
    assert_string_equal(buffer_text(&rig.printed), "init\ninit\n");
    rig_pad_tap(&rig, PAD_MENU);
    rig_pad_tap(&rig, BUTTON_UP);
    rig_pad_tap(&rig, BUTTON_UP);
    rig_pad_tap(&rig, BUTTON_START);
    assert_int_equal(rig.shell->request, SHELL_LEAVE);
    rig_close(&rig);
}

TEST(the_pointer_works_the_menu) {
    Rig rig;
    rig_open(&rig, ECHO, SHELL_ALONE);
    rig_press(&rig, KEY_ESCAPE);
    int y = row_of(&rig, "Volume");
    rig_mouse(&rig, 450, y, true);
    rig_send(&rig, (HostEvent){.type = EVENT_POINTER_MOVE, .x = 0, .y = 0});
    assert_int_equal(rig.shell->settings.volume, 0);
    rig_send(&rig, (HostEvent){.type = EVENT_POINTER_MOVE, .x = 2000, .y = 0});
    rig_mouse(&rig, 2000, 0, false);
    assert_int_equal(rig.shell->settings.volume, VOLUME_MAX);
    rig_click(&rig, 300, row_of(&rig, "Fullscreen"));
    assert_true(rig.shell->fullscreen && rig.shell->settings.fullscreen);
    assert_true(rig.settings_stored >= 3);
    rig_click(&rig, 300, row_of(&rig, "Quit"));
    assert_int_equal(rig.shell->request, SHELL_QUIT);
    rig_close(&rig);
}

TEST(the_consoles_own_keys_cannot_be_bound) {
    Rig rig;
    rig_open(&rig, ECHO, SHELL_ALONE);
    rig_press(&rig, KEY_ESCAPE);
    row_of(&rig, "Controls");
    rig_press(&rig, KEY_ENTER);
    const Key keys[] = {KEY_ENTER, KEY_F5,        KEY_ESCAPE, KEY_DOWN,
                        KEY_ENTER, KEY_LEFT_CTRL, KEY_DOWN,   KEY_DELETE};
    for (size_t i = 0; i < COUNT_OF(keys); i++) rig_press(&rig, keys[i]);
    Bindings expected = bindings_default(); /* the rows are those of the cart: down, a, start */
    expected.keys[0][BUTTON_A][0] = KEY_LEFT_CTRL;
    expected.keys[0][BUTTON_START][0] = KEY_NONE;
    assert_memory_equal(&rig.shell->settings.bindings, &expected, sizeof expected);

    rig_press(&rig, KEY_ESCAPE);
    rig_press(&rig, KEY_ESCAPE);
    rig_press_with(&rig, KEY_Q, MODIFIER_CTRL); /* Ctrl is now a button */
    assert_int_equal(rig.shell->request, SHELL_PLAY);
    rig_close(&rig);
}

TEST(the_clip_is_the_last_ten_seconds) {
    Rig rig;
    rig_open(&rig, "function draw() clear(frame() % 32) end", SHELL_ALONE);
    rig_run(&rig, 700);
    rig_press(&rig, KEY_F10);
    assert_int_equal(rig.clip_frames, 600);
    assert_int_equal(clip_frame(&rig.shell->clip, 0)->image.pixels[0], 101 % 32);
    assert_int_equal(clip_frame(&rig.shell->clip, 599)->image.pixels[0], 700 % 32);
    rig_close(&rig);
}

TEST(an_error_is_shown_and_a_restart_goes_on) {
    Rig rig;
    rig_open(&rig, "function update() if pressed('a') then error('oh') end end", SHELL_ALONE);
    assert_int_equal(shell_scene(rig.shell)->count, 1);
    rig_press(&rig, KEY_Z);
    rig_run(&rig, 2);
    assert_int_equal(rig.shell->scene.count, 2);
    assert_int_equal(rig.shell->request, SHELL_PLAY);
    rig_press_with(&rig, KEY_R, MODIFIER_CTRL);
    rig_run(&rig, 2);
    assert_int_equal(rig.game->frame, 2);
    assert_int_equal(rig.shell->scene.count, 1);
    rig_close(&rig);
}

static bool shows_legend(Rig *rig) {
    rig_run(rig, 1);
    return rig->shell->scene.count == 2;
}

TEST(the_legend_covers_a_cart_that_names_buttons_until_one_is_pressed) {
    Rig rig;
    rig_open(&rig, "function draw() text('Ⓐ jump', 0, 0, 7) end", SHELL_ALONE);
    assert_true(shows_legend(&rig));
    assert_int_equal(rig.shell->legend.named, 1u << BUTTON_A);
    rig_press(&rig, KEY_A);
    assert_true(shows_legend(&rig));
    rig_press(&rig, KEY_Z);
    assert_false(shows_legend(&rig));

    /* In a margin it covers nothing, so it stays. */
    rig_send(&rig, (HostEvent){.type = EVENT_RESIZED, .x = 853, .y = 640});
    assert_true(shows_legend(&rig));
    rig_close(&rig);
}

TEST(the_game_is_centred_at_a_whole_scale) {
    assert_memory_equal(((Rect[]){rect_fit((Rect){0, 0, 1920, 1080}, 128, 128)}),
                        (&(Rect){448, 28, 1024, 1024}), sizeof(Rect));
    assert_memory_equal(((Rect[]){rect_fit((Rect){0, 0, 300, 2000}, 128, 256)}),
                        (&(Rect){22, 744, 256, 512}), sizeof(Rect));
    assert_int_equal(place_to_pixel(447, 448, 1024, 128), -1);
    assert_int_equal(place_to_pixel(455, 448, 1024, 128), 0);
    assert_int_equal(place_to_pixel(1471, 448, 1024, 128), 127);
}

TEST(the_game_fills_the_window_if_asked_to) {
    assert_memory_equal(((Rect[]){rect_fill((Rect){0, 0, 1366, 700}, 128, 256)}),
                        (&(Rect){508, 0, 350, 700}), sizeof(Rect));
    assert_memory_equal(((Rect[]){rect_fill((Rect){0, 0, 300, 2000}, 128, 240)}),
                        (&(Rect){0, 719, 300, 562}), sizeof(Rect));
    assert_int_equal(rect_fill((Rect){0, 0, 50, 0}, 128, 128).width, 128);
}

TEST(text_is_wanted_only_while_something_would_take_it) {
    Rig rig;
    rig_open(&rig,
             "function update() textInput(button('up'))"
             " if button('up') or button('down') then typed() end end",
             SHELL_ALONE);
    rig_run(&rig, 1);
    assert_true(!shell_wants_text(rig.shell) && rig.shell->in_play);
    rig_press(&rig, KEY_UP);
    rig_run(&rig, 1);
    assert_true(shell_wants_text(rig.shell));
    rig_run(&rig, 1);
    assert_false(shell_wants_text(rig.shell));

    rig_press(&rig, KEY_DOWN); /* a cart may read text without asking for it */
    rig_run(&rig, 10);
    assert_true(shell_wants_text(rig.shell));
    rig_press(&rig, KEY_ESCAPE);
    rig_run(&rig, 1);
    assert_false(shell_wants_text(rig.shell) || rig.shell->in_play);
    rig_press(&rig, KEY_ESCAPE);
    rig_run(&rig, FRAME_RATE);
    assert_false(shell_wants_text(rig.shell));
    rig_close(&rig);
}

TEST(any_events_at_any_size_leave_a_game_that_runs) {
    Rig rig;
    rig_open(&rig, ECHO, SHELL_FROM_SHELF);
    Random random = random_seeded(1);
    for (int i = 0; i < 4000; i++) {
        rig_send(&rig, rig_random_event(&random, rig.shell));
        if (i % 8 == 0) rig_run(&rig, 1);
    }
    for (int i = 0; i < 3 && rig.shell->page != PAGE_GAME; i++) rig_press(&rig, KEY_ESCAPE);
    int frame = rig.game->frame;
    rig_run(&rig, 1);
    assert_int_equal(rig.game->frame, frame + 1);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_menu_stops_the_game_and_keeps_its_keys_from_it),
        cmocka_unit_test(a_still_or_hidden_window_needs_no_drawing),
        cmocka_unit_test(a_scene_is_new_only_when_it_looks_different),
        cmocka_unit_test(a_pad_works_the_menu),
        cmocka_unit_test(the_pointer_works_the_menu),
        cmocka_unit_test(the_consoles_own_keys_cannot_be_bound),
        cmocka_unit_test(the_clip_is_the_last_ten_seconds),
        cmocka_unit_test(an_error_is_shown_and_a_restart_goes_on),
        cmocka_unit_test(the_legend_covers_a_cart_that_names_buttons_until_one_is_pressed),
        cmocka_unit_test(the_game_is_centred_at_a_whole_scale),
        cmocka_unit_test(the_game_fills_the_window_if_asked_to),
        cmocka_unit_test(text_is_wanted_only_while_something_would_take_it),
        cmocka_unit_test(any_events_at_any_size_leave_a_game_that_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
