#include "testing/testing.h"

#include "api/input.h"
#include "base/memory.h"
#include "base/text.h"
#include "os/os.h"
#include "script/built_in.h"
#include "script/modules.h"
#include "testing/natives.h"

#include <stdlib.h>
#include <string.h>

extern const EmbeddedFile HARNESS_FILES[];

/* In the registry. */
#define TESTS "tests"
#define RUNNING_TEST "running test" /* a function that resumes it */

typedef struct {
    const TestPlan *plan;
    Console *console;
    TestNatives natives;
    const CartFile *file;
    int test, test_count;
    char name[256];
    int wanted_picture;        /* the player (from 1) whose picture the test waits for, or 0 */
    char hash[HASH_TEXT_SIZE]; /* the answer */
    bool out_of_time;          /* that is why the test that is to be reported failed */
} Runner;

/* ---- The runner's calls into Lua ---- */

/* Pops a function, and makes it the running test. */
static void begin_test(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_BUILTINS);
    lua_getfield(L, -1, "coroutine");
    lua_getfield(L, -1, "wrap");
    lua_pushvalue(L, -4);
    lua_call(L, 1, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, RUNNING_TEST);
}

static int begin_file(lua_State *L) {
    Runner *runner = lua_touserdata(L, 1);
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_BUILTINS);
    built_in_push(L, HARNESS_FILES, "harness", -1);
    test_natives_push(L, &runner->natives);
    lua_pushglobaltable(L);
    lua_pushvalue(L, 1);
    lua_call(L, 3, 2);
    lua_setfield(L, LUA_REGISTRYINDEX, TESTS);
    lua_setfield(L, LUA_REGISTRYINDEX, MODULES_TEST_GLOBALS);
    modules_compile(L, runner->file);
    begin_test(L);
    return 0;
}

static int choose_test(lua_State *L) {
    Runner *runner = lua_touserdata(L, 1);
    lua_getfield(L, LUA_REGISTRYINDEX, TESTS);
    lua_rawgeti(L, -1, runner->test);
    lua_getfield(L, -1, "name");
    Note name = NOTE_IN(runner->name);
    note_format(&name, "%s", lua_tostring(L, -1));
    lua_getfield(L, -2, "body");
    begin_test(L);
    return 0;
}

static int resume_test(lua_State *L) {
    Runner *runner = lua_touserdata(L, 1);
    lua_getfield(L, LUA_REGISTRYINDEX, RUNNING_TEST);
    if (runner->wanted_picture) lua_pushstring(L, runner->hash);
    lua_call(L, runner->wanted_picture ? 1 : 0, 2);
    runner->wanted_picture = lua_rawequal(L, -2, 1) ? arg_player(L, lua_gettop(L)) + 1 : 0;
    lua_getfield(L, LUA_REGISTRYINDEX, TESTS);
    runner->test_count = (int)lua_rawlen(L, -1);
    return 0;
}

/* ---- The runner ---- */

static bool pass_on_output(const Runner *runner, bool result) {
    const Output *output = console_output(runner->console);
    runner->plan->said(runner->plan->user, output->warnings);
    runner->plan->said(runner->plan->user, output->printed);
    return result;
}

static bool call(Runner *runner, lua_CFunction function) {
    bool finished = console_call(runner->console, function, runner, runner->plan->limit_ms);
    return pass_on_output(runner, finished);
}

static int give_up(lua_State *L) {
    const Runner *runner = lua_touserdata(L, 1);
    script_abort(L, "the test ran past its time limit of %g s: is this an endless loop?",
                 runner->plan->limit_ms / 1000.0);
}

/* Each picture ends one call and starts another, so a call's own limit never covers the whole test.
 */
static bool finish_test(Runner *runner) {
    uint64_t deadline = os_cpu_time() + (uint64_t)runner->plan->limit_ms * NS_PER_MS;
    runner->wanted_picture = 0;
    while (call(runner, os_cpu_time() < deadline ? resume_test : give_up)) {
        if (!runner->wanted_picture) return true;
        const Shot *picture = console_picture(runner->console, runner->wanted_picture - 1);
        if (!picture) break;
        test_hash_picture(picture, &console_machine(runner->console)->gfx.palette, runner->hash);
    }
    runner->out_of_time = console_fault(runner->console)->at_limit && os_cpu_time() >= deadline;
    return false;
}

/* Comments at the top of a file may say "-- seed N", "-- online PLAYERS" and
 * "-- name PLAYER NAME". */
static Start read_start(const Runner *runner) {
    const CartFile *file = runner->file;
    Start start = {.seed = 1, .player_count = 1};
    TextLines lines = text_lines(cart_file_text(file));
    Bytes line, word, setting, value;
    while (text_next_line(&lines, &line) && text_next_word(&line, &word) && bytes_is(word, "--")) {
        int64_t number;
        text_next_word(&line, &setting);
        if (!text_next_word(&line, &value) || !text_to_integer(value, &number)) continue;
        if (bytes_is(setting, "seed")) start.seed = number;
        if (!bytes_is(setting, "online") && !bytes_is(setting, "name")) continue;
        if (number < 1 || number > MAX_PLAYERS) {
            char *warning = memory_format(
                "%s:%d: warning: players are from 1 to %d, so this line does nothing\n", file->name,
                lines.number, MAX_PLAYERS);
            runner->plan->said(runner->plan->user, bytes_of(warning));
            free(warning);
        } else if (bytes_is(setting, "online")) {
            start.online = true;
            start.player_count = (int)number;
        } else {
            start.cards[number - 1].name = name_from(line);
        }
    }
    return start;
}

static void report(Runner *runner, const char *name, bool passed) {
    const TestPlan *plan = runner->plan;
    Fault fault = *console_fault(runner->console);
    if (!passed && runner->out_of_time && plan->limit_option) {
        size_t size = strlen(fault.message);
        Note rest = note_in(fault.message + size, sizeof fault.message - size);
        note_format(&rest, " If not, %s raises it", plan->limit_option);
    }
    runner->out_of_time = false;
    plan->result(plan->user, runner->file->name, name, passed ? NULL : &fault);
}

static bool is_chosen(const Runner *runner, const char *name) {
    const char *only = runner->plan->only;
    if (runner->plan->test) return strcmp(name, runner->plan->test) == 0;
    return !only || strstr(runner->file->name, only) || strstr(name, only);
}

/* False if the run is to end. */
static bool announce(const Runner *runner, const char *name) {
    const TestPlan *plan = runner->plan;
    if (plan->unwanted && *plan->unwanted) return false;
    if (plan->begins) plan->begins(plan->user, runner->file->name, name);
    return true;
}

static void run_file(Runner *runner, const Cart *cart, const CartInfo *info) {
    Start start = read_start(runner);
    start.limits = info->limits;
    runner->natives.input = (FrameInput){0};
    bool loaded = pass_on_output(runner, console_boot(runner->console, cart, info, &start)) &&
                  call(runner, begin_file) && finish_test(runner);
    if (!loaded || runner->test_count == 0) {
        if (!loaded || is_chosen(runner, "")) report(runner, NULL, loaded);
        return;
    }
    Snapshot snapshot = {0};
    console_snapshot(runner->console, &snapshot);
    const FrameInput input = runner->natives.input;
    for (int test = 1, count = runner->test_count; test <= count; test++) {
        console_restore(runner->console, &snapshot);
        runner->natives.input = input;
        runner->test = test;
        bool begun = call(runner, choose_test);
        if (!is_chosen(runner, runner->name)) continue;
        if (!announce(runner, runner->name)) break;
        report(runner, runner->name, begun && finish_test(runner));
    }
    snapshot_free(&snapshot);
}

static bool is_test_file(const char *name) {
    return cart_role(name) == ROLE_TEST && text_ends_with(name, ".lua") &&
           strchr(name, '/') == strrchr(name, '/');
}

bool testing_run(const Cart *cart, const TestPlan *plan, Error *error) {
    CartInfo info;
    Fault fault;
    if (!cart_info_read(cart, &info, &fault)) return error_set(error, "%s", fault.message);
    plan->said(plan->user, bytes_of(info.warnings));
    info.limits = limits_max(info.limits, plan->limits);
    ConsoleOptions options = {.unwanted = plan->unwanted};
    Runner runner = {.plan = plan, .console = console_create(&options, error)};
    if (!runner.console) return false;
    test_natives_init(&runner.natives, cart);
    for (size_t i = 0; i < cart->files.count; i++) {
        runner.file = &cart->files.items[i];
        if (plan->file && strcmp(plan->file, runner.file->name) != 0) continue;
        if (is_test_file(runner.file->name) && announce(&runner, NULL))
            run_file(&runner, cart, &info);
    }
    /* With nothing to test, a cart that cannot boot must still not pass. */
    if (!console_machine(runner.console)->script.main) {
        runner.file = cart_file(cart, cart->main);
        Start start = {.seed = 1, .limits = info.limits};
        if (!console_boot(runner.console, cart, &info, &start) && announce(&runner, NULL))
            report(&runner, NULL, false);
    }
    test_natives_free(&runner.natives);
    console_destroy(runner.console);
    return true;
}
