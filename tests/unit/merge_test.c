/* What an edit does to the data of a running game. */
#include "live_rig.h"

typedef struct {
    const char *name;
    const char *main; /* `play()` is called in the first frame */
    const char *old, *new;
    const char *question, *answer;
    const char *notice; /* NULL for none */
} Case;

#define NAMES \
    "function names(t) local s = '' for _, e in ipairs(t) do s = s .. e.name end return s end "
#define ABC NAMES "L = {{name='a'}, {name='b'}, {name='c'}} "
#define WORDS "L = {'a', 'b', 'c'} "
#define JOINED "table.concat(L, ',')"

static const Case CASES[] = {
    {"append after a removal", WORDS "function play() table.remove(L, 1) end", "'c'}", "'c', 'd'}",
     JOINED, "b,c,d"},
    {"append after an addition", WORDS "function play() L[4] = 's' end", "'c'}", "'c', 'd'}",
     JOINED, "a,b,c,s,d"},
    {"insert", WORDS "function play() table.insert(L, 1, 's') end", "'b',", "'x', 'b',", JOINED,
     "s,a,x,b,c"},
    {"delete", WORDS "function play() table.insert(L, 1, 's') end", "'b', ", "", JOINED, "s,a,c"},
    {"delete what the game replaced", WORDS "function play() L[3] = 's' end", ", 'c'}", "}", JOINED,
     "a,b,s"},
    {"change a word that moved",
     WORDS "function play() L[4] = table.remove(L, 1) L[3], L[4] = L[4] end", "'b'", "'B'", JOINED,
     "B,c,a"},
    {"reorder", WORDS "function play() table.insert(L, 2, 's') end", "'a', 'b', 'c'",
     "'c', 'a', 'b'", JOINED, "c,s,a,b"},
    {"a shuffle stays", WORDS "function play() L[1], L[3] = L[3], L[1] end", "'c'}", "'c', 'd'}",
     JOINED, "c,b,a,d"},
    {"a board", "L = {0, 0, 1, 0, 0} function play() L[3], L[2] = 0, 1 end", "0, 0}", "0, 7}",
     JOINED, "0,1,0,0,7"},
    {"a board grows", "L = {0, 0, 1} function play() L[3], L[2] = 0, 1 end", "1} ", "1, 0} ",
     JOINED, "0,1,0,0"},
    {"coordinates", "L = {10, 20} function play() L[1], L[2] = 20, 35 end", "10, 20}", "10, 50}",
     JOINED, "20,50"},
    {"a queue of numbers", "L = {1, 2, 3} function play() table.remove(L, 1) L[3] = 9 end", "2, 3}",
     "2, 4}", JOINED, "2,4,9"},
    {"objects are appended", ABC "function play() table.remove(L, 1) L[3] = {name='s'} end",
     "'c'}}", "'c'}, {name='d'}}", "names(L)", "bcsd"},
    {"objects are reordered", ABC "function play() held = L[1] held.hp = 5 end",
     "{name='a'}, {name='b'}", "{name='b'}, {name='a'}", "names(L), held == L[2], L[2].hp",
     "bac true 5"},
    {"an object that moved is deleted",
     ABC "function play() L[1], L[2] = L[2], L[1] L[1].x = 9 end", "{name='b'}, ", "", "names(L)",
     "ac"},
    {"a filtered copy", ABC "function play() L = {L[3], L[1]} end", "{name='a'}, ",
     "{name='z'}, {name='a', hp=2}, ", "names(L), L[3].hp", "cza 2"},
    {"a list with holes", ABC "function play() L[1] = nil L[4] = {name='s'} end", "{name='b'}, ",
     "{name='x'}, {name='y', big=1}, {name='b'}, ",
     "L[1], L[2].name, L[3].name, L[4].name, L[5].name, L[6].name", "nil b c s x y"},
    {"a ghost stays a ghost",
     "TYPES = {{name='slime', hp=1}, {name='ghost', hp=2}} function play() alive = TYPES[2] end",
     "{name='ghost', hp=2}", "{name='bat', hp=2}, {name='ghost', hp=3}",
     "alive.name, alive.hp, alive == TYPES[3]", "ghost 3 true"},
    {"so does one in a local",
     "local slime, ghost = {}, {} TYPES = {slime, ghost} function play() alive = ghost end",
     "TYPES = {slime,", "TYPES = {slime, {},", "alive == TYPES[3]", "true"},
    {"an alias of an item",
     "T = {{name='ghost', hp=2, w=8}} first = T[1] function play() alive = T[1] end", "T = {",
     "T = {{name='bat', hp=2, w=8}, ", "alive.name, first.name", "ghost bat"},
    {"one kind in place of another",
     "T = {{name='slime', hp=1, w=4}} function play() alive = T[1] end", "'slime', hp=1, w=4",
     "'bat', hp=9, w=6", "alive.name, T[1].name, #T", "slime bat 1",
     "main.lua:2: the game still holds an item"},
    {"made items",
     "local function foe(x) return {x=x, hp=3} end L = {foe(1), foe(2)} function play() L[2].hp = "
     "1 end",
     "foe(1),", "foe(7), foe(1),", "L[1].x, L[3].x, L[3].hp", "7 2 1"},
    {"a count", "L = {{}, {x=1}} left = #L function play() table.remove(L) left -= 1 end", "{{}, ",
     "{{}, {y=2}, ", "#L, left", "2 2"},
    {"a count of what has gone already",
     "L = {{x=1}, {x=2}} left = #L function play() table.remove(L) left -= 1 end", ", {x=2}", "",
     "#L, left", "1 1"},
    {"a set of words", "S = {a=true, b=true} function play() S.a, S.s = nil, true end", "b=true",
     "c=true", "S.a, S.b, S.c, S.s", "nil nil true true"},
    {"a set of numbers", "S = {[1]=true, [2]=true} function play() S[3] = true end", "[2]=true",
     "[2]=true, [3]=true", "#S", "3"},
    {"a new key", "local a = {} hp = {} hp[a] = 1 function play() hp[a] = 9 A = a end --",
     "function play", "local b = {} hp[b] = 2 B = b function play", "hp[A], hp[B]", "9 2"},
    {"only a key",
     "hp = {[{n=1}] = 1, [{n=2}] = 2} function play() for k in pairs(hp) do if k.n == 2 then K = k "
     "end end end",
     "] = 2", "] = 5", "hp[K]", "5"},
    {"a key that the game took out", "A = {} hp = {[A] = 1} function play() hp[A] = nil end", "= 1",
     "= 2", "hp[A]", "nil"},
    {"a weak table",
     "A, B = {}, {x=1} W = setmetatable({[A] = 1}, {__mode='k'}) function play() W[A] = 7 end",
     "= 1}, {__", "= 1, [B] = 2}, {__", "W[A], W[B]", "7 2"},
    {"a renamed local",
     "local prog = {xp=0} function play() prog.xp = 180 end function xp() return prog.xp end",
     "prog", "progress", "xp()", "180"},
    {"a renamed global", "score = 0 function play() score = 20 end", "score", "points",
     "points, rawget(_G, 'score')", "20 nil"},
    {"a renamed field", "P = {px = 0} function play() P.px = 20 end", "px", "x", "P.x, P.px",
     "20 nil"},
    {"a renamed function", "local function foo() return 1 end function play() held = foo end",
     "foo", "bar", "held()", "1"},
    {"another variable",
     "local lives = 0 function play() lives = 9 end function get() return lives end",
     "local lives = 0 function play() lives = 9 end function get() return lives end",
     "local score = 0 function play() end function get() return score + 0 end", "get()", "0"},
    {"a global that init set becomes a local",
     "function play() p = {x=5} end function get() return p.x end", "function play",
     "local p function play", "get()", "5"},
    {"a first value for state", "function play() score = 50 end", "function play",
     "score = 0 function play", "score", "50"},
    {"a first value moves into init", "G = {n=0} function play() G.n = 4 end", "G = {n=0} ",
     "function init() G = {n=0} end ", "G.n", "4", "init runs when"},
    {"swapped handlers",
     "H = {function() return 'jump' end, function() return 'shoot' end} function play() held = "
     "H[1] end",
     "function() return 'jump' end, function() return 'shoot' end",
     "function() return 'shoot' end, function() return 'jump high' end", "held(), held == H[2]",
     "jump high true"},
    {"a loop's items all move",
     "L = {} for i = 1, 4 do L[i] = {x = i * 10, hp = 3} end function play() L[1].hp = 1 end",
     "i * 10", "i * 10 + 10", "L[1].x, L[1].hp, L[4].hp", "20 1 3"},
    {"a gap in a wall stays in its row",
     "L = {} for r = 0, 2 do for c = 0, 2 do L[#L + 1] = {x = c, y = 20 + r * 8} end end function "
     "play() table.remove(L, 7) end",
     "20 +", "28 +", "#L, L[4].y, L[4].x, L[7].y, L[7].x", "8 36 0 44 1"},
    {"a loop over reordered data",
     "L = {} for i, n in ipairs {4, 5, 6} do L[i] = {n = n} end function play() L[1].hp = 1 end",
     "4, 5, 6", "5, 6, 4", "L[3].hp", "1"},
    {"a slip in an item's text",
     "L = {{text = 'Fnd the key'}} function play() L[1].done = true end", "Fnd", "Find",
     "L[1].text, L[1].done", "Find the key true"},
    {"a renamed global that play set", "function play() score = 900 end", "score", "points",
     "points", "900"},
    {"a renamed field of what play made", "function play() foe = {hp = 3} end", "hp", "life",
     "foe.life, foe.hp", "3 nil"},
    {"a field that is still used is not renamed",
     "function play() foe, hero = {hp = 3}, {hp = 1, x = 0} end", "hp = 1", "life = 1", "foe.hp",
     "3"},
    {"an untouched grid", "G = grid.new(2, 2) function play() held = G end", "2, 2", "3, 4",
     "held:size()", "3 4"},
    {"a picture that the top level draws",
     "I = newImage(1, 1) drawTo(I) clear(3) drawTo() function play() held = I end", "clear(3)",
     "clear(5)", "held:get(0, 0)", "5"},
    {"the sheet that the top level draws",
     "drawTo(image 'sprites') clear(3) drawTo() function play() end", "clear(3)", "clear(5)",
     "image('sprites'):get(0, 0)", "5"},
    {"a map that the top level makes", "newMap(2, 2) setTile(0, 0, 4) function play() end", "0, 4",
     "0, 6", "getTile(0, 0)", "6"},
    {"a new font", "function play() end", "function play",
     "F = newFont(image 'sprites', 8, 8) function play", "font(F) and textWidth('ab')", "16"},
};

static void merges_a_case(void **state) {
    const Case *test = *state;
    Live live = {0};
    char *main =
        memory_format("function update() if frame() == 1 then play() end end\n%s", test->main);
    live_begin(&live, main);
    live_play(&live, 2);
    live_edit(&live, test->old, test->new);
    live_play(&live, 31); /* through a collection */
    assert_gives(&live, test->question, test->answer);
    if (test->notice) assert_has(live_notices(&live), test->notice);
    if (!test->notice) assert_string_equal(live_notices(&live), "");
    live_end(&live);
    free(main);
}

TEST(a_painted_coin_appears_and_a_collected_one_stays_gone) {
    Live *live = *state;
    live_write(live, "map.csv", "1,0,1\n0,0,1\n");
    live_begin(live, "coins = {} for y = 0, 1 do for x = 0, 2 do if getTile(x, y) == 1 then\n"
                     "coins[#coins + 1] = {x = x, y = y} setTile(x, y, 0) end end end\n"
                     "function update() if frame() == 1 then table.remove(coins, 2) end end");
    live_play(live, 2);
    live_edit_file(live, "map.csv", "1,0,1", "1,1,1");
    assert_gives(live, "#coins, coins[1].x, coins[2].x, coins[3].y, getTile(1, 0)", "3 0 1 1 0");
    assert_string_equal(live_notices(live), "");
}

TEST(a_list_from_a_set_of_tables_keeps_its_order) {
    Live *live = *state;
    live_begin(
        live,
        "local set = {} for i = 1, 30 do set[{n = i}] = true end --\n"
        "L, F = {}, {} for k in pairs(set) do L[#L + 1] = k F[function() return k end] = k.n end\n"
        "function order() local s = '' for _, k in ipairs(L) do s ..= k.n end\n"
        "for f, n in pairs(F) do s ..= f().n .. '=' .. n end return s end");
    live_play(live, 1);
    char *before = live_ask(live, "order()");
    live_edit(live, "--", "-- a comment\n\n");
    assert_gives(live, "order()", before);
    free(before);
}

TEST(what_an_edit_removed_comes_back_with_its_line) {
    Live *live = *state;
    live_write(live, "m.lua", "local M = {score = 0} function M.add() M.score += 20 end\nreturn M");
    live_begin(live, "m = require 'm' local n = 0 t = {k = 0}\n"
                     "function update() if frame() == 1 then m.add() n, t.k = 7, 8 end end");
    live_play(live, 1);
    live_edit_file(live, "m.lua", "return M", "-- return");
    live_edit(live, "local n = 0 t = {k = 0}", "t = {}");
    live_edit(live, "n, t.k = 7, 8", "--[[]]");
    live_play(live, 3 * TRIAL_FRAMES);
    assert_gives(live, "m, t.k", "true nil");
    live_change(live, "m.lua", "-- return", "return M");
    live_change(live, "main.lua", "t = {}", "local n = 0 t = {k = 0}");
    live_edit(live, "--[[]]", "n, t.k = 7, 8");
    assert_gives(live, "m.score, n, t.k", "20 7 8");
}

TEST(an_item_that_an_edit_removed_comes_back_too) {
    Live *live = *state;
    live_begin(live, "L = {{name = 'a', hp = 3}, {name = 'b'}} function update() L[1].hp = frame() "
                     "== 1 and 1 or L[1].hp end");
    live_play(live, 1);
    live_edit(live, "{name = 'a', hp = 3}, ", "--[[]]");
    live_play(live, 3 * TRIAL_FRAMES);
    assert_string_equal(live_notices(live), "");
    live_edit(live, "--[[]]", "{name = 'a', hp = 3}, ");
    assert_gives(live, "#L, L[1].hp", "2 1");
}

TEST(a_late_module_merges_by_identity_too) {
    Live *live = *state;
    live_write(live, "late.lua", "return {{name = 'a'}, {name = 'b'}}");
    live_begin(live, "function update() if frame() == 2 then L = require 'late' held = "
                     "table.remove(L, 1) end end");
    live_play(live, 3);
    live_edit_file(live, "late.lua", "{name = 'b'}", "{name = 'x'}, {name = 'b', hp = 2}");
    assert_gives(live, "#L, L[1].name, L[2].hp, held.name", "2 x 2 a");
}

/* An index of objects by cell, as physics libraries keep. */
#define CELLS                                                                                     \
    "local W = {cells = {}, at = {}}\n"                                                           \
    "local function put(o, y) local old = W.at[o]\n"                                              \
    " if old then local c = W.cells[old.y // 10 + .5] c.items[o], c.count = nil, c.count - 1 "    \
    "end\n"                                                                                       \
    " local key = y // 10 + .5 local c = W.cells[key] or {items = {}, count = 0} W.cells[key] = " \
    "c\n"                                                                                         \
    " c.items[o], c.count = true, c.count + 1\n"                                                  \
    " if old then old.y = y else W.at[o] = {y = y} end end\n"                                     \
    "hero, floor = {name = 'hero'}, {name = 'floor'} world = W\n"                                 \
    "put(hero, 0) put(floor, 50) --\n"

TEST(an_index_takes_an_edit_whole) {
    Live *live = *state;
    live_begin(live, CELLS "function update() put(hero, 20) end");
    live_play(live, 2);
    live_edit(live, "50) --", "90) wall = {} put(wall, 5)");
    assert_gives(live, "world.at[floor].y, world.cells[9.5].items[floor], world.cells[5.5]",
                 "90 true nil");
    assert_gives(live, "world.cells[.5].count, world.cells[.5].items[wall], world.at[hero].y",
                 "1 true 20");
}

TEST(an_index_refuses_an_edit_that_it_cannot_take_whole) {
    static const char *const EDITS[][3] = {
        {"50", "floor, 50", "floor, 90"}, /* the hero's cell would go */
        {"90", "floor, 50", "floor, 90"}, /* both made that cell */
        {"30", "hero, 0", "hero, 1"}};    /* it is filed elsewhere */
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        Live *live = *state;
        char *main = memory_format("%sfunction update() put(hero, %s) end", CELLS, EDITS[i][0]);
        if (live->game) live_end(live);
        live_begin(live, main);
        live_play(live, 2);
        live_change(live, "main.lua", EDITS[i][1], EDITS[i][2]);
        assert_false(live_offer(live, EDIT_SAVED));
        assert_has(buffer_text(&live->said),
                   "main.lua:8: this edit and the game have both changed");
        assert_has(buffer_text(&live->said), "Shift+F5");
        assert_gives(live, "world.at[floor].y", "50");
        workbench_rerun(live->bench);
        live_catch_up(live);
        assert_gives(live, "world.at[floor].y, frame()", i < 2 ? "90 2" : "50 2");
        assert_false(live->bench->rejected);
        free(main);
    }
}

TEST(an_item_is_not_deleted_from_half_of_an_index) {
    Live *live = *state;
    live_begin(live, "queue = {{name = 'a'}, {name = 'b'}} filed = {}\n"
                     "function update() for i, e in ipairs(queue) do filed[e] = i end end");
    live_play(live, 2);
    live_change(live, "main.lua", ", {name = 'b'}", "");
    assert_false(live_offer(live, EDIT_SAVED));
    assert_int_equal(live->bench->why, REJECTED_CLASH);
}

TEST(nothing_is_filed_in_a_cell_that_the_game_has_dropped) {
    Live *live = *state;
    live_begin(live, CELLS "function update() put(hero, 20) world.cells[.5] = nil end");
    live_play(live, 2);
    live_change(live, "main.lua", "50) --", "50) wall = {} put(wall, 5)");
    assert_false(live_offer(live, EDIT_SAVED));
    assert_int_equal(live->bench->why, REJECTED_CLASH);
}

TEST(a_list_whose_items_know_their_numbers_is_not_shifted) {
    Live *live = *state;
    live_begin(
        live,
        "L = {} local function add(n) L[#L + 1] = {id = #L + 1, name = n} end add 'a' add 'b'\n"
        "function update() if frame() == 1 then add 's' end end");
    live_play(live, 2);
    live_change(live, "main.lua", "add 'b'", "add 'b' add 'c'");
    assert_false(live_offer(live, EDIT_SAVED));
    assert_int_equal(live->bench->why, REJECTED_CLASH);
}

static void reloads_within_the_limits(Live *live, const char *data) {
    char *main = memory_format("speed = 1 %s function update() kept[1].x = frame() end", data);
    if (live->game) live_end(live);
    live_begin(live, main);
    live_play(live, 30);
    size_t before = console_memory(live->game->console);
    live_edit(live, "speed = 1", "speed = 2");
    assert_gives(live, "speed, kept[1].x", "2 30");
    assert_in_range(console_memory(live->game->console), 0, 2 * before);
    free(main);
}

TEST(the_reloaders_memory_is_not_the_carts) {
    reloads_within_the_limits(*state,
                              "kept = {} for i = 1, 330000 do kept[i] = {x = i, y = i, z = i} end");
    reloads_within_the_limits(*state, "for i = 1, 3000000 do kept = {} end kept[1] = {}");
    Buffer source = {0};
    buffer_format(&source, "kept = {");
    for (int i = 0; source.size < 1600 * KIB; i++)
        buffer_format(&source, "{x = %d, f = function() return %d end},\n", i, i);
    buffer_format(&source, "}");
    reloads_within_the_limits(*state, buffer_text(&source));
    buffer_free(&source);
}

/* A table of counters, each named by the word and a number. */
static void write_counters(Live *live, const char *word) {
    Buffer main = {0};
    buffer_format(&main, "function update() for name in pairs(P) do P[name] += 1 end end\nP = {\n");
    for (int i = 1; i <= 200; i++) buffer_format(&main, "%s%d = %d,\n", word, i, 1000 * i);
    buffer_format(&main, "}");
    live_write(live, "main.lua", buffer_text(&main));
    buffer_free(&main);
}

TEST(one_save_can_rename_hundreds_of_names) {
    Live *live = *state;
    write_counters(live, "old");
    live_begin(live, NULL);
    live_play(live, 7);
    write_counters(live, "new");
    assert_true(live_offer(live, EDIT_SAVED));
    assert_gives(live, "P.new1, P.new33, P.new200, P.old200", "1007 33007 200007 nil");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIVE(a_painted_coin_appears_and_a_collected_one_stays_gone),
        LIVE(a_list_from_a_set_of_tables_keeps_its_order),
        LIVE(what_an_edit_removed_comes_back_with_its_line),
        LIVE(an_item_that_an_edit_removed_comes_back_too),
        LIVE(one_save_can_rename_hundreds_of_names),
        LIVE(a_late_module_merges_by_identity_too),
        LIVE(an_index_takes_an_edit_whole),
        LIVE(an_index_refuses_an_edit_that_it_cannot_take_whole),
        LIVE(an_item_is_not_deleted_from_half_of_an_index),
        LIVE(nothing_is_filed_in_a_cell_that_the_game_has_dropped),
        LIVE(a_list_whose_items_know_their_numbers_is_not_shifted),
        LIVE(the_reloaders_memory_is_not_the_carts),
    };
    struct CMUnitTest cases[COUNT_OF(CASES)];
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        cases[i] =
            (struct CMUnitTest){CASES[i].name, merges_a_case, .initial_state = (void *)&CASES[i]};
    return cmocka_run_group_tests(cases, NULL, NULL) + cmocka_run_group_tests(tests, NULL, NULL);
}
