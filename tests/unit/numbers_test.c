/* Our own arithmetic and patterns, against the C library's. */
#include "unit.h"

#include "base/maths.h"
#include "base/random.h"
#include "base/util.h"
#include "base/wildcard.h"

#include <float.h>
#include <fnmatch.h>
#include <lua.h>
#include <math.h>

static bool same(double a, double b) {
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

/* In units of the last place of the result. */
static double error_of(double result, long double truth) {
    return (double)(fabsl(result - truth) / ldexpl(1, ilogb(result) - (DBL_MANT_DIG - 1)));
}

TEST(a_power_is_the_nearest_number) {
    Random random = random_seeded(1);
    for (int i = 0; i < 200000; i++) {
        double x =
            ldexp(0.5 + random_float(&random), (int)random_between(&random, -9, 9) * (i % 3));
        double y = (random_float(&random) * 2 - 1) * (i % 2 ? 4 : 700 / fabs(log(x)));
        if (i % 5 == 0) x = -x, y = trunc(y);
        double error = error_of(maths_pow(x, y), powl(x, y));
        if (error > 0.51) fail_msg("%a ^ %a is out by %g", x, y, error);
    }
}

TEST(a_power_is_exact_where_it_can_be) {
    for (int base = 2; base < 100; base++) {
        int exponent = 0;
        for (int64_t power = 1; power < INT64_C(1) << 53; power *= base) {
            assert_true(maths_pow(base, exponent++) == (double)power);
        }
        assert_true(maths_pow(base * base, 0.5) == base &&
                    maths_pow(base * base, 1.5) == base * base * base);
    }
    for (int exponent = -1074; exponent < 1024; exponent++) {
        assert_true(maths_pow(2, exponent) == ldexp(1, exponent));
    }
}

TEST(a_power_of_a_special_number_is_as_in_c) {
    const double values[] = {0, 1, 0.5, 2, 3, 0x1p53, 1e300, 1e-300, 0x1p-1074, INFINITY, NAN};
    for (size_t i = 0; i < 2 * COUNT_OF(values); i++) {
        for (size_t j = 0; j < 2 * COUNT_OF(values); j++) {
            double x = i % 2 ? -values[i / 2] : values[i / 2];
            double y = j % 2 ? -values[j / 2] : values[j / 2];
            if (!same(maths_pow(x, y), pow(x, y))) fail_msg("%a ^ %a is %a", x, y, maths_pow(x, y));
        }
    }
}

TEST(the_hyperbolic_functions_are_good_to_a_few_places) {
    Random random = random_seeded(2);
    for (int i = 0; i < 20000; i++) {
        double x = (random_float(&random) * 2 - 1) * (i % 3 == 0 ? 710 : i % 3 == 1 ? 2 : 1e-4);
        assert_true(error_of(maths_sinh(x), sinhl(x)) < 4 && error_of(maths_cosh(x), coshl(x)) < 4);
        assert_true(error_of(maths_tanh(x), tanhl(x)) < 5);
    }
}

TEST(hexadecimal_floats_are_written_as_glibc_writes_them) {
#ifndef __GLIBC__
    skip();
#endif
    const char *const formats[] = {"%a",    "%A",    "%.0a",    "%#.0a",  "%.1a",    "%.12a",
                                   "%.99a", "%+30a", "%-30.3A", "% 030a", "%099.20a"};
    const double special[] = {0,        -0.0,    1,       1.5,       2.5, 0x1.fffp0,
                              0x1.08p0, DBL_MAX, DBL_MIN, -INFINITY, NAN};
    Random random = random_seeded(3);
    for (size_t i = 0; i < 5000; i++) {
        double number =
            ldexp(random_float(&random) - 0.5,
                  (int)random_between(&random, i % 2 ? -1074 : -9, i % 2 ? -1000 : 999));
        if (i < COUNT_OF(special)) number = special[i];
        for (size_t j = 0; j < COUNT_OF(formats); j++) {
            char ours[120], theirs[120];
            assert_int_equal(hex_float_format(ours, sizeof ours, formats[j], number),
                             snprintf(theirs, sizeof theirs, formats[j], number));
            assert_string_equal(ours, theirs);
        }
    }
}

TEST(wildcards_match_as_the_shell_does) {
    const char *const pieces[] = {"a",    "b",    "/",     "*",    "*",   "?",
                                  "[ab]", "[!a]", "[a-c]", "[]a]", "\\*", "."};
    Random random = random_seeded(4);
    int matches = 0;
    for (int i = 0; i < 100000; i++) {
        char pattern[64] = "", name[8] = "";
        for (int64_t n = random_between(&random, 0, 5); n > 0; n--) {
            const char *piece = pieces[random_next(&random) % COUNT_OF(pieces)];
            memcpy(pattern + strlen(pattern), piece, strlen(piece));
        }
        for (int64_t n = random_between(&random, 0, 5); n-- > 0;)
            name[n] = "aabc/*]."[random_next(&random) % 8];
        bool expected = fnmatch(pattern, name, FNM_PATHNAME) == 0;
        if (wildcard_matches(pattern, name) != expected) fail_msg("%s and %s", pattern, name);
        matches += expected;
    }
    assert_true(matches > 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_power_is_the_nearest_number),
        cmocka_unit_test(a_power_is_exact_where_it_can_be),
        cmocka_unit_test(a_power_of_a_special_number_is_as_in_c),
        cmocka_unit_test(the_hyperbolic_functions_are_good_to_a_few_places),
        cmocka_unit_test(hexadecimal_floats_are_written_as_glibc_writes_them),
        cmocka_unit_test(wildcards_match_as_the_shell_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
