/* Replays as data and as text. */
#include "unit.h"

#include "cart_rig.h"
#include "input/encoding.h"

#include <string.h>

static Replay parse(const char *text) {
    Replay replay = {0};
    Error error;
    if (!replay_parse(&replay, "r", bytes_of(text), &error)) fail_msg("%s", error.message);
    return replay;
}

TEST(a_line_holds_from_its_frame_on_in_any_order) {
    Replay replay = parse("\xef\xbb\xbf# hi\r\n\r\nseed 7\r\n120 p2 left\r\n30 right\r\n"
                          "90  Right\ta # both\r\n120 -\r\n");
    const int frames[] = {29, 30, 89, 90, 120, 999};
    const int right = 1 << BUTTON_RIGHT, first[] = {0, right, right, right | 1 << BUTTON_A, 0, 0};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        FrameInput input = replay_input(&replay, frames[i]);
        assert_int_equal(input.players[0].held.buttons, first[i]);
        assert_int_equal(input.players[1].held.buttons, frames[i] >= 120 ? 1 << BUTTON_LEFT : 0);
    }
    assert_true(replay.has_seed && replay.seed == 7 && replay.end == 120 && !replay.has_save);
    replay_free(&replay);
}

TEST(what_is_recorded_comes_back_through_text) {
    enum { FRAMES = 2000 };
    static FrameInput inputs[FRAMES + 1];
    Replay recorded = {0};
    replay_begin(&recorded, &(Start){.seed = -5, .player_count = 2, .online = true},
                 UINT64_MAX - 1);
    Random random = random_seeded(1);
    for (int frame = 1; frame <= FRAMES; frame++) {
        inputs[frame] = inputs[frame - 1];
        wander(&inputs[frame], &random);
        replay_record(&recorded, frame, &inputs[frame]);
    }
    strcpy(inputs[FRAMES].players[3].typed, "é \"#\\\b\n\r\xff");
    replay_record(&recorded, FRAMES, &inputs[FRAMES]);

    Buffer text = {0};
    replay_format(&recorded, &text);
    Replay read = parse(buffer_text(&text));
    assert_true(read.seed == -5 && read.online && read.player_count == 2 && read.end == FRAMES);
    assert_true(read.cart_hash == UINT64_MAX - 1 && read.has_save);
    for (int frame = 1; frame <= FRAMES; frame++) {
        FrameInput input = replay_input(&read, frame);
        for (int seat = 0; seat < MAX_PLAYERS; seat++) {
            assert_true(player_input_equal(&input.players[seat], &inputs[frame].players[seat]));
        }
    }
    replay_free(&read);
    replay_free(&recorded);
    buffer_free(&text);
}

TEST(mistakes_name_their_line) {
    const char *cases[][2] = {
        {"\n30 ju-mp", "r:2: 'ju-mp' is no button"},
        {"0 left", "r:1: a frame must be"},
        {"1.5 left", "r:1: a frame must be"},
        {"3 p5 a", "r:1: the players are p1 to p4"},
        {"seed", "r:1: the seed must be"},
        {"seed 1 2", "r:1: '2' is one word too many"},
        {"left 30", "r:1: a line starts with"},
        {"3 pointer 1", "r:1: the pointer's y"},
        {"3 typed \"open", "r:1: text goes in double quotes"},
        {"name 5 \"Ann\"", "r:1: a player"},
        {"name 1 \"Thirteen long\"", "r:1: a name is at most 12"},
        {"data 2 ff", "r: its save data is unusable"},
        {"save 0", "r:1: expected pairs of hex digits"},
        {"save 01ff", "r: its save data is unusable"},
        {"3 stick 2 0", "r:1: a stick has an x and a y"},
        {"3 wheel 1.5", "r:1: the wheel's turn must be"},
        {"3 menu 6", "r:1: the menu's item must be"},
        {"cairn-replay 3", "r:1: version 3 of the format needs a newer Cairn"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Replay replay = {0};
        Error error;
        assert_false(replay_parse(&replay, "r", bytes_of(cases[i][0]), &error));
        assert_memory_equal(error.message, cases[i][1], strlen(cases[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_holds_from_its_frame_on_in_any_order),
        cmocka_unit_test(what_is_recorded_comes_back_through_text),
        cmocka_unit_test(mistakes_name_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
