/* Each function shrinks its argument by an identity, then sums a Taylor series. */
#include "base/maths.h"

#include "base/util.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* Constants in parts short enough that multiplying one by a whole number below 2^20 is exact. */
static const double HALF_PI_PARTS[] = {0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
static const double LN2_HIGH = 0x1.62e42feep-1, LN2_LOW = 0x1.a39ef35793c76p-33;
static const double LN2 = 0x1.62e42fefa39efp-1, LN10 = 0x1.26bb1bbb55516p+1;

/* 1/2!, 1/3!, ... */
static const double INVERSE_FACTORIALS[] = {
    1 / 2.0,
    1 / 6.0,
    1 / 24.0,
    1 / 120.0,
    1 / 720.0,
    1 / 5040.0,
    1 / 40320.0,
    1 / 362880.0,
    1 / 3628800.0,
    1 / 39916800.0,
    1 / 479001600.0,
    1 / 6227020800.0,
    1 / 87178291200.0,
    1 / 1307674368000.0,
    1 / 2.0922789888e13,
    1 / 3.55687428096e14,
};

/* 1/first! + x/(first+stride)! + x^2/(first+2*stride)! + ... */
static double factorial_series(double x, int first, int stride) {
    int start = first - 2, last = (int)COUNT_OF(INVERSE_FACTORIALS) - 1;
    double sum = 0;
    for (int i = last - (last - start) % stride; i >= start; i -= stride) {
        sum = sum * x + INVERSE_FACTORIALS[i];
    }
    return sum;
}

/* 1/3 + x/5 + x^2/7 + ..., for |x| < 0.04. */
static double odd_series(double x) {
    double sum = 0;
    for (int divisor = 25; divisor >= 3; divisor -= 2) sum = sum * x + 1.0 / divisor;
    return sum;
}

/* sin(x + quarter_turns * pi/2) */
static double sine(double x, int quarter_turns) {
    if (!isfinite(x)) return NAN;
    /* Beyond this the steps between numbers are coarse, and only staying repeatable matters. */
    if (fabs(x) > 1e9) x = fmod(x, 2 * MATHS_PI);
    double turns = floor(x * (2 / MATHS_PI) + 0.5);
    for (size_t i = 0; i < COUNT_OF(HALF_PI_PARTS); i++) x -= turns * HALF_PI_PARTS[i];

    unsigned quadrant = (unsigned)((int)turns + quarter_turns);
    double square = x * x;
    double value = quadrant & 1 ? 1 - square * factorial_series(-square, 2, 2)
                                : x - x * square * factorial_series(-square, 3, 2);
    return quadrant & 2 ? -value : value;
}

double maths_sin(double x) {
    return x == 0 ? x : sine(x, 0);
}

double maths_cos(double x) {
    return sine(x, 1);
}

double maths_tan(double x) {
    return maths_sin(x) / maths_cos(x);
}

/* For x in [0, 1]: the angle of the nearest quarter, plus that of the remainder. */
static double small_atan(double x) {
    static const double ANGLES[] = {0, 0.24497866312686414, 0.46364760900080609,
                                    0.64350110879328437, MATHS_PI / 4};
    int quarters = (int)(x * 4 + 0.5);
    double near = quarters / 4.0, rest = (x - near) / (1 + x * near);
    return ANGLES[quarters] + (rest - rest * rest * rest * odd_series(-rest * rest));
}

double maths_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    double rise = fabs(y), run = fabs(x), angle;
    if (rise == run) {
        angle = rise == 0 ? 0 : MATHS_PI / 4;
    } else {
        angle = rise < run ? small_atan(rise / run) : MATHS_PI / 2 - small_atan(run / rise);
    }
    return copysign(signbit(x) ? MATHS_PI - angle : angle, y);
}

double maths_asin(double x) {
    return maths_atan2(x, sqrt((1 - x) * (1 + x)));
}

double maths_acos(double x) {
    return maths_atan2(sqrt((1 - x) * (1 + x)), x);
}

double maths_exp(double x) {
    if (isnan(x)) return NAN;
    if (fabs(x) > 750) return x > 0 ? INFINITY : 0;
    double doublings = floor(x / LN2 + 0.5);
    double rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
    return ldexp(1 + (rest + rest * rest * factorial_series(rest, 2, 1)), (int)doublings);
}

/* Splits log(x) into doublings * log(2) + the result. */
static double log_parts(double x, int *doublings) {
    *doublings = 0;
    if (isnan(x) || x < 0) return NAN;
    if (x == 0) return -INFINITY;
    if (isinf(x)) return x;
    double fraction = frexp(x, doublings);
    if (fraction < 0.7071067811865476) {
        fraction *= 2;
        --*doublings;
    }
    double excess = fraction - 1, ratio = excess / (2 + excess), square = ratio * ratio;
    return excess - ratio * (excess - 2 * square * odd_series(square));
}

double maths_log(double x) {
    int doublings;
    double rest = log_parts(x, &doublings);
    return doublings * LN2_HIGH + (rest + doublings * LN2_LOW);
}

double maths_log2(double x) {
    int doublings;
    double rest = log_parts(x, &doublings);
    return doublings + rest / LN2;
}

double maths_log10(double x) {
    /* Counting digits with floor(log10(n)) needs the powers of ten to be exact. */
    double power = 1;
    for (int digits = 0; digits <= 22 && power <= x; digits++) {
        if (power == x) return digits;
        power *= 10;
    }
    return maths_log(x) / LN10;
}

/* exp(|x|) / 2, which does not overflow early. */
static double half_exp(double x) {
    double root = maths_exp(fabs(x) / 2);
    return fabs(x) < 700 ? maths_exp(fabs(x)) / 2 : root / 2 * root;
}

double maths_sinh(double x) {
    if (fabs(x) < 0.8) return x + x * x * x * factorial_series(x * x, 3, 2);
    return copysign(half_exp(x) - 0.25 / half_exp(x), x);
}

double maths_cosh(double x) {
    return half_exp(x) + 0.25 / half_exp(x);
}

double maths_tanh(double x) {
    return fabs(x) > 20 ? copysign(1, x) : maths_sinh(x) / maths_cosh(x);
}

/* ---- Powers. The exponent multiplies any error in the logarithm, so these keep 106 bits. ---- */

/* A number as the sum of two, of which `high` is the nearest double. */
typedef struct {
    double high, low;
} Wide;

static inline Wide exact_sum(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (Wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

/* Halves of 26 bits multiply without rounding. */
static inline double upper_half(double x) {
    double shifted = x * 0x1.0000002p27;
    return shifted - (shifted - x);
}

static inline Wide exact_product(double a, double b) {
    double a1 = upper_half(a), a2 = a - a1, b1 = upper_half(b), b2 = b - b1, product = a * b;
    return (Wide){product, a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2};
}

/* a * b + c */
static inline Wide wide_step(Wide a, Wide b, Wide c) {
    Wide product = exact_product(a.high, b.high), sum = exact_sum(product.high, c.high);
    return exact_sum(sum.high, sum.low + c.low + (product.low + a.high * b.low + a.low * b.high));
}

static const Wide ZERO = {0, 0}, ONE = {1, 0},
                  WIDE_LN2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const Wide THIRD = {1 / 3.0, 0x1.5555555555555p-56}, FIFTH = {0.2, -0x1.999999999999ap-57};
static const Wide SIXTH = {1 / 6.0, 0x1.5555555555555p-57};

/* log(m) is 2 * (s + s^3/3 + s^5/5 + ...), where s is (m - 1) / (m + 1). */
static Wide wide_log(double x) {
    int doublings;
    double m = frexp(x, &doublings);
    if (m < 0.7071067811865476) m *= 2, doublings--;
    Wide below = exact_sum(m, 1), s = {(m - 1) / below.high, 0};
    s.low = wide_step((Wide){-s.high, 0}, below, (Wide){m - 1, 0}).high / below.high;
    Wide square = wide_step(s, s, ZERO), sum = ZERO;
    for (int divisor = 29; divisor >= 7; divisor -= 2)
        sum.high = sum.high * square.high + 1.0 / divisor;
    sum = wide_step(wide_step(wide_step(sum, square, FIFTH), square, THIRD), square, ONE);
    return wide_step(WIDE_LN2, (Wide){doublings, 0},
                     wide_step(sum, (Wide){2 * s.high, 2 * s.low}, ZERO));
}

static double wide_exp(Wide x) {
    if (fabs(x.high) > 750) return x.high > 0 ? INFINITY : 0;
    double doublings = floor(x.high / LN2 + 0.5);
    Wide rest = wide_step(WIDE_LN2, (Wide){-doublings, 0}, x);
    Wide sum = wide_step((Wide){factorial_series(rest.high, 4, 1), 0}, rest, SIXTH);
    sum = wide_step(wide_step(wide_step(sum, rest, (Wide){0.5, 0}), rest, ONE), rest, ONE);
    return ldexp(sum.high, (int)doublings);
}

double maths_pow(double x, double y) {
    if (y == 0 || x == 1) return 1;
    bool whole = y == floor(y);
    if (isnan(x) || isnan(y) || (x < 0 && isfinite(x) && !whole)) return NAN;
    double size = fabs(x), sign = signbit(x) && whole && y / 2 != floor(y / 2) ? -1 : 1;
    if (size == 1) return sign;
    if (size == 0 || isinf(size) || fabs(y) > 0x1p70) {
        return (size > 1) == (y > 0) ? sign * INFINITY : sign * 0;
    }
    if (y == 0.5) return sqrt(x);
    return sign * wide_exp(wide_step(wide_log(size), (Wide){y, 0}, ZERO));
}
