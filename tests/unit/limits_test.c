/* Ways for a cart to spin, allocate or recurse without end, and to try to catch the limit. They run
 * under small limits, to be quick; tests/cli/limits_test.py has the real ones. */
#include "unit.h"

#include "base/memory.h"
#include "cart_rig.h"
#include "console/build.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The short one outlasts what a case does first, so that it stops the part that spins. */
enum { SHORT_MS = 20, LONG_MS = 60000 };

/* Every guard that Lua has is put around the code, and must not see the limit. */
#define GUARDED                                                                     \
    "local function spin() while true do end end\n"                                 \
    "local function with(fields) return setmetatable({}, fields) end\n"             \
    "local function body() %s end\n"                                                \
    "function update()\n"                                                           \
    "  local guard <close> = with { __close = function() print 'closed' end }\n"    \
    "  pcall(coroutine.wrap(function() xpcall(body, print) print 'went on' end))\n" \
    "end"

static bool run(Console *console, const char *code) {
    char *source = memory_format(GUARDED, code);
    Cart *cart = cart_of_source(source);
    CartInfo info = {.height = SCREEN_HEIGHT_DEFAULT};
    if (!console_boot(console, cart, &info, &(Start){0})) {
        fail_msg("%s", console_fault(console)->message);
    }
    cart_release(cart);
    free(source);
    return console_step(console, &(FrameInput){0}, STEP_UNHEARD);
}

static Console *small_console(int frame_limit_ms) {
    Error error;
    ConsoleOptions options = {.memory_limit = 4 * MIB, .frame_limit_ms = frame_limit_ms};
    return console_create(&options, &error);
}

static void assert_stopped(const char *const codes[], size_t count, int limit_ms, const char *why) {
    Console *console = small_console(limit_ms);
    for (size_t i = 0; i < count; i++) {
        bool finished = run(console, codes[i]);
        Bytes printed = console_output(console)->printed;
        const char *message = finished ? "no error" : console_fault(console)->message;
        if (printed.size > 0 || !strstr(message, why) || !strstr(message, "main.lua:")) {
            fail_msg("%s\ngave: %s\nand printed: %.*s", codes[i], message, BYTES_ARGS(printed));
        }
    }
    console_destroy(console);
}

TEST(nothing_spins_past_the_time_limit) {
    static const char *const CODES[] = {
        "while true do pcall(spin) end",
        "local function tail() return tail() end tail()",
        "xpcall(error, spin)",
        "while true do coroutine.resume(coroutine.create(spin)) end",
        ("local c = coroutine.create(function() local x <close> = with { __close = spin } "
         "coroutine.yield() end) coroutine.resume(c) coroutine.close(c)"),
        "table.sort({ 1, 2 }, spin)",
        "load(function() return ' ' end)",
        "print(with { __tostring = spin })",
        /* These never come back from C. */
        "(('a'):rep(40)):find(('a*'):rep(20) .. 'b')",
        "string.rep('', math.maxinteger)",
        "table.move({}, 1, math.maxinteger - 1, 1)",
        "table.insert(with { __len = function() return math.maxinteger - 1 end }, 1, nil)",
        "table.remove(with { __len = function() return math.maxinteger - 1 end }, 1)",
        "table.concat(with { __index = table.concat }, '', 1, math.maxinteger)",
        "(('a'):rep(1e6)):find(('a'):rep(5e5) .. 'b', 1, true)",
        "(('('):rep(5e5)):find('%b()')",
        "(('a'):rep(3e5)):gsub('()', ('%0'):rep(2e5))",
        ("local p = {} for i = 1, 2048 do p[i] = i % 4 == 1 and 999 or i % 4 == 3 and -999 or "
         "i % 128 end drawTo(newImage(999, 999)) while true do polyFill(p, 1) end"),
        ("drawTo(newImage(999, 999)) dither(0.5) "
         "text(('xxx\\n'):rep(3e5), 0, 0, 1, { scale = 64, lineHeight = 1, outline = 2 })"),
        /* A new coroutine must not bring a new countdown. */
        ("local function grow(n) for _ = 1, n > 0 and 9 or 0 do coroutine.wrap(grow)(n - 1) end "
         "end "
         "grow(99)"),
    };
    assert_stopped(CODES, COUNT_OF(CODES), SHORT_MS, "time limit");
}

TEST(nothing_allocates_past_the_memory_limit) {
    static const char *const CODES[] = {
        "local t = {} while true do t = { t } end",
        "local t = {} for i = 1, 1e9 do t[i] = i end",
        "local s = 'x' while true do s = s .. s end",
        "pcall(string.rep, 'x', 1e9)",
        "pcall(string.pack, 'c2000000000', '')",
        "pcall(string.gsub, ('x'):rep(1e4), '.', ('y'):rep(1e4))",
        "pcall(table.concat, with { __index = function() return 'xxxxxxxx' end }, '', 1, 1e9)",
        "pcall(table.sort, with { __len = function() return 1e9 end })",
        "pcall(table.unpack, {}, 1, 900000)",
        "pcall(utf8.codepoint, ('x'):rep(900000), 1, -1)",
        "load(function() return 'x = function() end ' end)",
        "local t = {} while true do t[#t + 1] = coroutine.create(print) end",
        "for i = 1, 1e9 do local _ = ('%p'):format(('x'):rep(1000) .. i) end",
        /* Collecting to make room would free the table that is growing. */
        ("local weak, t = with { __mode = 'v' }, {} for i = 1, 1 << 17 do t[-i] = i end "
         "local proxy = with(weak) weak.__newindex, t = t, nil "
         "pcall(string.rep, 'x', 4e5) proxy.more = 1"),
        "pcall(newImage, 4096, 4096)",
        "for i = 1, 1e9 do pcall(newMap, 64, 64, 'map' .. i) end",
        "local t = {} while true do t[#t + 1] = newParticles(65536) end",
        "local t = terrain.new() for y = 0, 1e15, 1e5 do pcall(t.dig, t, 0, y, 60000) end",
        "local g = grid.new(512, 512) g:fill(1) pcall(g.matches, g)",
        "pcall(textWrap, ('a\\n'):rep(1e6), 9)",
    };
    assert_stopped(CODES, COUNT_OF(CODES), LONG_MS, "memory limit");
}

/* As in Lua, these are ordinary errors. */
TEST(nothing_overflows_the_c_stack) {
    static const char *const CODES[] = {
        "local function f() assert(pcall(f)) end f()",
        "local t = with { __index = function(t, k) return t[k] + 1 end } return t.x",
        "local t = {} setmetatable(t, { __index = t }) return t.x",
        "local function f() return (('x'):gsub('.', f)) end f()",
        "local function f() table.sort({ 1, 2 }, f) end f()",
        "local function f() assert(load(f)) end f()",
        "local function f() return ('%s'):format(with { __tostring = f }) end f()",
        "assert(load(('('):rep(1e4)))",
        "assert(load('return ' .. ('{'):rep(1e4)))",
        "assert(load('return ' .. ('1 ^ '):rep(1e4) .. 1))",
        "(('a'):rep(1e5)):match(('a?'):rep(1e5))",
    };
    Console *console = small_console(LONG_MS);
    for (size_t i = 0; i < COUNT_OF(CODES); i++) {
        if (!run(console, CODES[i])) fail_msg("%s: %s", CODES[i], console_fault(console)->message);
        const char *printed = (const char *)console_output(console)->printed.data;
        bool refused = strstr(printed, "overflow") || strstr(printed, "too ");
        if (!refused) fail_msg("%s\nprinted: %s", CODES[i], printed);
    }
    console_destroy(console);
}

TEST(reporting_an_error_is_under_the_limits_too) {
    static const char *const CASES[][2] = {
        {"while true do end", "time limit"},
        {"return ('x'):rep(1e9)", "memory limit"},
        {"return tostring(self)", "error raised with the value {}"},
        {"coroutine.yield()", "error raised with the value {}"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Console *console = small_console(i == 0 ? SHORT_MS : LONG_MS);
        char *source = memory_format(
            "function update() error(setmetatable({}, { __tostring = function(self) %s end })) end",
            CASES[i][0]);
        Cart *cart = cart_of_source(source);
        CartInfo info = {.height = SCREEN_HEIGHT_DEFAULT};
        assert_true(console_boot(console, cart, &info, &(Start){0}));
        assert_false(console_step(console, &(FrameInput){0}, STEP_UNHEARD));
        const char *message = console_fault(console)->message;
        if (!strstr(message, CASES[i][1])) fail_msg("%s gave: %s", CASES[i][0], message);
        cart_release(cart);
        free(source);
        console_destroy(console);
    }
}

static int crash(lua_State *L) {
    (void)L;
    return raise(SIGSEGV);
}

TEST(no_handler_hides_a_crash_of_the_engine) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGSEGV, SIG_DFL); /* cmocka has a handler of its own */
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        Console *console = small_console(LONG_MS);
        _exit(run(console, "") && console_call(console, crash, NULL, LONG_MS));
    }
    int status;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);
}

TEST(a_title_is_fit_for_a_window) {
    Cart *cart = cart_of_sources("", "cart.lua", "return { title = 'é\\xff\\27\\n♥' }");
    CartInfo info;
    Fault fault;
    assert_true(cart_info_read(cart, &info, &fault));
    assert_string_equal(info.title, "é???♥");
    cart_release(cart);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_spins_past_the_time_limit),
        cmocka_unit_test(nothing_allocates_past_the_memory_limit),
        cmocka_unit_test(nothing_overflows_the_c_stack),
        cmocka_unit_test(reporting_an_error_is_under_the_limits_too),
        cmocka_unit_test(no_handler_hides_a_crash_of_the_engine),
        cmocka_unit_test(a_title_is_fit_for_a_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
