/* Online games at 60 ticks a second, as windows play them, in pretend time. */
#include "online_rig.h"

static World *begin(uint64_t seed, int players, int frames, int delay, int jitter, double loss) {
    World *world = world_create(seed, MIXER, players, frames);
    world->delay = delay;
    world->jitter = jitter;
    world->loss = loss;
    for (int i = 1; i < players; i++) world_join(world);
    return world;
}

TEST(any_network_gives_everyone_the_same_game) {
    for (int seed = 0; seed < rounds_from("CAIRN_SOAK", 1800) / 200; seed++) {
        Random random = random_seeded((uint64_t)seed);
        int delay = (int)random_between(&random, 0, 200);
        World *world = begin((uint64_t)seed, 2 + seed % 3, 200, delay,
                             (int)random_between(&random, 0, delay), random_float(&random) * 0.4);
        world_run(world, 2 * SECOND);
        world_join(world);
        world_run(world, 25 * SECOND);
        assert_int_equal(status_of(&world->peers[world->peer_count - 1])->seat, NO_SEAT);
        finish(world, 200);
    }
}

TEST(a_bad_network_neither_repeats_nor_skips_nor_delays_sound) {
    World *world = begin(1, 2, 900, 75, 15, 0.1);
    world_run(world, 4 * SECOND);
    int silent[2] = {world->peers[0].silent_ticks, world->peers[1].silent_ticks};
    world_run(world, 10 * SECOND);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(world->peers[i].silent_ticks, silent[i]);
        assert_true(status_of(&world->peers[i])->rollbacks.count > 100);
        assert_in_range(status_of(&world->peers[i])->ping_ms, 140, 185);
    }
    world_run(world, 4 * SECOND);
    Buffer sound = assert_all_equal_offline(world, 900);
    for (int i = 0; i < 2; i++) {
        assert_true(bytes_equal(buffer_bytes(&world->peers[i].heard), buffer_bytes(&sound)));
    }
    buffer_free(&sound);
    world_destroy(world);
}

TEST(a_slower_clock_is_followed_without_a_gap) {
    World *world = begin(2, 2, -1, 30, 0, 0);
    world->peers[1].period *= 60 / 59.88;
    world_run(world, 2 * SECOND);
    int silent = world->peers[0].silent_ticks;
    world_run(world, 40 * SECOND);
    assert_int_equal(world->peers[0].silent_ticks, silent);
    assert_true(abs(world->peers[0].game->frame - world->peers[1].game->frame) <= 2);
    world_destroy(world);
}

static PlayerInput hold_a(void *user) {
    (void)user;
    return (PlayerInput){.held.buttons = 1 << BUTTON_A};
}

TEST(local_input_is_two_frames_late) {
    World *world = world_create(1, "function update() print(button('a')) end", 1, -1);
    online_tick(world->peers[0].online, NULL); /* starts the round */
    for (int i = 0; i < 3; i++) online_tick(world->peers[0].online, &(LocalInput){NULL, hold_a});
    assert_string_equal(buffer_text(&world->peers[0].printed), "false\nfalse\ntrue\n");
    world_destroy(world);
}

TEST(a_player_may_come_back_until_the_minute_is_up) {
    World *world = begin(3, 2, 300, 40, 10, 0.1);
    world_run(world, 3 * SECOND);
    world->peers[1].period = 0;
    world_run(world, 60 * SECOND);
    assert_int_equal(status_of(world->peers)->roster.seats[1].state, SEAT_ABSENT);
    Peer *again = world_join(world);
    world_run(world, 8 * SECOND);
    assert_int_equal(status_of(again)->seat, 1);
    finish(world, 300);
}

TEST(after_the_minute_the_others_go_on_or_it_is_over) {
    World *world = begin(4, 3, 300, 40, 10, 0.1);
    world_run(world, 3 * SECOND);
    world->peers[1].period = 0;
    world_run(world, 70 * SECOND);
    assert_int_equal(status_of(&world->peers[2])->roster.seats[1].state, SEAT_LOST);
    finish(world, 300);

    world = begin(4, 2, 300, 40, 10, 0.1);
    world_run(world, 3 * SECOND);
    world->peers[1].period = 0;
    world_run(world, 70 * SECOND);
    assert_int_equal(status_of(world->peers)->ending, ENDING_BROKEN);
    assert_string_equal(status_of(world->peers)->farewell.message, "player 2 did not come back");
    world_destroy(world);
}

TEST(whoever_leaves_everyone_stops_on_one_frame) {
    for (int seed = 0; seed < 8; seed++) {
        World *world = begin((uint64_t)seed, 2, -1, 20 * seed, 10 * seed, 0.2);
        world_run(world, 2 * SECOND + 7 * seed);
        if (seed % 3 != 0) online_leave(world->peers[0].online);
        if (seed % 3 != 1) online_leave(world->peers[1].online);
        world_run(world, 5 * SECOND);
        finish(world, world->peers[0].game->frame);
    }
}

static int disturb_random(lua_State *L) {
    script_of(L)->random.state++;
    return 0;
}

static int disturb_screen(lua_State *L) {
    machine_of(L)->screen.pixels[SCREEN_WIDTH * 50]++;
    return 0;
}

TEST(a_mismatch_stops_the_players_but_a_spectators_stops_only_it) {
    for (int victim = 0; victim < 3; victim++) {
        World *world = begin(5, 2, -1, 0, 0, 0);
        world_join(world);
        world_run(world, 2 * SECOND);
        console_call(world->peers[victim].game->console, victim ? disturb_screen : disturb_random,
                     NULL, 0);
        world_run(world, SECOND);
        for (int i = 0; i < 3; i++) {
            bool stopped = victim < 2 || i == 2;
            const OnlineStatus *status = status_of(&world->peers[i]);
            assert_int_equal(status->phase, stopped ? ONLINE_OVER : ONLINE_PLAYING);
            assert_int_equal(status->ending, stopped ? ENDING_MISMATCH : ENDING_AGREED);
        }
        world_destroy(world);
    }
}

TEST(draw_for_fails_only_on_confirmed_input) {
    World *world = world_create(6, "function drawFor() assert(frame() < 30) end", 2, -1);
    world->delay = 80;
    world_join(world);
    Game *game = world->peers[0].game;
    for (int ms = 0; ms < 3 * SECOND; ms++) {
        world_run(world, 1);
        game_picture(game);
        if (game->log.end < 30) assert_int_equal(game->state, GAME_RUNNING);
    }
    assert_int_equal(game->state, GAME_FAILED);
    assert_int_equal(game->log.end, 30);
    assert_string_equal(status_of(&world->peers[1])->farewell.message, "the host has left");
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_network_gives_everyone_the_same_game),
        cmocka_unit_test(a_bad_network_neither_repeats_nor_skips_nor_delays_sound),
        cmocka_unit_test(a_slower_clock_is_followed_without_a_gap),
        cmocka_unit_test(local_input_is_two_frames_late),
        cmocka_unit_test(a_player_may_come_back_until_the_minute_is_up),
        cmocka_unit_test(after_the_minute_the_others_go_on_or_it_is_over),
        cmocka_unit_test(whoever_leaves_everyone_stops_on_one_frame),
        cmocka_unit_test(a_mismatch_stops_the_players_but_a_spectators_stops_only_it),
        cmocka_unit_test(draw_for_fails_only_on_confirmed_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
