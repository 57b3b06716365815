#include "base/wildcard.h"

#include <stddef.h>

static unsigned char take_literal(const char **at) {
    if (**at == '\\' && (*at)[1]) ++*at;
    return (unsigned char)*(*at)++;
}

/* Takes one item, other than a star, off the front of the pattern. */
static bool take_item(const char **pattern, unsigned char character) {
    const char *at = *pattern + 1;
    if (**pattern == '?') return ++*pattern && character != '/';
    if (**pattern != '[') return take_literal(pattern) == character;
    bool inverted = *at == '!' || *at == '^', found = false;
    at += inverted;
    for (const char *first = at; *at && (*at != ']' || at == first);) {
        unsigned char low = take_literal(&at), high = low;
        if (*at == '-' && at[1] && at[1] != ']') at++, high = take_literal(&at);
        found |= character >= low && character <= high;
    }
    if (!*at) return take_literal(pattern) == character; /* it is never closed, so it is a '[' */
    *pattern = at + 1;
    return found != inverted && character != '/';
}

/* After a mismatch, the last star takes one more character. */
bool wildcard_matches(const char *pattern, const char *name) {
    const char *after_star = NULL, *starred = NULL;
    while (*name || *pattern == '*') {
        if (*pattern == '*') {
            after_star = ++pattern;
            starred = name;
        } else if (*pattern && take_item(&pattern, (unsigned char)*name)) {
            name++;
        } else if (after_star && *starred != '/') {
            pattern = after_star;
            name = ++starred;
        } else {
            return false;
        }
    }
    return !*pattern;
}
