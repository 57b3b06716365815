/* cmocka, after the headers that it expects its user to include, and what any test may need. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Marks a test function: `TEST(name) { ... }`, then `cmocka_unit_test(name)` in main. */
#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_has(text, part)                                                    \
    do {                                                                          \
        const char *text_ = (text), *part_ = (part);                              \
        if (!strstr(text_, part_)) fail_msg("'%s' is not in '%s'", part_, text_); \
    } while (0)

/* How many rounds a random test runs: `usual`, unless that environment variable gives a number. */
static inline int rounds_from(const char *variable, int usual) {
    const char *wanted = getenv(variable);
    int rounds = wanted ? (int)strtol(wanted, NULL, 10) : usual;
    assert_true(rounds > 0);
    return rounds;
}
