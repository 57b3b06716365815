/* `cairn test`, which writes results as TAP. */
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/play.h"
#include "os/terminal.h"
#include "storage/cart_source.h"
#include "testing/testing.h"

enum { MAX_LIMIT_SECONDS = 86400 };

static const Option OPTIONS[] = {
    {"only", "TEXT", "Runs only the tests with this in their file's name or their own.", 0},
    {"time-limit", "SECONDS", "How long one test may run; 60 by default.", 0},
    MEMORY_OPTION,
    FRAME_LIMIT_OPTION,
    {0},
};

typedef struct {
    int count, failures;
} Tally;

static void print_comment(void *user, Bytes text) {
    (void)user;
    TextLines lines = {.rest = text};
    for (Bytes line; text_next_line(&lines, &line);) {
        printf("# ");
        terminal_write(stdout, line);
        putchar('\n');
    }
}

/* In TAP a # starts a directive, and a description is one line. */
static void print_description(const char *text) {
    Buffer line = {0};
    for (; *text; text++) {
        if (*text == '#' || *text == '\\') buffer_append(&line, "\\", 1);
        buffer_append(&line, *text == '\n' || *text == '\r' ? " " : text, 1);
    }
    terminal_write(stdout, buffer_bytes(&line));
    buffer_free(&line);
}

static void print_result(void *user, const char *file, const char *name, const Fault *fault) {
    Tally *tally = user;
    tally->failures += fault != NULL;
    printf("%s %d - ", fault ? "not ok" : "ok", ++tally->count);
    print_description(file);
    if (name) printf(": ");
    if (name) print_description(name);
    putchar('\n');
    if (fault) {
        Buffer report = {0};
        fault_format(fault, &report);
        print_comment(NULL, buffer_bytes(&report));
        buffer_free(&report);
    }
    fflush(stdout);
}

static ExitStatus test(const Arguments *arguments) {
    int64_t seconds = TEST_LIMIT_MS / 1000;
    Limits limits;
    if (!argument_integer(arguments, "time-limit", 1, MAX_LIMIT_SECONDS, &seconds) ||
        !limits_read(arguments, &limits)) {
        return EXIT_USAGE;
    }
    Error error;
    CartSource source;
    Cart *cart = cart_load(arguments->operands[0], &source, &error);
    if (!cart) return report_error(&error);
    terminal_write(stderr, buffer_bytes(&cart->warnings));

    Tally tally = {0};
    TestPlan plan = {&tally,
                     print_result,
                     print_comment,
                     argument_text(arguments, "only"),
                     (int)seconds * 1000,
                     limits,
                     .limit_option = "--time-limit"};
    bool ran = testing_run(cart, &plan, &error);
    cart_release(cart);
    if (!ran) return report_error(&error);
    printf("1..%d%s\n", tally.count, tally.count ? "" : " # SKIP there are no tests to run");
    return tally.failures ? EXIT_FAILED : EXIT_DONE;
}

const Command COMMAND_TEST = {
    .name = "test",
    .operands = "CART",
    .summary = "Runs the cart's tests/*.lua with no window, and prints TAP.",
    .details = "'cairn api tests' lists what they can call.",
    .options = {OPTIONS},
    .run = test,
};
