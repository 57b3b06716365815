/* Reading text as people save it. Every text format goes through here, so all of them accept a
 * byte-order mark, any line ending and stray spaces. Nothing here allocates but text_to_utf8. */
#pragma once

#include "base/buffer.h"

enum { UTF8_MAX_BYTES = 4, UTF8_REPLACEMENT = 0xfffd };

typedef struct {
    Bytes rest;
    int number; /* of the line last returned, from 1 */
} TextLines;

/* Returns `text`, or, if it is UTF-16 with a byte-order mark, its conversion held in `storage`. */
Bytes text_to_utf8(Bytes text, Buffer *storage);
Bytes text_without_bom(Bytes text);

TextLines text_lines(Bytes text);

/* The next line without its ending (LF, CRLF or CR); false after the last. */
bool text_next_line(TextLines *lines, Bytes *line);

/* Without the spaces, tabs and no-break spaces at either end. */
Bytes text_trim(Bytes text);

/* Takes the next run of non-spaces off the front of `text`; false if there is none. */
bool text_next_word(Bytes *text, Bytes *word);

/* Equality that ignores ASCII letter case. */
bool text_is_word(Bytes text, const char *word);
bool text_starts_with(const char *text, const char *start);
/* These two ignore letter case too, as is right for the ending of a file's name. */
bool text_ends_with(const char *text, const char *ending);
bool text_opens_with(Bytes text, const char *start);

/* The whole of `text` as a decimal number; false if it is anything else, or out of range. */
bool text_to_integer(Bytes text, int64_t *value);
bool text_to_number(Bytes text, double *value);

/* 0 to 15, or -1 if it is no hexadecimal digit. */
int text_hex_digit(int character);

/* Takes one character off the front of `text`, which must not be empty.
 * A byte that starts no valid sequence is taken alone, as UTF8_REPLACEMENT. */
uint32_t utf8_next(Bytes *text);

/* The same, but tells only whether it is valid and no control character. */
bool utf8_take_printable(Bytes *text);

/* Makes any bytes into one line that is fit to show: control characters become spaces, and past
 * `most` characters it ends in an ellipsis. `out` has room for UTF8_MAX_BYTES * most + 1. */
void utf8_to_line(Bytes text, int most, char *out);

/* Returns the number of bytes written. */
size_t utf8_encode(uint32_t character, char out[UTF8_MAX_BYTES]);

/* Whether the byte is part of a character, but not its first. */
static inline bool utf8_continues(int byte) {
    return (byte & 0xc0) == 0x80;
}

/* The number of characters, as utf8_next takes them. */
int utf8_length(Bytes text);
/* Takes up to `count` characters off the front of `text`. */
Bytes utf8_take(Bytes *text, int count);
