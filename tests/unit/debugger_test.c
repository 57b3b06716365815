/* The debugger's engine: steps both ways, breakpoints, questions, errors and edits. */
#include "debugger_rig.h"

#include "storage/atomic.h"
#include "workbench/debugger/lines.h"

static const char *who_set(const char *expression) {
    if (!debugger_who_set(debugger, 0, expression, &error)) return error.message;
    settle();
    return debugger->note.message;
}

static const char CALLS[] = "local total = 0\n"           /* 1 */
                            "local function double(n)\n"  /* 2 */
                            "  local twice = n * 2\n"     /* 3 */
                            "  return twice\n"            /* 4 */
                            "end\n"                       /* 5 */
                            "function update()\n"         /* 6 */
                            "  local step = frame()\n"    /* 7 */
                            "  total = double(step)\n"    /* 8 */
                            "  score = total\n"           /* 9 */
                            "end\n"                       /* 10 */
                            "function draw()\n"           /* 11 */
                            "  clear(1)\n"                /* 12 */
                            "  rectFill(0, 0, 9, 9, 2)\n" /* 13 */
                            "  setPixel(1, 1, 2)\n"       /* 14 */
                            "  seen = getPixel(3, 3)\n"   /* 15 */
                            "end\n";                      /* 16 */

static void steps_go_both_ways_across_frames(void **state) {
    (void)state;
    begin(CALLS);
    mark(8, "step == 5", NULL);
    settle();
    assert_at(5, 8);
    assert_int_equal(debugger->reason, STOP_BREAKPOINT);
    assert_moves(MOTION_INTO, ON, 5, 3);
    assert_string_equal(debugger->place.calls[0].name, "double");
    assert_string_equal(debugger->place.calls[1].name, "update");
    assert_moves(MOTION_OUT, BACK, 5, 8);
    assert_moves(MOTION_OVER, ON, 5, 9);
    assert_moves(MOTION_INTO, BACK, 5, 4);
    assert_moves(MOTION_OUT, ON, 5, 9);
    assert_moves(MOTION_OVER, BACK, 5, 8);
    assert_moves(MOTION_OUT, BACK, 4, 16);
    assert_moves(MOTION_OVER, ON, 5, 7);
    unmark();
    assert_moves(MOTION_OUT, ON, 5, 12);
    assert_moves(MOTION_OUT, BACK, 5, 10);
    assert_moves(MOTION_OVER, ON, 5, 12);
    assert_moves(MOTION_OUT, ON, 6, 7);
    mark(4, "n % 2 == 0", NULL);
    assert_moves(MOTION_RUN, BACK, 4, 4);
    assert_moves(MOTION_RUN, BACK, 2, 4);
    assert_moves(MOTION_RUN, BACK, 0, 1);
    assert_int_equal(debugger->reason, STOP_START);
    for (int frame = 2; frame <= 8; frame += 2) assert_moves(MOTION_RUN, ON, frame, 4);
}

static const char WAITS[] = "local function wait(n)\n"                            /* 1 */
                            "  for _ = 1, n do coroutine.yield() end\n"           /* 2 */
                            "end\n"                                               /* 3 */
                            "local scene = coroutine.create(function()\n"         /* 4 */
                            "  local mood = 'calm'\n"                             /* 5 */
                            "  wait(20)\n"                                        /* 6 */
                            "  mood = 'cross'\n"                                  /* 7 */
                            "  wait(3)\n"                                         /* 8 */
                            "end)\n"                                              /* 9 */
                            "function update()\n"                                 /* 10 */
                            "  if frame() > 2 then coroutine.resume(scene) end\n" /* 11 */
                            "  ticks = frame()\n"                                 /* 12 */
                            "end\n";

static void steps_follow_a_coroutine(void **state) {
    (void)state;
    begin(WAITS);
    mark(6, NULL, NULL);
    settle();
    unmark();
    assert_at(3, 6);
    assert_true(debugger->place.calls[0].resumed);
    assert_int_equal(debugger->place.calls[1].line, 11);
    assert_moves(MOTION_OVER, ON, 23, 7);
    assert_moves(MOTION_OVER, BACK, 3, 6);
    assert_moves(MOTION_OVER, BACK, 3, 5);
    assert_moves(MOTION_OVER, BACK, 3, 11);
    assert_moves(MOTION_INTO, ON, 3, 5);
    assert_moves(MOTION_OUT, ON, 3, 12);
    mark(8, NULL, NULL);
    assert_moves(MOTION_RUN, ON, 23, 8);
    assert_moves(MOTION_OVER, ON, 26, 9);
    assert_string_equal(who_set("mood"), "This line changes mood from \"calm\" to \"cross\"");
    assert_at(23, 7);
    assert_string_equal(who_set("mood"), "This line makes mood, as \"calm\"");
    assert_at(3, 5);
    unmark();
    for (int i = 0; i < 4; i++) move(MOTION_OVER, ON);
    assert_moves(MOTION_OVER, ON, 26, 12);
}

static void questions_see_every_scope_and_change_nothing(void **state) {
    (void)state;
    begin(CALLS);
    mark(4, "n == 3", NULL);
    settle();
    assert_string_equal(list(SCOPE_LOCALS, 0, NULL), "n=3 twice=6");
    assert_string_equal(list(SCOPE_LOCALS, 1, NULL), "step=3");
    assert_string_equal(list(SCOPE_UPVALUES, 1, NULL), "total=4 double=function (main.lua:2)");
    assert_has(list(SCOPE_FILE, 0, NULL), "total=4");
    assert_has(list(SCOPE_GLOBALS, 0, NULL), "score=4 seen=2 update=");
    assert_string_equal(list(SCOPE_VALUE, 1, "double(step) + total"), "10");
    assert_string_equal(list(SCOPE_FIELDS, 0, "setmetatable({7, b = 0/0, ['a b'] = {}}, {})"),
                        "[1]=7 [\"a b\"]={} b=nan (metatable)={}");
    assert_value("(function() update() print('x') return math.random() > 2 end)()", "false");
    assert_value("score", "4");
    assert_value("score = 1", "error: only an expression will do: the debugger changes nothing");
    assert_value("nope.x", "error: attempt to index a nil value (global 'nope')");
    assert_has(list(SCOPE_VALUE, 0, "(function() while true do end end)()"), "time limit");
    assert_has(list(SCOPE_VALUE, 0, "('x'):rep(1 << 30)"), "memory");
    assert_value("twice", "6");
    assert_string_equal(buffer_text(&printed), "");
}

static void messages_and_prints_come_once_and_in_order(void **state) {
    (void)state;
    begin("function update()\n  print('a' .. frame())\n  local t = {frame()}\n  print('b')\n"
          "  print('c')\nend");
    mark(4, "frame() > 1", "t is {t}, {#{1, 2}} {'s'} {t.a.b}");
    mark(5, "frame() == 2", NULL);
    settle();
    const char *so_far =
        "a1\nb\nc\na2\nt is {2}, 2 s <attempt to index a nil value (field 'a')>\nb\n";
    assert_string_equal(buffer_text(&printed), so_far);
    unmark();
    move(MOTION_OVER, BACK);
    move(MOTION_OVER, BACK);
    debugger_move(debugger, MOTION_RUN, ON);
    play_to(3);
    assert_string_equal(buffer_text(&printed) + strlen(so_far), "c\na3\nb\nc\n");
    assert_null(mark(2, "1 +", NULL));
    mark(2, "nope.x", NULL);
    settle();
    assert_has(debugger->note.message, "The condition failed: attempt to index");
}

static void pixels_lead_to_their_lines(void **state) {
    (void)state;
    begin(CALLS);
    mark(13, "frame() == 3", NULL);
    settle();
    unmark();
    assert_int_equal(*image_at(game_picture(live.game)->image, 3, 3), 1);
    move(MOTION_OVER, ON);
    assert_int_equal(*image_at(game_picture(live.game)->image, 3, 3), 2);
    static const int PIXELS[][3] = {{1, 1, 14}, {3, 3, 13}, {50, 50, 12}};
    for (size_t i = 0; i < COUNT_OF(PIXELS); i++) {
        debugger_go_to(debugger, 2);
        settle();
        assert_true(debugger_who_drew(debugger, PIXELS[i][0], PIXELS[i][1], &error));
        settle();
        assert_at(2, PIXELS[i][2]);
    }
    assert_false(debugger_who_drew(debugger, 128, 0, &error));
}

static const char SETS[] = "local ship = {x = 0, hp = 3}\n"                         /* 1 */
                           "local lives, list = 5, {}\n"                            /* 2 */
                           "local function worse(n) return\n"                       /* 3 */
                           "  n - 1 end\n"                                          /* 4 */
                           "local function hurt(who) who.hp = worse(who.hp) end\n"  /* 5 */
                           "function update()\n"                                    /* 6 */
                           "  if frame() == 40 then hurt(ship) end\n"               /* 7 */
                           "  if frame() == 50 then table.insert(list, {\n"         /* 8 */
                           "    age = 1}) end\n"                                    /* 9 */
                           "  if frame() == 60 then flag = true end\n"              /* 10 */
                           "  flag = false\n"                                       /* 11 */
                           "  if frame() >= 70 then ship.x = -(ship.x + 0/0) end\n" /* 12 */
                           "  if frame() == 80 then local kept = 8\n"               /* 13 */
                           "    kept = 9\n"                                         /* 14 */
                           "    getter = function() return kept end end\n"          /* 15 */
                           "  if getter then lives = getter() * 0 + lives end\n"    /* 16 */
                           "end\n";

static void who_set_finds_the_last_change(void **state) {
    (void)state;
    static const struct {
        const char *expression;
        int frame, line;
        const char *note;
    } CASES[] = {
        {"ship.hp", 40, 5, "from 3 to 2"},
        {"ship [ 'h' .. 'p' ]", 40, 5, "from 3 to 2"},
        {"list[1]", 50, 8, "from nil to {age=1}"},
        {"list[#list].age", 50, 9, "from nil to 1"},
        {"list[1].none", 50, 8, "makes the table"},
        {"flag", 60, 11, "from true to false"},
        {"ship.x", 70, 12, "from 0 to nan"},
        {"lives", 0, 2, "makes lives, as 5"},
        {"never", 1500, 17, "Nothing in the recorded run changes never"},
    };
    begin(SETS);
    play_to(1500);
    for (int edited = 0; edited < 2; edited++) {
        for (size_t i = 0; i < COUNT_OF(CASES); i++) {
            debugger_go_to(debugger, 1500);
            settle();
            const char *note = who_set(CASES[i].expression);
            assert_has(note, CASES[i].note);
            assert_at(CASES[i].frame, CASES[i].line);
        }
        debugger_go_to(debugger, 1400);
        live_edit(&live, edited ? "+ 1 - 1" : "+ lives", edited ? "" : "+ lives + 1 - 1");
        tick();
    }
    assert_string_equal(who_set("1 + ship.x"), "only a variable or a table's field can be set");
    assert_string_equal(who_set("lives.x"), "it is a field of a number value");

    mark(15, NULL, NULL);
    assert_moves(MOTION_RUN, BACK, 1399 + 1, 15);
    assert_string_equal(who_set("kept"), "This line changes kept from 8 to 9");
    assert_at(80, 14);
}

static void who_set_tells_of_the_prompt(void **state) {
    (void)state;
    begin("gold = 1\nlocal function f(n)\n  return n\nend\nfunction update()\n  f(1)\n  f(1)\nend");
    play_to(10);
    assert_true(workbench_evaluate(live.bench, "gold = 2", &answer));
    play_to(20);
    assert_has(who_set("gold"), "An edit or the prompt changed gold");
    assert_at(11, 6);
    move(MOTION_OVER, ON);
    move(MOTION_INTO, ON);
    assert_string_equal(who_set("n"), "This line makes n, as 1");
    assert_at(11, 7);
}

static const char *plotted(const char *expression, int frame) {
    if (expression) assert_true(debugger_plot(debugger, 0, expression, &error));
    while (debugger_tick(debugger)) continue;
    buffer_truncate(&answer, 0);
    plot_describe(&debugger->plot, plot_sample(&debugger->plot, frame), &answer);
    return buffer_text(&answer);
}

static void plots_cover_the_whole_run(void **state) {
    (void)state;
    begin(SETS);
    play_to(100);
    mark(5, NULL, NULL);
    assert_moves(MOTION_RUN, BACK, 40, 5);
    assert_string_equal(plotted("who.hp * lives", 39), "15");
    assert_string_equal(plotted(NULL, 100), "10");
    assert_string_equal(plotted("ship.x", 69), "0");
    assert_int_equal(plot_range(&debugger->plot, 1, 100).first_odd, 70);
    assert_string_equal(plotted("list[1].age > 0", 49), "no value");
    assert_string_equal(plotted(NULL, 50), "true");
    move(MOTION_INTO, ON);
    assert_string_equal(plotted("n", 40), "3");
    assert_string_equal(plotted(NULL, 41), "no value");
    assert_false(debugger_plot(debugger, 0, "1 +", &error));
}

static void an_error_opens_at_its_line_and_a_fix_goes_on(void **state) {
    (void)state;
    begin("box = {}\nlocal co = coroutine.wrap(function()\n  local t = box.item\n  t.x = 1\nend)\n"
          "function update()\n  if pressed('a') then co() end\nend");
    play_to(9);
    live.input.players[0].held.buttons = 1 << BUTTON_A;
    settle();
    live.input = (FrameInput){0};
    assert_at(10, 4);
    assert_int_equal(debugger->reason, STOP_ERROR);
    assert_int_equal(debugger->place.calls[1].line, 7);
    assert_value("t", "nil");
    assert_moves(MOTION_OVER, BACK, 10, 4);
    assert_moves(MOTION_OVER, BACK, 10, 3);
    debugger_go_to(debugger, 3);
    assert_moves(MOTION_RUN, ON, 10, 4);
    assert_int_equal(live.game->state, GAME_FAILED);
    assert_moves(MOTION_INTO, BACK, 10, 4);
    live_edit(&live, "box.item", "box");
    tick();
    play_to(12);
    assert_gives(&live, "box.x", "1");
}

static void other_errors_open_too(void **state) {
    begin("local n = 1\nfunction init()\n  n = nil\n  n = n + 1\nend");
    settle();
    assert_at(0, 4);
    assert_string_equal(who_set("n"), "This line changes n from 1 to nil");
    assert_moves(MOTION_RUN, ON, 0, 4);
    assert_int_equal(debugger->reason, STOP_ERROR);
    end(state);

    begin("function drawFor()\n  if frame() == 3 then error('no') end\nend");
    settle();
    assert_at(3, 2);
    assert_moves(MOTION_OUT, BACK, 2, 3);
    assert_moves(MOTION_RUN, ON, 3, 2);
    end(state);

    begin("function update()\n  local n = 0\n  while frame() == 2 do n = n + 1 end\nend");
    settle();
    assert_at(2, 3);
    assert_value("n > 1000", "true");
    end(state);

    begin("local function down(n)\n  return 1 + down(n + 1)\nend\nfunction update() down(1) end");
    settle();
    assert_int_equal(debugger->place.call_count, MAX_PLACE_CALLS);
    assert_value("n > 1000", "true");
    end(state);

    begin("x = = 1");
    settle();
    assert_int_equal(debugger->place.call_count, 0);
    assert_value("1", "error: the cart has not started");
    move(MOTION_INTO, BACK);
    assert_int_equal(debugger->reason, STOP_ERROR);
}

static void an_edit_keeps_the_place_and_the_breakpoints(void **state) {
    (void)state;
    begin(CALLS);
    play_to(30);
    mark(9, "step % 10 == 0", NULL);
    assert_moves(MOTION_RUN, BACK, 30, 9);
    assert_moves(MOTION_RUN, BACK, 20, 9);
    live_edit(&live, "  local twice = n * 2\n", "  -- thrice\n\n  local twice = n * 3\n");
    tick();
    assert_at(20, 11);
    assert_value("total", "60");
    assert_moves(MOTION_RUN, BACK, 10, 9); /* under the code of that time */
    assert_value("total", "20");
    for (int frame = 20; frame <= 40; frame += 10) assert_moves(MOTION_RUN, ON, frame, 11);
}

static void lines_are_followed_through_edits(void **state) {
    (void)state;
    static const struct {
        const char *before, *after;
        int line, expected;
    } CASES[] = {
        {"a\nb\nc", "x\na\nb\nc", 2, 3},
        {"a\nb\nc", "a\nB\nc", 2, 2},
        {"a\nb\nc", "b\nc", 3, 2},
        {"a\nb\nc", "x\r\na\r\n  b\r\ny\r\n", 2, 3},
        {"a\nend\nb\nend", "z\na\nend\ny\nb\nend\nq", 4, 6},
    };
    bool gone;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(line_after_edit(bytes_of(CASES[i].before), bytes_of(CASES[i].after),
                                         CASES[i].line, &gone),
                         CASES[i].expected);
    }
    assert_int_equal(line_with_code(bytes_of(CALLS), 6), 7);
    assert_int_equal(line_with_code(bytes_of("-- a\n\nx = 1\n-- b"), 1), 3);
    assert_int_equal(line_with_code(bytes_of("x = 1\n-- b"), 2), 0);
}

static void a_report_opens_at_its_end_and_spares_the_save(void **state) {
    (void)state;
    begin("function update()\n  if pressed('a') then saveData({n = frame()}) end\nend");
    live.game->hooks.store = live_store;
    Replay report = {0};
    assert_true(file_read("tests/fixtures/report-v2.replay", MAX_REPLAY_BYTES, &answer, &error));
    assert_true(replay_parse(&report, "a", buffer_bytes(&answer), &error));
    play_to(3);
    debugger_open_report(debugger, &report);
    replay_free(&report);
    settle();
    assert_at(700, 3);
    assert_value("loadData().n", "5");
    assert_int_equal(live.stores, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEBUGGED(steps_go_both_ways_across_frames),
        DEBUGGED(steps_follow_a_coroutine),
        DEBUGGED(questions_see_every_scope_and_change_nothing),
        DEBUGGED(messages_and_prints_come_once_and_in_order),
        DEBUGGED(pixels_lead_to_their_lines),
        DEBUGGED(who_set_finds_the_last_change),
        DEBUGGED(who_set_tells_of_the_prompt),
        DEBUGGED(plots_cover_the_whole_run),
        DEBUGGED(an_error_opens_at_its_line_and_a_fix_goes_on),
        DEBUGGED(other_errors_open_too),
        DEBUGGED(an_edit_keeps_the_place_and_the_breakpoints),
        DEBUGGED(lines_are_followed_through_edits),
        DEBUGGED(a_report_opens_at_its_end_and_spares_the_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
