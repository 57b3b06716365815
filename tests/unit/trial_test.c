/* Edits on trial, going back to before one, drafts, and restarting and replaying. */
#include "live_rig.h"

/* It walks while right is held, and saves how far it has come. */
#define WALKER                                                        \
    "local player\nlocal prog = loadData() or {xp = 0}\n"             \
    "function init() player = {x = 0} end\n"                          \
    "function update()\n if button('right') then player.x += 1 end\n" \
    " prog.xp += 1 --\n saveData(prog)\nend\n"

static void walk(Live *live, int frames) {
    live->input.players[0].held.buttons = 1 << BUTTON_RIGHT;
    live_play(live, frames);
}

/* The save on the disk is the one that a game has after so many frames. */
static void assert_stored(const Live *live, int xp) {
    Live plain = {0};
    live_begin(&plain, WALKER);
    live_play(&plain, xp);
    assert_true(bytes_equal(buffer_bytes(&live->stored), buffer_bytes(&plain.stored)));
    live_end(&plain);
}

TEST(a_fix_starts_from_before_the_first_bad_edit) {
    Live *live = *state;
    live_begin(live, WALKER);
    walk(live, 180);
    live_edit(live, "--", "prog.xp = 0 player.x = -99 assert(frame() < 200) --");
    assert_false(live_try(live, 50));
    live_edit(live, "< 200", "< 190");
    assert_int_equal(live->game->state, GAME_FAILED);
    assert_int_equal(live->game->frame, 189);
    live_change(live, "main.lua", "< 190", "<");
    assert_false(live_offer(live, EDIT_SAVED));
    live_edit(live, "prog.xp = 0 player.x = -99 assert(frame() <) ", "fixed = true ");
    assert_gives(live, "frame(), player.x, prog.xp, fixed", "199 199 199 true");
    assert_stored(live, 180);
    walk(live, TRIAL_FRAMES);
    assert_stored(live, 199 + TRIAL_FRAMES);
}

TEST(a_slip_in_a_locals_name_loses_nothing) {
    Live *live = *state;
    live_begin(live, WALKER);
    for (int wait = 0; wait <= 300; wait += 150) {
        walk(live, 10);
        live_edit(live, "local player", "local playe");
        walk(live, wait);
        live_edit(live, "local playe", "local player");
        assert_gives(live, "player.x == frame()", "true");
        live_edit(live, "local prog ", "local pro ");
        assert_false(live_try(live, 1));
        live_edit(live, "local pro ", "local prog ");
        assert_gives(live, "prog.xp == frame()", "true");
    }
}

TEST(a_failed_trial_stores_nothing_at_a_restart_or_the_end) {
    Live *live = *state;
    live_begin(live, WALKER);
    walk(live, 20);
    live_edit(live, "--", "prog.xp = 0 assert(frame() % 30 > 0) --");
    assert_false(live_try(live, 50));
    workbench_restart(live->bench);
    assert_gives(live, "prog.xp", "20");

    live->stores = 0;
    live_play(live, 1);
    live_edit(live, "= 0 assert", "= 1 assert");
    assert_false(live_try(live, 50));
    workbench_destroy(live->bench);
    live->bench = NULL;
    assert_int_equal(live->stores, 1);
}

TEST(a_failed_trial_stores_nothing_when_the_fix_is_saved_further_back) {
    Live *live = *state;
    live_begin(live, "function update() if frame() == 1 then saveData {'good'} end --\nend");
    live_play(live, 100);
    live_edit(live, "--", "saveData {'bad'} assert(frame() < 105)");
    assert_false(live_try(live, 10));
    workbench_seek(live->bench, 40);
    live_edit(live, "saveData {'bad'} assert(frame() < 105)", "-- fixed");
    for (int frame = 0; frame < 3 * TRIAL_FRAMES; frame++) live_play(live, 1);
    workbench_destroy(live->bench);
    live->bench = NULL;
    assert_int_equal(live->stores, 1);
}

TEST(a_clean_trial_is_stored_at_the_end) {
    Live *live = *state;
    live_begin(live, WALKER);
    walk(live, 20);
    live_edit(live, "--", "-- new");
    walk(live, 5);
    assert_stored(live, 20);
    workbench_destroy(live->bench);
    live->bench = NULL;
    assert_stored(live, 25);
}

TEST(an_edit_that_has_passed_is_not_gone_back_on) {
    Live *live = *state;
    live_begin(live, WALKER);
    walk(live, 10);
    live_edit(live, "x += 1", "x += 10");
    walk(live, 100);
    live_edit(live, "--", "assert(frame() < 140)");
    assert_false(live_try(live, 50));
    live_change(live, "main.lua", "x += 10", "x += 100");
    live_edit(live, "assert(frame() < 140)", "");
    assert_gives(live, "frame(), player.x", "139 3910");
}

TEST(after_a_later_error_one_call_goes_back_to_before_the_edit) {
    Live *live = *state;
    live_begin(live, WALKER);
    walk(live, 10);
    assert_false(workbench_can_go_back(live->bench));
    live_edit(live, "--", "prog.xp = 0 assert(frame() < 500)");
    assert_false(live_try(live, 600));
    workbench_go_back(live->bench);
    assert_gives(live, "frame(), prog.xp", "10 10");
    assert_false(live_try(live, 1));
    live_edit(live, "prog.xp = 0 assert(frame() < 500)", "-- fixed");
    assert_gives(live, "frame(), prog.xp, player.x", "499 499 499");
    walk(live, TRIAL_FRAMES);
    assert_stored(live, 499 + TRIAL_FRAMES);
}

TEST(a_draft_leaves_no_trace_however_long_it_ran) {
    Live *live = *state;
    live_begin(live, WALKER);
    walk(live, 10);
    live_change(live, "main.lua", "--", "player.x = 5");
    assert_true(live_offer(live, EDIT_DRAFT));
    walk(live, 5 * TRIAL_FRAMES);
    assert_stored(live, 10);
    live_change(live, "main.lua", "player.x = 5", "player.x = 5 * 0 + player.x");
    assert_true(live_offer(live, EDIT_DRAFT));
    assert_gives(live, "player.x == frame()", "true");
    workbench_keep_draft(live->bench);
    walk(live, TRIAL_FRAMES);
    assert_stored(live, live->game->frame);
}

TEST(a_drag_builds_on_itself_and_still_saves) {
    Live *live = *state;
    live_begin(live, WALKER);
    walk(live, 10);
    for (int step = 0; step < 100; step++) {
        live_change(live, "main.lua", step % 2 ? "x += 2" : "x += 1",
                    step % 2 ? "x += 1" : "x += 2");
        assert_true(live_offer(live, EDIT_STROKE));
        walk(live, 4);
    }
    assert_gives(live, "player.x", "610");
    assert_in_range(live->stores, 12, 20);
}

TEST(a_rerun_settles_init_and_makes_the_log_true_again) {
    Live *live = *state;
    live_begin(live, WALKER);
    walk(live, 300);
    live_edit(live, "{x = 0}", "{x = 1000}");
    workbench_rerun(live->bench);
    live_catch_up(live);
    assert_gives(live, "frame(), player.x, prog.xp", "300 1300 300");
    assert_false(live->game->log.edited);
    assert_string_equal(live_notices(live), "");
    workbench_seek(live->bench, 7);
    assert_gives(live, "player.x", "1007");
}

TEST(a_rerun_that_fails_or_is_cancelled_changes_nothing) {
    Live *live = *state;
    live_begin(live, WALKER);
    walk(live, 300);
    live_edit(live, "--", "assert(frame() ~= 99, 'not then')");
    workbench_rerun(live->bench);
    workbench_cancel_rerun(live->bench);
    assert_gives(live, "frame(), player.x", "300 300");
    workbench_rerun(live->bench);
    live_catch_up(live);
    assert_has(live->bench->rejection.message, "main.lua:6: not then");
    walk(live, 1);
    workbench_seek(live->bench, 150);
    assert_gives(live, "frame(), player.x", "150 150");
}

TEST(a_rerun_stops_short_of_quitting) {
    Live *live = *state;
    live_begin(live, WALKER);
    walk(live, 50);
    live_edit(live, "--", "if frame() == 20 then quit() end");
    workbench_rerun(live->bench);
    live_catch_up(live);
    assert_int_equal(live->game->frame, 19);
    assert_true(live->bench->paused && live->game->state == GAME_RUNNING);
}

TEST(an_edit_before_the_first_frame_boots_afresh) {
    Live *live = *state;
    live_begin(live, WALKER);
    live_edit(live, "{x = 0}", "{x = 7}");
    assert_gives(live, "player.x", "7");
    assert_string_equal(live_notices(live), "");
}

TEST(memory_stays_bounded_through_a_thousand_saves) {
    Live *live = *state;
    live_begin(live, "speed = 0 local kept = {} for i = 1, 500 do kept[i] = {i} end\n"
                     "function update() kept[1][1] += speed end");
    live_play(live, 30);
    size_t before = console_memory(live->game->console);
    for (int save = 1; save <= 1000; save++) {
        char old[32], new[32];
        snprintf(old, sizeof old, "speed = %d ", save - 1);
        snprintf(new, sizeof new, "speed = %d ", save);
        live_edit(live, old, new);
        live_play(live, save > 500); /* the first half while paused */
        assert_in_range(console_memory(live->game->console), 0, before + before / 4);
    }
    assert_in_range(history_bytes(live->bench->history), 0, HISTORY_BUDGET);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIVE(a_fix_starts_from_before_the_first_bad_edit),
        LIVE(a_slip_in_a_locals_name_loses_nothing),
        LIVE(a_failed_trial_stores_nothing_at_a_restart_or_the_end),
        LIVE(a_failed_trial_stores_nothing_when_the_fix_is_saved_further_back),
        LIVE(a_clean_trial_is_stored_at_the_end),
        LIVE(an_edit_that_has_passed_is_not_gone_back_on),
        LIVE(after_a_later_error_one_call_goes_back_to_before_the_edit),
        LIVE(a_draft_leaves_no_trace_however_long_it_ran),
        LIVE(a_drag_builds_on_itself_and_still_saves),
        LIVE(a_rerun_settles_init_and_makes_the_log_true_again),
        LIVE(a_rerun_that_fails_or_is_cancelled_changes_nothing),
        LIVE(a_rerun_stops_short_of_quitting),
        LIVE(an_edit_before_the_first_frame_boots_afresh),
        LIVE(memory_stays_bounded_through_a_thousand_saves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
