/* The settings file. */
#include "unit.h"

#include "base/random.h"
#include "shell/settings.h"
#include "storage/atomic.h"

#include <string.h>

static Settings parse(const char *text, const char *expected_warnings) {
    Buffer warnings = {0};
    Settings settings = settings_parse(bytes_of(text), "s.txt", &warnings);
    assert_string_equal(buffer_text(&warnings), expected_warnings);
    buffer_free(&warnings);
    return settings;
}

TEST(version_1_is_read) {
    Buffer text = {0};
    Error error;
    assert_true(file_read("tests/fixtures/settings-v1.txt", MIB, &text, &error));
    Settings settings = parse(buffer_text(&text), "");
    assert_int_equal(settings.volume, 3);
    assert_true(settings.fullscreen);
    assert_memory_equal(settings.bindings.keys[0][BUTTON_A], ((Key[]){KEY_SPACE, KEY_LEFT_CTRL}),
                        2);
    assert_memory_equal(settings.bindings.keys[0][BUTTON_Y], ((Key[]){KEY_NONE, KEY_NONE}), 2);
    assert_int_equal(settings.bindings.keys[0][BUTTON_UP][0], KEY_W);
    assert_int_equal(settings.bindings.keys[1][BUTTON_UP][0], KEY_UP);
    assert_int_equal(settings.bindings.keys[0][BUTTON_B][0], KEY_X);
    buffer_free(&text);
}

TEST(version_2_is_read) {
    Buffer text = {0};
    Error error;
    assert_true(file_read("tests/fixtures/settings-v2.txt", MIB, &text, &error));
    Bindings bindings = parse(buffer_text(&text), "").bindings;
    const uint8_t pad[] = {PAD_RIGHT_BUMPER, PAD_SHIFTED + PAD_X, PAD_X, PAD_Y, PAD_NONE};
    assert_memory_equal(&bindings.pad[BUTTON_A], pad, sizeof pad);
    buffer_free(&text);
}

TEST(any_settings_come_back_equal) {
    Random random = random_seeded(1);
    Settings settings = settings_default();
    Buffer old = {0};
    for (int round = 0; round < 300; round++) {
        Key key = (Key)random_between(&random, 0, KEY_MENU);
        Binding place = {(int)random_between(&random, 0, 1),
                         (Button)random_between(&random, 0, BUTTON_START),
                         (int)random_between(&random, 0, 1)};
        bindings_set(&settings.bindings, place, bindings_allow(key) ? key : KEY_NONE);
        bindings_set_pad(&settings.bindings, place.button, random_between(&random, 0, PAD_NONE));
        settings.volume = (int)random_between(&random, 0, VOLUME_MAX);
        settings.fill = round % 3 == 1;
        Buffer text = {0};
        settings_format(&settings, buffer_bytes(&old), &text);
        Settings read = parse(buffer_text(&text), "");
        assert_memory_equal(&read.bindings, &settings.bindings, sizeof read.bindings);
        assert_int_equal(read.volume, settings.volume);
        assert_int_equal(read.fill, settings.fill);
        assert_int_equal(strstr(buffer_text(&text), "fill") != NULL, round > 0);
        buffer_free(&old);
        old = text;
    }
    buffer_free(&old);
}

TEST(it_is_read_as_people_type_it) {
    Settings settings =
        parse("\xef\xbb\xbf  Volume\t5 # quiet\r\n\r\nP1 A space\rFULLSCREEN On", "");
    assert_int_equal(settings.volume, 5);
    assert_true(settings.fullscreen);
    assert_int_equal(settings.bindings.keys[0][BUTTON_A][0], KEY_SPACE);
}

TEST(a_bad_line_is_named_and_costs_only_itself) {
    Settings settings =
        parse("volume 11\np1 jump Z\np1 a Q Spce\np2 b F5\nshader crt\nversion 3\nfullscreen on\n",
              "s.txt:1: volume must be a whole number from 0 to 10\n"
              "s.txt:2: no button is 'jump'\n"
              "s.txt:3: no key is 'Spce'\n"
              "s.txt:4: F5 belongs to the console\n"
              "s.txt:5: no setting is 'shader'\n"
              "s.txt:6: this Cairn knows versions up to 2, and uses what lines it can\n");
    Settings usual = settings_default();
    assert_memory_equal(&settings.bindings, &usual.bindings, sizeof usual.bindings);
    assert_int_equal(settings.volume, usual.volume);
    assert_true(settings.fullscreen);
}

TEST(saving_keeps_comments_and_lines_that_were_not_understood) {
    Settings settings = settings_default();
    settings.volume = 2;
    Buffer text = {0};
    settings_format(&settings, bytes_of("# mine\nversion 3\nshader crt\nvolume 9  # loud\n"),
                    &text);
    const char *start = "# mine\nversion 3\nshader crt\nvolume 2  # loud\nfullscreen off\n";
    assert_memory_equal(text.data, start, strlen(start));
    buffer_free(&text);
}

TEST(two_copies_keep_each_others_changes) {
    Settings before = settings_default(), after = before;
    after.volume = 3;
    Settings merged =
        settings_merge(bytes_of("volume 9\nfullscreen on\np1 a Q\n"), &before, &after);
    assert_int_equal(merged.volume, 3);
    assert_true(merged.fullscreen);
    assert_int_equal(merged.bindings.keys[0][BUTTON_A][0], key_named(bytes_of("Q")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_copies_keep_each_others_changes),
        cmocka_unit_test(version_1_is_read),
        cmocka_unit_test(version_2_is_read),
        cmocka_unit_test(any_settings_come_back_equal),
        cmocka_unit_test(it_is_read_as_people_type_it),
        cmocka_unit_test(a_bad_line_is_named_and_costs_only_itself),
        cmocka_unit_test(saving_keeps_comments_and_lines_that_were_not_understood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
