/* Looking at a game between frames, completing its names, and changing its values. */
#include "unit.h"

#include "base/memory.h"
#include "cart_rig.h"
#include "workbench/debugger/debugger.h"
#include "workbench/inspector/completion.h"
#include "workbench/inspector/path.h"

#include <stdlib.h>

#define MAIN                                                                                  \
    "local Ship = { speed = 2 }\nShip.__index = Ship\nfunction Ship:steer() end\n"            \
    "local ship, hits = setmetatable({ x = 0, cargo = { 'ore' } }, Ship), 0\n"                \
    "local other = require 'other'\n"                                                         \
    "odd = { 1, nil, 3, nil, 5, nil, nil, ['a b\\0\"'] = 1, [2.5] = 2, [-1] = 3, [true] = 4," \
    " [ship] = 5, [('k'):rep(50)] = 6, ['end'] = 7 }\n"                                       \
    "odd.odd = odd\nlist, set, title = {}, {}, 'Hi'\n"                                        \
    "for i = 1, 5000 do list[i] = i * 2 set['n' .. i] = i end\n"                              \
    "trap = setmetatable({}, { __index = function() hits = hits + 1 return hits end })\n"     \
    "function update() ship.x = ship.x + Ship.speed other.tick() local _ = #odd, %s end\n"

static const char OTHER[] = "local ship, ticks = 'hidden', 0\n"
                            "return { tick = function() ticks = ticks + #ship end }";

static struct {
    Breakpoints breakpoints;
    Debugger *debugger;
    Workbench *bench;
    Buffer text;
} rig;

static Cart *cart_with(const char *more) {
    char *main = memory_format(MAIN, more);
    Cart *cart = cart_of_sources(main, "other.lua", OTHER);
    free(main);
    return cart;
}

static void play(int frames) {
    while (frames-- > 0) assert_true(workbench_tick(rig.bench, &(FrameInput){0}));
}

static int set_up(void **state) {
    (void)state;
    Game *game = game_create(&(GameOptions){.frames = -1}, &(GameHooks){0}, &(Error){0});
    Cart *cart = cart_with("0");
    game_start(game, cart);
    cart_release(cart);
    rig.bench = workbench_create(game, NULL, NULL);
    rig.debugger = debugger_create(rig.bench, &rig.breakpoints);
    play(5);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    Game *game = rig.bench->game;
    debugger_destroy(rig.debugger);
    workbench_destroy(rig.bench);
    game_destroy(game);
    buffer_free(&rig.text);
    return 0;
}

static const char *value(const char *expression) {
    Variables rows = {0};
    Error error;
    bool listed = debugger_list(rig.debugger, &(Query){SCOPE_VALUE, BETWEEN_FRAMES, expression},
                                &rows, &error);
    buffer_set(&rig.text, bytes_of(listed ? rows.items[0].value : error.message));
    variables_free(&rows);
    return buffer_text(&rig.text);
}

static const char *offers(const char *text) {
    Completion completion = {0};
    completion_find(&completion, workbench_names(rig.bench, &(Error){0}), bytes_of(text));
    buffer_truncate(&rig.text, 0);
    buffer_format(&rig.text, "%zu", completion.shared);
    for (int i = 0; i < int_min(completion.count, 6); i++)
        buffer_format(&rig.text, " %s", completion.offers[i]);
    completion_free(&completion);
    return buffer_text(&rig.text);
}

/* Each row's path must lead to that row's value. Returns the rows seen. */
static int open_all(Scope scope, const char *expression, int depth) {
    Variables rows = {0};
    Query query = {scope, BETWEEN_FRAMES, expression, 0, 30};
    assert_true(debugger_list(rig.debugger, &query, &rows, &(Error){0}));
    int count = rows.count;
    for (const Variable *row = rows.items; row && row < rows.items + rows.count; row++) {
        assert_string_equal(value(row->path), row->value);
        if (row->fields > 0 && depth > 0) count += open_all(SCOPE_FIELDS, row->path, depth - 1);
    }
    variables_free(&rows);
    return count;
}

TEST(looking_leaves_every_byte_as_it_was) {
    Snapshot before = {0}, after = {0};
    for (int round = 0; round < 4; round++) {
        console_snapshot(rig.bench->game->console, &before);
        int seen = open_all(SCOPE_FILE, "", 3) + open_all(SCOPE_FILE, "other.lua", 3) +
                   open_all(SCOPE_GLOBALS, "", 3);
        assert_in_range(seen, 100, 200);
        assert_string_equal(value("odd[7]"), "nil");
        assert_string_equal(value("#odd"), "5");
        assert_string_equal(value("trap.x"), "1");
        assert_string_equal(value("table.remove(list)"), "10000");
        assert_string_equal(offers("trap.x."), "0");
        console_snapshot(rig.bench->game->console, &after);
        assert_true(bytes_equal(buffer_bytes(&before.arena), buffer_bytes(&after.arena)));
        play(17);
    }
    assert_false(rig.bench->game->log.edited);
    snapshot_free(&before);
    snapshot_free(&after);
}

TEST(paths_mean_what_they_do_in_lua) {
    static const char *const CASES[][2] = {
        {"ship.x", "10"},
        {" ship [ 'x' ] ", "10"},
        {"ship.speed", "2"},
        {"list[ship.x]", "20"},
        {"list[3.0]", "6"},
        {"list[0x10]", "32"},
        {"list[1+1]", "4"},
        {"odd[ship]", "5"},
        {"odd.odd.odd[-1]", "3"},
        {"odd[nil]", "nil"},
        {"ticks", "30"},
        {"__local('other.lua', 'ship')", "\"hidden\""},
        {"title..'!'", "\"Hi!\""},
        {"1-1", "0"},
        {"list[#ship.cargo]", "2"},
        {"#list", "5000"},
        {"#title", "2"},
        {"boss.hp", "boss is nil"},
        {"ship.x.y", "ship.x is a number"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(value(CASES[i][0]), CASES[i][1]);
}

TEST(any_path_that_is_followed_gives_what_running_it_does) {
    static const char *const PIECES[] = {"ship",
                                         "odd",
                                         "list",
                                         "set",
                                         "title",
                                         ".odd",
                                         ".x",
                                         ".cargo",
                                         ".speed",
                                         ".n7",
                                         ".len",
                                         "[1]",
                                         "[3]",
                                         "[-1]",
                                         "[2.5]",
                                         "[true]",
                                         "[ship]",
                                         "['x']",
                                         "[#ship.cargo]",
                                         "[",
                                         "]",
                                         "(",
                                         ")",
                                         "#",
                                         "'",
                                         "\\",
                                         ".",
                                         " ",
                                         "-",
                                         "1",
                                         "e",
                                         "end"};
    Random random = random_seeded(1);
    int followed = 0;
    for (int i = 0; i < 20000; i++) {
        Buffer path = {0};
        for (int64_t left = random_between(&random, 1, 5); left > 0; left--)
            buffer_format(&path, "%s", PIECES[random_between(&random, 0, COUNT_OF(PIECES) - 1)]);
        Slot slot;
        Error error;
        const TopNames *names = workbench_names(rig.bench, &error);
        if (path_follow(names, buffer_bytes(&path), &slot, &error) == PATH_FOLLOWED &&
            !ttisnil(&slot.field.value) && followed++ % 4 == 0) {
            char *read = memory_format("%s: %s", buffer_text(&path), value(buffer_text(&path)));
            char *code = memory_format("select(1, %s)", buffer_text(&path));
            char *run = memory_format("%s: %s", buffer_text(&path), value(code));
            assert_string_equal(read, run);
            free(read), free(code), free(run);
        }
        offers(buffer_text(&path));
        buffer_free(&path);
    }
    assert_in_range(followed, 500, 2000);
}

TEST(the_locals_are_followed_through_edits_and_time) {
    assert_string_equal(value("hits"), "0");
    Cart *edited = cart_with("1");
    assert_true(workbench_reload(rig.bench, edited, EDIT_SAVED));
    cart_release(edited);
    play(60);
    assert_string_equal(value("ship.x"), "130");
    Buffer answer = {0};
    assert_true(workbench_evaluate(rig.bench, "trap = nil", &answer));
    buffer_free(&answer);
    play(60);
    assert_string_equal(value("hits"), "nil");
    workbench_seek(rig.bench, 2);
    assert_string_equal(value("ship.x"), "4");
    workbench_restart(rig.bench);
    assert_string_equal(value("ticks"), "0");
}

TEST(names_are_completed) {
    static const char *const CASES[][2] = {
        {"shi", "4 ship"},
        {"x = 1 + tic", "5 ticks"},
        {"rectF", "8 rectFill"},
        {"ship.", "0 cargo speed steer x"},
        {"ship:s", "5 steer"},
        {"title:up", "5 upper"},
        {"print(title..tit", "5 title"},
        {"f(title..odd.odd['odd'].o", "3 odd"},
        {"math.fl", "5 floor"},
        {"set.n499", "4 n499 n4990 n4991 n4992 n4993 n4994"},
        {"print('shi", "0"},
        {"table.remove(list).", "0"},
        {"1.", "0"},
        {"]).", "0"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(offers(CASES[i][0]), CASES[i][1]);
    assert_true(bytes_start_with(bytes_of(offers("set.")), "1 n"));
}

static int change(const char *path, const char *code) {
    Error error;
    int number = workbench_change(rig.bench, path, code, &error);
    if (!number) buffer_set(&rig.text, bytes_of(error.message));
    return number;
}

static bool undo(int number, const char *path, bool undone) {
    return workbench_undo_change(rig.bench, number, path, undone, &(Error){0});
}

TEST(a_change_is_taken_back_while_the_game_plays_on) {
    int speed = change("Ship.speed", "Ship.speed * 5"), cargo = change("ship.cargo", "nil");
    int hidden = change("__local('other.lua', 'ship')", "''");
    play(40); /* through a collection */
    assert_string_equal(value("ship.x .. ' ' .. ticks"), "\"410 30\"");
    Cart *edited = cart_with("1");
    assert_true(workbench_reload(rig.bench, edited, EDIT_SAVED));
    cart_release(edited);
    assert_true(undo(hidden, "__local('other.lua', 'ship')", true));
    assert_true(undo(cargo, "ship.cargo", true) && undo(speed, "Ship.speed", true));
    assert_true(undo(speed, "Ship.speed", true));
    play(1);
    assert_string_equal(value("ship.x .. ship.cargo[1] .. ticks"), "\"412ore36\"");
    assert_true(undo(speed, "Ship.speed", false));
    assert_string_equal(value("Ship.speed"), "10");
    workbench_seek(rig.bench, 3);
    assert_false(undo(speed, "Ship.speed", true));
    assert_string_equal(value("Ship.speed"), "2");
}

TEST(a_change_that_fails_changes_nothing) {
    assert_int_equal(change("ship.x", "table.remove(list) + nil"), 0);
    assert_int_equal(change("ship.x", "1 +"), 0);
    assert_int_equal(change("ship.speed", "1"), 0);
    assert_string_equal(buffer_text(&rig.text), "ship.speed is no variable or field of the game's");
    assert_string_equal(value("ship.x + #list"), "5010");
    assert_false(rig.bench->game->log.edited);
}

TEST(lines_are_taken_back_one_by_one) {
    Buffer answer = {0};
    assert_false(workbench_take_back_line(rig.bench));
    workbench_evaluate(rig.bench, "ship.x = 100", &answer);
    workbench_evaluate(rig.bench, "ship.x = 200", &answer);
    play(3);
    workbench_evaluate(rig.bench, "ship.x = 300", &answer);
    static const char *const BEFORE[] = {"206", "100", "10"};
    for (size_t i = 0; i < COUNT_OF(BEFORE); i++) {
        assert_true(workbench_take_back_line(rig.bench));
        assert_string_equal(value("ship.x"), BEFORE[i]);
    }
    workbench_pause(rig.bench, false);
    play(10);
    workbench_seek(rig.bench, 8);
    assert_string_equal(value("ship.x"), "16");
    workbench_evaluate(rig.bench, "ship.x = 1", &answer);
    workbench_restart(rig.bench);
    assert_false(workbench_take_back_line(rig.bench));
    buffer_free(&answer);
}

#define IN_A_GAME(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_GAME(looking_leaves_every_byte_as_it_was),
        IN_A_GAME(paths_mean_what_they_do_in_lua),
        IN_A_GAME(any_path_that_is_followed_gives_what_running_it_does),
        IN_A_GAME(the_locals_are_followed_through_edits_and_time),
        IN_A_GAME(names_are_completed),
        IN_A_GAME(a_change_is_taken_back_while_the_game_plays_on),
        IN_A_GAME(a_change_that_fails_changes_nothing),
        IN_A_GAME(lines_are_taken_back_one_by_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
