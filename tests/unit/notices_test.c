/* What an edit cannot reach has a notice with its file and line, for as long as it is stale. */
#include "live_rig.h"

/* Edits far enough apart that each builds on the last. */
static void edit_later(Live *live, const char *old, const char *new) {
    live_play(live, TRIAL_FRAMES + 1);
    live_edit(live, old, new);
}

typedef struct {
    const char *main, *old, *new, *notice;
} Case;

static const Case CASES[] = {
    {"\nfunction init() n = 1 end", "n = 1", "n = 2", ":2: init does not run again"},
    {"\nlocal function spawn() n = 1 end\nfunction init() spawn() end", "n = 1", "n = 2",
     ":2: only init calls spawn"},
    {"P, B = {}, {}\nfunction P.new() return 1 end function B.new() end\n"
     "function init() p = P.new() end function update() B.new() end",
     "return 1", "return 2", ":2: only init calls P.new"},
    {"\nlocal START = 3\nfunction init() lives = START end", "= 3", "= 5",
     ":2: only init uses this"},
    {"local START <const> = 3\nfunction init() lives = START end", "= 3", "= 5",
     ":2: init does not run again"},
    {"\nSETUP = {lives = 3}\nfunction init() p = {lives = SETUP.lives} end function update() "
     "p.lives = p.lives end",
     "= 3", "= 5", ":2: only init uses this"},
    {"L = {\n{hp = 3}, {hp = 9} }\nfunction update() if frame() == 1 then table.remove(L, 1) end "
     "end",
     "hp = 3", "hp = 4", ":2: the game no longer has the table"},
    {"\nL = {'a', 'b'}\nfunction update() if frame() == 1 then table.remove(L) end end", "'b'",
     "'c'", ":2: the game has removed the item"},
    {"\nG = grid.new(2, 2)\nfunction update() G:set(1, 1, 1) end", "2, 2", "3, 3",
     ":2: the game has changed the object"},
    {"local function a() end local function b() end\nC = coroutine.wrap(a) F = {a, b}", "wrap(a)",
     "wrap(b)", ":2: the coroutine made here"},
    {"\ncamera(1, 1)", "1, 1", "2, 2", ":2: what the top level draws"},
    {"\nlocal function body() while true do coroutine.yield(1) end end\nC = coroutine.wrap(body) "
     "function update() C() end",
     "yield(1)", "yield(2)", ":2: body is running in a coroutine"},
    {"local function make(a)\nreturn function() return 1 end end\nfunction update() f = f or "
     "make(5) end",
     "return 1", "return a", ":2: a function in make needs 'a'"},
    {"\nfunction gone() end function update() held = held or gone end", "function gone() end",
     "--[[]]", ":2: gone was renamed or removed"},
};

TEST(each_lasts_through_other_edits_until_its_own_is_undone) {
    Live *live = *state;
    for (const Case *test = CASES; test < CASES + COUNT_OF(CASES); test++) {
        char *main = memory_format("other = 1 %s", test->main),
             *moved = memory_copy_text(test->notice);
        moved[1] = '4';
        if (live->game) live_end(live);
        live_begin(live, main);
        edit_later(live, test->old, test->new);
        assert_has(buffer_text(&live->said), test->notice);
        assert_has(buffer_text(&live->said), "Shift+F5");
        assert_has(live_notices(live), test->notice);
        edit_later(live, "other = 1", "other = 'new'\n\n");
        assert_has(live_notices(live), moved);
        workbench_seek(live->bench, 1);
        assert_string_equal(live_notices(live), "");
        workbench_seek(live->bench, INT32_MAX);
        workbench_pause(live->bench, false);
        edit_later(live, test->new, test->old);
        if (*live_notices(live)) fail_msg("%s", live_notices(live));
        free(main);
        free(moved);
    }
}

TEST(what_the_game_will_run_again_needs_none) {
    Live *live = *state;
    live_begin(live,
               "local SPEED = 1 LEVELS = {{wind = 1}}\n"
               "local function reset() n = 1 end local function click() n = 1 end\n"
               "function init() reset() click() button2 = {f = click} level = LEVELS[1] v = SPEED\n"
               " later = function() n = 1 end end\n"
               "function update() if n == 0 then reset() end v = SPEED + level.wind end");
    edit_later(live, "= 1", "= 2");
    assert_string_equal(live_notices(live), "");
}

TEST(nor_does_what_play_finds_by_a_key) {
    Live *live = *state;
    live_begin(live,
               "S, T = {}, {slime = {hp = 1}} function S.title() n = 1 end\n"
               "function init() S.title() first = T.slime.hp end\n"
               "function update() S[next(S)]() for _, kind in pairs(T) do last = kind end end");
    edit_later(live, "= 1", "= 2");
    assert_string_equal(live_notices(live), "");
}

TEST(a_map_that_init_scans_has_one) {
    Live *live = *state;
    live_write(live, "map.csv", "1,0");
    live_begin(live, "function init() spawns = getTile(1, 0) end");
    live_play(live, 1);
    live_edit_file(live, "map.csv", "1,0", "1,1");
    assert_has(live_notices(live), "map.csv: the new tiles are there, but init uses the map");
}

TEST(a_map_has_one_only_for_the_part_that_init_used) {
    static const char *const EDITS[][3] = {
        /* The text before and after, and the notice. */
        {">1,0<", ">1,1<", ""},
        {"x='1'", "x='2'", ""},
        {"name='map'", "name='world'", ""},
        {">0,0<", ">0,1<", "map.tmx: the new tiles are there"},
        {"x='3'", "x='4'", "map.tmx: the objects have changed"},
        {"value='a'", "value='b'", "map.tmx: the objects have changed"},
    };
    Live *live = *state;
    live_write(live, "other.csv", "1,0");
    live_write(
        live, "map.tmx",
        "<map name='map' width='2' height='1' tilewidth='8' tileheight='8'>"
        "<layer name='art' width='2' height='1'><data encoding='csv'>1,0</data></layer>"
        "<layer name='spawns' width='2' height='1'><data encoding='csv'>0,0</data></layer>"
        "<objectgroup name='signs'><object x='1'/></objectgroup>"
        "<group name='cast'><objectgroup name='foes'><object x='3'><properties>"
        "<property name='kind' value='a'/></properties></object></objectgroup></group></map>");
    live_begin(live,
               "function init() a, b = getTile(0, 0, 'map:spawns'), mapObjects('map:cast') end");
    live_play(live, 1);
    live_edit_file(live, "other.csv", "1,0", "1,1");
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        assert_string_equal(live_notices(live), "");
        live_edit_file(live, "map.tmx", EDITS[i][0], EDITS[i][1]);
        assert_has(live_notices(live), EDITS[i][2]);
        if (*EDITS[i][2]) live_edit_file(live, "map.tmx", EDITS[i][1], EDITS[i][0]);
    }
}

TEST(a_coroutine_has_one_for_each_edit_until_it_ends) {
    Live *live = *state;
    live_begin(live, "local function body() for i = 1, 500 do coroutine.yield(1) end end\n"
                     "C = coroutine.create(body) function update() coroutine.resume(C) end");
    edit_later(live, "yield(1)", "yield(2)");
    edit_later(live, "yield(2)", "yield(3)");
    assert_has(buffer_text(&live->said), "main.lua:1: body is running in a coroutine");
    live_play(live, 250);
    assert_has(live_notices(live), "body is running");
    live_play(live, 10);
    assert_string_equal(live_notices(live), "");
}

TEST(handlers_that_may_have_been_swapped_have_one) {
    Live *live = *state;
    live_begin(live,
               "function update() H = H or {function() return 1 end, function() return 2 end} end");
    edit_later(live, "1 end, function() return 2", "2 end, function() return 3");
    assert_has(live_notices(live), "main.lua:1: functions with no names were moved or edited");
}

TEST(a_file_whose_name_ends_anothers_has_its_own) {
    Live *live = *state;
    const char *module = "local function gone() end\nreturn function() held[#held + 1] = gone end";
    live_write(live, "data.lua", module);
    live_write(live, "a.lua", module);
    live_begin(live, "held = {} local data, a = require 'data', require 'a'\n"
                     "function update() if frame() == 1 then data() a() end end");
    live_play(live, 1);
    for (const char *const *name = (const char *[]){"data.lua", "a.lua", NULL}; *name; name++) {
        live_write(live, *name, "return function() end");
        assert_true(live_offer(live, EDIT_SAVED));
    }
    assert_has(live_notices(live), "data.lua:1: gone was");
    assert_has(live_notices(live), "\na.lua:1: gone was");
}

TEST(deleting_a_module_hides_none) {
    Live *live = *state;
    live_write(live, "spare.lua", "return 1");
    live_begin(live, "camera(1, 1)");
    live_play(live, 1);
    cart_files_free(&live->files);
    live_write(live, "main.lua", "camera(2, 2)");
    assert_true(live_offer(live, EDIT_SAVED));
    assert_has(live_notices(live), "main.lua:1: what the top level draws");
}

static void write_sheet(Live *live, int width) {
    static const Rgba PIXELS[256 * 16];
    Buffer png = {0};
    png_encode_rgba(PIXELS, width, 16, &png);
    live_write_bytes(live, "sprites.png", buffer_bytes(&png));
    buffer_free(&png);
}

TEST(the_sheets_width_and_the_carts_settings_have_theirs) {
    Live *live = *state;
    write_sheet(live, 128);
    live_write(live, "cart.lua", "return {\nheight = 128 }");
    live_begin(live, "function update() end");
    live_play(live, 1);
    write_sheet(live, 256);
    live_edit_file(live, "cart.lua", "128", "160");
    assert_has(buffer_text(&live->said), "sprites.png: it is 32 sprites wide now, not 16");
    edit_later(live, "end", " end");
    assert_has(live_notices(live), "cart.lua:2: the new height takes a restart");
    workbench_rerun(live->bench);
    live_catch_up(live);
    assert_string_equal(live_notices(live), "");
    assert_int_equal(game_picture(live->game)->image.height, 160);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIVE(each_lasts_through_other_edits_until_its_own_is_undone),
        LIVE(what_the_game_will_run_again_needs_none),
        LIVE(nor_does_what_play_finds_by_a_key),
        LIVE(a_map_that_init_scans_has_one),
        LIVE(a_map_has_one_only_for_the_part_that_init_used),
        LIVE(a_coroutine_has_one_for_each_edit_until_it_ends),
        LIVE(handlers_that_may_have_been_swapped_have_one),
        LIVE(a_file_whose_name_ends_anothers_has_its_own),
        LIVE(deleting_a_module_hides_none),
        LIVE(the_sheets_width_and_the_carts_settings_have_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
