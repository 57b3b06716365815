/* A cart's own keys, buttons and menu items, from a device's event to what the cart sees. */
#include "shell_rig.h"

static const char INFO[] = "return { id = 'own', keys = { left = 'A Left', a = 'Space', x = false,"
                           " dash = 'LShift', fire = 'Click PadRT', roll = 'Q' } }";

static const char ECHO[] = "function update()\n"
                           "  for name in ('left a dash fire roll rightClick'):gmatch('%a+') do\n"
                           "    if pressed(name) then print(name) end\n"
                           "  end\n"
                           "  if wheel() ~= 0 then print(wheel()) end\n"
                           "end";

static Buffer stored;

static void load_controls(void *user, Keymap *keymap) {
    (void)user;
    Buffer warnings = {0};
    keymap->bindings =
        cart_controls_parse(&keymap->defaults, buffer_bytes(&stored), "c", &warnings);
    assert_string_equal(buffer_text(&warnings), "");
}

static void store_controls(void *user, const Keymap *keymap) {
    (void)user;
    Buffer text = {0};
    cart_controls_format(&keymap->defaults, &keymap->bindings, buffer_bytes(&stored), &text);
    buffer_free(&stored);
    stored = text;
}

static void open_cart(Rig *rig, const char *info, const char *code) {
    rig_open(rig, "", SHELL_ALONE);
    rig->shell->hooks.load_controls = load_controls;
    rig->shell->hooks.store_controls = store_controls;
    Cart *cart = cart_of_sources(code, "cart.lua", info);
    game_start(rig->game, cart);
    cart_release(cart);
    assert_string_equal(rig->game->info.warnings, "");
    rig_run(rig, 1);
}

static void expect_printed(Rig *rig, const char *expected) {
    rig_run(rig, 2);
    assert_int_equal(rig->game->state, GAME_RUNNING);
    assert_string_equal(buffer_text(&rig->printed), expected);
    buffer_truncate(&rig->printed, 0);
}

static void choose(Rig *rig, const char *label) {
    rig_press(rig, KEY_ESCAPE);
    rig_run(rig, 1);
    const Menu *menu = &rig->shell->menu;
    for (int i = 0; i < menu->count && strcmp(menu->items[i].label, label) != 0; i++) {
        rig_press(rig, KEY_DOWN);
    }
    assert_string_equal(menu->items[menu->selected].label, label);
    rig_press(rig, KEY_ENTER);
}

TEST(keys_mouse_and_pad_press_a_carts_own_buttons) {
    Rig rig;
    open_cart(&rig, INFO, ECHO);
    const Key keys[] = {KEY_A, KEY_Z, KEY_SPACE, KEY_LEFT_SHIFT};
    for (size_t i = 0; i < COUNT_OF(keys); i++) rig_press(&rig, keys[i]);
    rig_click(&rig, 300, 300);
    rig_send(&rig, (HostEvent){EVENT_POINTER_BUTTON, .button = POINTER_SECOND, .down = true});
    rig_send(&rig, (HostEvent){EVENT_WHEEL, .y = -2});
    expect_printed(&rig, "left\na\ndash\nfire\nrightClick\n2\n");
    rig_pad_tap(&rig, PAD_X); /* which the cart has said that it does not use as x */
    rig_pad_tap(&rig, PAD_RIGHT_TRIGGER);
    rig_pad_tap(&rig, PAD_RIGHT_BUMPER);
    expect_printed(&rig, "dash\nfire\nroll\n");
    rig_close(&rig);
}

TEST(each_of_sixteen_buttons_has_a_pad_button_to_itself) {
    Rig rig;
    Buffer info = {0};
    buffer_format(&info, "return { keys = {");
    for (int i = 0; i < MAX_OWN_BUTTONS; i++) buffer_format(&info, "b%d = '',", i);
    buffer_format(&info, "} }");
    open_cart(&rig, buffer_text(&info), "");
    for (Button button = BUTTON_OWN; button < BUTTON_COUNT; button++) {
        PadButton bound = rig.shell->keymap.bindings.pad[button];
        bool shifted = bound >= PAD_SHIFTED;
        rig_pad(&rig, PAD_LEFT_TRIGGER, shifted);
        rig_pad(&rig, shifted ? bound - PAD_SHIFTED : bound, true);
        rig_pad(&rig, PAD_LEFT_TRIGGER, false);
        assert_int_equal(replay_input(&rig.game->log, rig.game->frame).players[0].held.buttons,
                         1u << button);
        rig_pad(&rig, shifted ? bound - PAD_SHIFTED : bound, false);
    }
    buffer_free(&info);
    rig_close(&rig);
}

TEST(rebinding_is_kept_for_that_cart_alone) {
    Rig rig;
    open_cart(&rig, INFO, ECHO);
    choose(&rig, "Controls");
    const Rebinder *rebinder = &rig.shell->rebinder;
    const Button rows[] = {BUTTON_LEFT, BUTTON_A, BUTTON_OWN, BUTTON_OWN + 1, BUTTON_OWN + 2};
    assert_int_equal(rebinder->count, COUNT_OF(rows));
    assert_memory_equal(rebinder->buttons, rows, sizeof rows);
    const Key keys[] = {KEY_DOWN, KEY_DOWN, KEY_ENTER, KEY_Q, KEY_LEFT};
    for (size_t i = 0; i < COUNT_OF(keys); i++) rig_press(&rig, keys[i]);
    rig_pad_tap(&rig, PAD_A);
    rig_pad_tap(&rig, PAD_A);
    assert_string_equal(buffer_text(&stored),
                        "version 2\np1 dash Q\np1 roll LShift\npad a PadX\npad dash PadA\n");
    assert_int_equal(rig.settings_stored, 0);
    rig_close(&rig);

    open_cart(&rig, INFO, ECHO);
    rig_press(&rig, KEY_LEFT_SHIFT);
    rig_pad_tap(&rig, PAD_X);
    expect_printed(&rig, "a\nroll\n");
    choose(&rig, "Controls");
    rig_pad_tap(&rig, PAD_UP);
    rig_pad_tap(&rig, PAD_A); /* on Defaults, since menus keep the usual buttons */
    assert_string_equal(buffer_text(&stored), "version 2\n");
    buffer_free(&stored);
    rig_close(&rig);
}

TEST(a_button_is_used_once_the_code_names_it_or_asks_for_it) {
    Rig rig;
    open_cart(&rig, "return {}",
              "local p = {x = 1} function later() return pressed('b'), p.y end\n"
              "function update() if frame() == 5 then button('u' .. 'p') end end");
    assert_int_equal(rig.shell->keymap.used, 1u << BUTTON_B);
    rig_run(&rig, 5);
    assert_int_equal(rig.shell->keymap.used, 1u << BUTTON_B | 1u << BUTTON_UP);
    rig_close(&rig);
}

TEST(online_every_key_and_pad_is_the_one_players) {
    Rig rig;
    open_cart(&rig, "return {}", ECHO);
    game_boot_online(
        rig.game, &(Start){.player_count = 2, .online = true, .limits = game_limits(rig.game)}, 0);
    rig_press(&rig, KEY_W);
    for (int id = 0; id < 2; id++) {
        rig_send(&rig,
                 (HostEvent){EVENT_PAD_BUTTON, .pad = id, .button = PAD_A + id, .down = true});
    }
    assert_int_equal(shell_take_input(rig.shell).players[0].held.buttons,
                     1u << BUTTON_UP | 1u << BUTTON_A | 1u << BUTTON_B);
    rig_close(&rig);
}

TEST(a_stick_rests_near_its_middle_and_reaches_one) {
    Rig rig;
    open_cart(&rig, "return {}",
              "function update() if pressed('a') then print(stick(1, 'right')) end end");
    const int leans[][2] = {{5000, -3000}, {0, -19660}, {STICK_RANGE, STICK_RANGE}, {-32768, 0}};
    for (size_t i = 0; i < COUNT_OF(leans); i++) {
        rig_send(&rig, (HostEvent){EVENT_PAD_STICK, .pad = 3, .button = STICK_RIGHT,
                                   .x = leans[i][0], .y = leans[i][1]});
        rig_pad_tap(&rig, PAD_A);
    }
    expect_printed(&rig, "0.0\t0.0\n0.0\t-0.5\n0.71\t0.71\n-1.0\t0.0\n");
    rig_close(&rig);
}

TEST(a_menu_item_is_input_for_the_next_frame) {
    Rig rig;
    open_cart(&rig, "return {}",
              "menuItem(4, 'Give up', function(p) print(p, frame()) menuItem(4) end)");
    choose(&rig, "Give up");
    expect_printed(&rig, "1\t2\n");
    assert_int_equal(replay_input(&rig.game->log, 2).players[0].menu_item, 4);
    assert_int_equal(replay_input(&rig.game->log, 3).players[0].menu_item, 0);
    rig_press(&rig, KEY_ESCAPE);
    rig_run(&rig, 1);
    assert_string_equal(rig.shell->menu.items[1].label, "Restart");
    rig_close(&rig);
}

TEST(a_hidden_cursor_shows_beside_the_game_and_in_the_menu) {
    Rig rig;
    open_cart(&rig, "return { height = 64 }", "cursor(false)");
    const int ys[] = {10, RIG_WINDOW_SIDE / 2};
    for (int over = 0; over < 2; over++) {
        rig_send(&rig, (HostEvent){EVENT_POINTER_MOVE, .x = 300, .y = ys[over]});
        rig_run(&rig, 1);
        assert_int_equal(rig.shell->pointer_hidden, over);
    }
    rig_press(&rig, KEY_ESCAPE);
    rig_run(&rig, 1);
    assert_false(rig.shell->pointer_hidden);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_mouse_and_pad_press_a_carts_own_buttons),
        cmocka_unit_test(each_of_sixteen_buttons_has_a_pad_button_to_itself),
        cmocka_unit_test(rebinding_is_kept_for_that_cart_alone),
        cmocka_unit_test(a_button_is_used_once_the_code_names_it_or_asks_for_it),
        cmocka_unit_test(online_every_key_and_pad_is_the_one_players),
        cmocka_unit_test(a_stick_rests_near_its_middle_and_reaches_one),
        cmocka_unit_test(a_menu_item_is_input_for_the_next_frame),
        cmocka_unit_test(a_hidden_cursor_shows_beside_the_game_and_in_the_menu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
