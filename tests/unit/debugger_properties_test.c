/* What holds of the debugger whatever is done with it, tried on seeded random moves. */
#include "debugger_rig.h"

#include "base/hash.h"
#include "storage/cart_source.h"

static void load_bundled(const char *name) {
    CartSource source;
    Cart *cart = cart_load(name, &source, &error);
    if (!cart) fail_msg("%s", error.message);
    live.files = cart_files_copy(&cart->files);
    cart_release(cart);
}

static uint64_t hash_picture(uint64_t hash) {
    return hash_number(hash, picture_hash(live.game));
}

static uint64_t hash_stop(void) {
    const Place *place = &debugger->place;
    uint64_t hash =
        hash_number(hash_number(HASH_START, (uint64_t)place->at.frame), (uint64_t)place->at.step);
    for (int i = 0; i < place->call_count; i++)
        hash = hash_number(hash, (uint64_t)place->calls[i].line);
    for (Scope scope = SCOPE_LOCALS; scope <= SCOPE_UPVALUES; scope++) {
        list(scope, 0, NULL);
        hash = hash_bytes(hash, answer.data, answer.size);
    }
    list(SCOPE_VALUE, 0, "math.random()");
    return hash_picture(hash_bytes(hash, answer.data, answer.size));
}

static const char TANGLE[] =
    "local crowd, log = {}, setmetatable({}, {__index = function(_, key)\n  return key end})\n"
    "local function roam(me, ...)\n  while math.random() < 0.8 do\n    me.x = me.x + "
    "math.random()\n"
    "    pcall(function()\n      if math.random() < 0.3 then error('slip') end\n      "
    "coroutine.yield()\n"
    "    end)\n  end\n  crowd[me] = nil\nend\n"
    "function update()\n  if math.random() < 0.4 then crowd[{x = log[1]}] = coroutine.wrap(roam) "
    "end\n"
    "  local order = {}\n  for who, go in pairs(crowd) do\n    go(who)\n    order[#order + 1] = "
    "who.x\n  end\n"
    "  table.sort(order, function(a, b)\n    return a < b\n  end)\n  last = order[1]\nend\n"
    "function draw()\n  setPixel(frame(), (last or 0) * 9, 7)\nend\n"
    "function drawFor()\n  circFill(math.random() * 99, 9, 3, 5)\nend\n";

static void steps_forwards_and_back_meet_the_same_states(void **state) {
    enum { MOST = 90 };
    Random random = random_seeded(21);
    for (int round = 0; round < 2; round++) {
        if (round) load_bundled("carts/8bomb");
        begin(round ? NULL : TANGLE);
        play_to(100);
        for (int trial = 0; trial < (round ? 3 : 8); trial++) {
            debugger_go_to(debugger, trial ? (int)random_between(&random, 0, 100) : 100);
            settle();
            for (int64_t back = random_between(&random, 0, 9); back > 0; back--)
                move(MOTION_INTO, BACK);
            uint64_t met[MOST];
            int count = (int)random_between(&random, 1, MOST);
            for (int i = 0; i < count; i++) {
                met[i] = hash_stop();
                move(MOTION_INTO, ON);
            }
            while (count-- > 0) {
                move(MOTION_INTO, BACK);
                assert_int_equal(hash_stop(), met[count]);
            }
        }
        end(state);
    }
}

static void meddle(Random *random) {
    debugger_pause(debugger);
    settle();
    for (int i = 0; i < 6; i++) {
        move((Motion)random_between(random, MOTION_INTO, MOTION_OUT), random_between(random, 0, 2));
        list(SCOPE_VALUE, 0, "{math.random(), update(), tostring({}), clear(3)}");
    }
    debugger_move(debugger, MOTION_RUN, ON);
    while (debugger_is_busy(debugger)) debugger_tick(debugger);
}

static uint64_t hash_run(bool meddles) {
    enum { FRAMES = 240 };
    Random random = random_seeded(5);
    for (int line = 1; meddles && line < 30; line++) mark(line, "math.random() > 2", NULL);
    while (live.game->frame < FRAMES) {
        if (meddles && live.game->frame % 40 == 39) meddle(&random);
        tick();
        assert_int_equal(live.game->state, GAME_RUNNING);
    }
    uint64_t hash = hash_picture(HASH_START);
    for (int frame = 1; frame <= FRAMES; frame += 7) {
        workbench_seek(live.bench, frame);
        hash = hash_picture(hash);
    }
    return hash;
}

static void a_debugged_run_gives_the_same_frames(void **state) {
    for (int round = 0; round < 2; round++) {
        uint64_t hashes[2];
        for (int meddles = 0; meddles < 2; meddles++) {
            if (round) load_bundled("carts/8bomb");
            begin(round ? NULL : TANGLE);
            hashes[meddles] = hash_run(meddles);
            end(state);
        }
        assert_int_equal(hashes[0], hashes[1]);
    }
}

/* Edits, the time bar and the prompt, in the midst of the debugger's moves. */
static void do_anything(Random *random) {
    static const char *const TAILS[] = {"", "-- a\n", "function draw() error('no') end\n",
                                        "function drawFor() nope() end\n", "x = =\n"};
    static const char *const NAMES[] = {"last", "me.x", "crowd", "order[1]", "who", "log.x"};
    Workbench *bench = live.bench;
    int some = (int)random_between(random, 0, 9999), frame = some % (workbench_end(bench) + 2);
    const char *name = NAMES[some % (int)COUNT_OF(NAMES)];
    char *edited = memory_format("%s%s%s", some % 3 ? "" : "\n", TANGLE, TAILS[some % 5]);
    switch (random_between(random, 0, 24)) {
    case 0: debugger_pause(debugger); break;
    case 1: debugger_go_to(debugger, frame); break;
    case 2: debugger_who_set(debugger, some % 2, name, &error); break;
    case 3: debugger_who_drew(debugger, some % 99, 9, &error); break;
    case 4: debugger_plot(debugger, 0, name, &error); break;
    case 5: mark(1 + some % 30, some % 2 ? name : NULL, some % 7 ? NULL : "{crowd}"); break;
    case 6: mark(1, NULL, NULL), unmark(); break;
    case 7: workbench_seek(bench, frame); break;
    case 8: workbench_pause(bench, some % 2); break;
    case 9: workbench_step(bench, &live.input); break;
    case 10: workbench_loop(bench, some % 2); break;
    case 11: workbench_evaluate(bench, "last = 3", &answer); break;
    case 12: some % 2 ? workbench_save_state(bench) : (void)workbench_load_state(bench); break;
    case 13:
        (some % 4 ? some % 2 ? workbench_rerun : workbench_go_back : workbench_restart)(bench);
        break;
    case 14:
    case 15:
        live_write(&live, "main.lua", edited);
        live_offer(&live, some % 2 ? EDIT_SAVED : EDIT_DRAFT);
        break;
    default: debugger_move(debugger, (Motion)(some % 4), some % 3 == 0);
    }
    free(edited);
    for (int64_t ticks = random_between(random, 0, 2) * (some % 9); ticks > 0; ticks--) tick();
}

static void a_stop_is_real_whatever_else_is_done(void **state) {
    int seen = 0;
    for (int seed = rounds_from("CAIRN_SEEDS", 3); seed > 0; seed--) {
        Random random = random_seeded((uint64_t)seed);
        begin(TANGLE);
        for (int deed = 0; deed < 200; deed++) {
            do_anything(&random);
            workbench_poll(live.bench);
            debugger_tick(debugger);
            if (debugger->state != DEBUGGER_STOPPED || debugger->place.call_count == 0 ||
                live.bench->rerun.kind)
                continue;
            list(SCOPE_VALUE, 0, "frame()");
            if (strtol(buffer_text(&answer), NULL, 10) != debugger->place.at.frame ||
                answer.data[0] == 'e')
                fail_msg("seed %d, deed %d: %s", seed, deed, buffer_text(&answer));
            seen++;
        }
        end(state);
    }
    assert_true(seen > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEBUGGED(steps_forwards_and_back_meet_the_same_states),
        DEBUGGED(a_debugged_run_gives_the_same_frames),
        DEBUGGED(a_stop_is_real_whatever_else_is_done),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
