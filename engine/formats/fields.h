/* What the parsers of a cart's text assets share. */
#pragma once

#include "base/buffer.h"

enum { QUOTE_MAX = 40 };

typedef struct {
    char text[QUOTE_MAX + sizeof "\"...\""];
} Quote;

/* Takes the text before the first of `separators` off the front, with that separator, and returns
 * it trimmed. `separator` is optional, and is set to the one found, or to 0. */
Bytes field_take(Bytes *text, const char *separators, char *separator);

/* A piece of a file fit for a message: in quotes, short, and with no control characters. */
Quote field_quote(Bytes text);
