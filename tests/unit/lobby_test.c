/* Around an online game's frames, in pretend time: names, rounds, guests, reloads and rest. */
#include "online_rig.h"

static const char NAMES[] =
    "function init()\n"
    "  for p = 1, playerCount() do print(playerName(p), (loadPlayerData(p) or {}).games) end\n"
    "  print(math.random(1e9))\n"
    "end\n"
    "function update()\n"
    "  for p = 1, frame() == 10 and playerCount() or 0 do\n"
    "    savePlayerData({ games = ((loadPlayerData(p) or {}).games or 0) + p }, p)\n"
    "  end\n"
    "  if frame() == 60 then quit() end\n"
    "end\n";

/* It prints only when a player does something. */
static const char TURNS[] = "local sum = 0\n"
                            "function update()\n"
                            "  for p = 1, playerCount() do\n"
                            "    if pressed('a', p) or typed(p) ~= '' then\n"
                            "      sum = sum * 3 % 9973 + p + math.random(99)\n"
                            "      print(frame(), sum)\n"
                            "    end\n"
                            "  end\n"
                            "  setPixel(frame() % 128, 0, sum % 32)\n"
                            "end\n";

static World *attended(const char *code, int players) {
    World *world = world_create(1, code, players, -1);
    world->delay = 30;
    world->attended = true;
    world->peers[0].card.name = name_from(bytes_of("Ada"));
    world_start_host(world);
    return world;
}

static void assert_all_printed(World *world, const char *start) {
    for (Peer *peer = world->peers; peer < world->peers + world->peer_count; peer++) {
        if (peer->period == 0) continue;
        if (!bytes_start_with(buffer_bytes(&peer->printed), start))
            fail_msg("peer %d printed %s", peer->index, buffer_text(&peer->printed));
        assert_string_equal(buffer_text(&peer->printed), buffer_text(&world->peers[0].printed));
    }
}

TEST(the_lobby_waits_for_a_name_and_then_counts_down) {
    World *world = attended(NAMES, 2);
    Peer *host = world->peers, *guest = world_join_as(world, "Bo");
    online_set_doing(guest->online, DOING_NAME);
    world_run(world, 5 * SECOND);
    assert_int_equal(status_of(host)->phase, ONLINE_LOBBY);
    assert_string_equal(status_of(guest)->names[0].text, "Ada");
    online_rename(guest->online, &(Name){"<b>Zoë%s"});
    online_set_doing(guest->online, DOING_NOTHING);
    world_run(world, SECOND / 2);
    assert_int_equal(status_of(guest)->roster.starting_in, 2);
    world_run(world, 2 * SECOND);
    assert_all_printed(world, "Ada\tnil\n<b>Zoë%s\tnil\n");
    world_destroy(world);
}

TEST(a_rematch_has_a_new_seed_and_each_player_keeps_their_own_data) {
    World *world = attended(NAMES, 2);
    Peer *host = world->peers, *guest = world_join_as(world, "Bo");
    Peer *third = world_join_as(world, "Cy");
    world_run(world, 5 * SECOND);
    assert_int_equal(status_of(guest)->phase, ONLINE_CLOSING);
    assert_int_equal(third->card.size, 0);
    char *first = memory_copy_text(strrchr(buffer_text(&host->printed), '\t') + strlen("\tnil\n"));

    for (int i = 0; i < 3; i++) buffer_free(&world->peers[i].printed);
    online_rematch(host->online);
    world_run(world, 5 * SECOND);
    assert_all_printed(world, "Ada\t1\nBo\t2\n");
    assert_null(strstr(buffer_text(&host->printed), first));

    for (int i = 0; i < 3; i++) buffer_free(&world->peers[i].printed);
    Card kept = guest->card;
    online_leave(guest->online);
    world_run(world, SECOND);
    guest->period = 0;
    online_rematch(host->online);
    world_run(world, 5 * SECOND);
    assert_all_printed(world, "Ada\t2\nCy\tnil\n");
    assert_memory_equal(&kept, &guest->card, sizeof kept);
    free(first);
    world_destroy(world);
}

TEST(the_host_may_start_with_fewer) {
    World *world = attended(NAMES, 4);
    assert_false(online_can_start(world->peers[0].online));
    Peer *leaver = world_join_as(world, "Bo"), *guest = world_join_as(world, "Cy");
    world_run(world, SECOND);
    online_leave(leaver->online);
    world_run(world, SECOND);
    leaver->period = 0;
    online_start(world->peers[0].online);
    world_run(world, SECOND);
    assert_int_equal(status_of(guest)->seat, 1);
    assert_all_printed(world, "Ada\tnil\nCy\tnil\n");
    world_destroy(world);
}

TEST(a_guest_who_is_removed_stays_out_and_the_rest_play_on) {
    World *world = attended(TURNS, 3);
    Peer *host = world->peers, *rude = world_join_as(world, "Bo"), *other = world_join(world);
    world_run(world, 4 * SECOND);
    GuestNews guests[MAX_GUESTS + MAX_PLAYERS];
    assert_int_equal(online_list_guests(host->online, guests), 2);
    assert_string_equal(guests[0].name.text, "Bo");
    online_remove_guest(host->online, guests[0].identity);
    for (int tries = 0; tries < 2; tries++) {
        int before = other->game->frame;
        world_run(world, SECOND);
        assert_true(other->game->frame > before + FRAME_RATE / 2);
        assert_string_equal(status_of(rude)->farewell.message,
                            "the host has removed you from the game");
        peer_join(rude);
    }
    online_lock(host->online, true);
    Peer *stranger = world_join(world);
    peer_join(other);
    world_run(world, 2 * SECOND);
    assert_string_equal(status_of(stranger)->farewell.message,
                        "the host is letting nobody else in");
    assert_int_equal(status_of(other)->seat, 2);
    assert_int_equal(status_of(other)->phase, ONLINE_PLAYING);
    world_destroy(world);
}

TEST(a_dropped_players_seat_is_not_for_someone_of_another_name) {
    World *world = attended(TURNS, 2);
    Peer *guest = world_join_as(world, "Bo");
    world_run(world, 4 * SECOND);
    guest->period = 0;
    Peer *stranger = world_join_as(world, "Cy");
    world_run(world, 4 * SECOND);
    assert_int_equal(status_of(stranger)->seat, NO_SEAT);
    Peer *again = world_join_as(world, "Bo");
    world_run(world, 2 * SECOND);
    assert_int_equal(status_of(again)->seat, 1);
    assert_true(status_of(world->peers)->stalled_ms < SECOND / 2);
    world_destroy(world);
}

/* The host's mark is up to two seconds old, so the guests have input that it has lost. */
TEST(whoever_reloads_the_game_goes_on) {
    for (int seed = 0; seed < 12; seed++) {
        World *world = world_create((uint64_t)seed, MIXER, 2 + seed % 3, 600);
        world->delay = 10 * seed;
        world->jitter = 5 * seed;
        world->loss = 0.02 * seed;
        for (int i = 0; i < world->seats; i++) world_join(world);
        world_run(world, 2 * SECOND);
        Buffer place = {0};
        online_write_standing(world->peers[0].online, &place);
        world_run(world, 170 * seed);
        world_start_host(world);
        assert_true(online_resume(world->peers[0].online, buffer_bytes(&place)));
        buffer_free(&place);
        for (int i = 1; i < world->peer_count; i++) peer_call(&world->peers[i]);
        world_run(world, 2 * SECOND);
        peer_join(&world->peers[1]);
        peer_join(
            &world->peers[world->seats]); /* the spectator, so that it prints each line once */
        world_run(world, 25 * SECOND);
        assert_int_equal(status_of(&world->peers[1])->seat, 1);
        finish(world, 600);
    }
}

TEST(a_place_is_not_taken_up_with_another_cart) {
    World *world = world_create(1, MIXER, 1, -1);
    world_run(world, SECOND);
    Buffer place = {0};
    online_write_standing(world->peers[0].online, &place);
    world->code = TURNS;
    world_start_host(world);
    assert_false(online_resume(world->peers[0].online, buffer_bytes(&place)));
    buffer_free(&place);
    world_destroy(world);
}

TEST(a_game_at_rest_sends_a_message_a_second_and_wakes_at_once) {
    World *world = world_create(1, TURNS, 2, -1);
    world->delay = 40;
    Peer *host = world->peers, *guest = world_join(world);
    host->idleness = guest->idleness = 100000000;
    world_run(world, 5 * SECOND);
    int sent = host->sent + guest->sent, frame = host->game->frame;
    world_run(world, 20 * SECOND);
    assert_in_range(host->sent + guest->sent - sent, 38, 44);
    assert_in_range(host->game->frame - frame, 20 * FRAME_RATE - 2, 20 * FRAME_RATE + 2);
    guest->held.held.buttons = 1 << BUTTON_A;
    world_run(world, 150);
    assert_true(host->printed.size > 0);
    world_destroy(world);
}

TEST(resting_and_waking_on_any_network_give_everyone_the_same_game) {
    for (int seed = 0; seed < 9; seed++) {
        World *world = world_create((uint64_t)seed, TURNS, 2 + seed % 3, 1500);
        world->delay = 20 * seed;
        world->jitter = 10 * seed;
        world->loss = 0.03 * seed;
        for (int i = 1; i < world->seats; i++) world_join(world);
        for (int i = 0; i < world->seats; i++) world->peers[i].idleness = 250 * world->seats;
        world_run(world, 45 * SECOND);
        finish(world, 1500);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lobby_waits_for_a_name_and_then_counts_down),
        cmocka_unit_test(a_rematch_has_a_new_seed_and_each_player_keeps_their_own_data),
        cmocka_unit_test(the_host_may_start_with_fewer),
        cmocka_unit_test(a_guest_who_is_removed_stays_out_and_the_rest_play_on),
        cmocka_unit_test(a_dropped_players_seat_is_not_for_someone_of_another_name),
        cmocka_unit_test(whoever_reloads_the_game_goes_on),
        cmocka_unit_test(a_place_is_not_taken_up_with_another_cart),
        cmocka_unit_test(a_game_at_rest_sends_a_message_a_second_and_wakes_at_once),
        cmocka_unit_test(resting_and_waking_on_any_network_give_everyone_the_same_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
