/* "%a" as the GNU C library writes it, which released carts may count on: a subnormal number starts
 * with "0x0.", and rounding may carry into a leading "0x2". */
#include "base/util.h"
#include "vm/config.h"

#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { FRACTION_DIGITS = 13, FRACTION_BITS = 4 * FRACTION_DIGITS, BIAS = 1023, MAX_TEXT = 120 };

/* All that follows "0x". A negative precision stands for as many digits as it takes. */
static void write_digits(char out[MAX_TEXT], double size, int precision, bool always_point) {
    int exponent = size == 0 ? 0 : int_max(ilogb(size), 1 - BIAS);
    uint64_t bits = (uint64_t)ldexp(size, FRACTION_BITS - exponent);
    if (precision < 0) {
        precision = FRACTION_DIGITS -
                    (bits ? int_min(__builtin_ctzll(bits) / 4, FRACTION_DIGITS) : FRACTION_DIGITS);
    }
    int kept = int_min(precision, FRACTION_DIGITS);
    bits = (uint64_t)nearbyint(ldexp((double)bits, 4 * kept - FRACTION_BITS));
    unsigned long long fraction = bits & ((UINT64_C(1) << 4 * kept) - 1);
    snprintf(out, MAX_TEXT, "%d%s%.*llx%.*dp%+d", (int)(bits >> 4 * kept),
             precision > 0 || always_point ? "." : "", kept, fraction, precision - kept, 0,
             exponent);
}

int hex_float_format(char *out, size_t size, const char *format, double number) {
    size_t flags = 1 + strspn(format + 1, "-+ #0");
    char *rest, digits[MAX_TEXT], zeros[MAX_TEXT] = "", text[2 * MAX_TEXT + 4];
    int width = (int)strtol(format + flags, &rest, 10);
    int precision = *rest == '.' ? (int)strtol(rest + 1, &rest, 10) : -1;
    bool left = memchr(format, '-', flags), finite = isfinite(number);
    const char *sign = signbit(luai_onenan(number)) ? "-"
                       : memchr(format, '+', flags) ? "+"
                       : memchr(format, ' ', flags) ? " "
                                                    : "";
    snprintf(digits, sizeof digits, "%s", isnan(number) ? "nan" : "inf");
    if (finite) write_digits(digits, fabs(number), precision, memchr(format, '#', flags));
    if (finite && !left && memchr(format, '0', flags)) {
        memset(zeros, '0', (size_t)int_max(width - (int)(strlen(sign) + strlen(digits)) - 2, 0));
    }
    snprintf(text, sizeof text, "%s%s%s%s", sign, finite ? "0x" : "", zeros, digits);
    for (char *at = text; *rest == 'A' && *at; at++) *at = (char)toupper(*at);
    return snprintf(out, size, "%*s", left ? -width : width, text);
}
