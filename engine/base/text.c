#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SURROGATE_HIGH = 0xd800, SURROGATE_LOW = 0xdc00, SURROGATE_END = 0xe000 };

Bytes text_to_utf8(Bytes text, Buffer *storage) {
    bool big_endian = bytes_start_with(text, "\xfe\xff");
    if (!big_endian && !bytes_start_with(text, "\xff\xfe")) return text;
    buffer_truncate(storage, 0);
    uint32_t high = 0;
    for (size_t i = 2; i + 1 < text.size; i += 2) {
        uint32_t unit = (uint32_t)text.data[i + !big_endian] << 8 | text.data[i + big_endian];
        if (unit >= SURROGATE_HIGH && unit < SURROGATE_LOW) {
            high = unit;
            continue;
        }
        if (high && unit >= SURROGATE_LOW && unit < SURROGATE_END) {
            unit = 0x10000 + ((high - SURROGATE_HIGH) << 10) + (unit - SURROGATE_LOW);
        }
        high = 0;
        char encoded[UTF8_MAX_BYTES];
        buffer_append(storage, encoded, utf8_encode(unit, encoded));
    }
    return buffer_bytes(storage);
}

Bytes text_without_bom(Bytes text) {
    return bytes_start_with(text, "\xef\xbb\xbf") ? bytes_after(text, 3) : text;
}

TextLines text_lines(Bytes text) {
    return (TextLines){text_without_bom(text), 0};
}

/* A stretch at a time, so that a text without one kind of ending is not searched to its end for
 * every line. */
static size_t line_size(Bytes text) {
    enum { STRETCH = 128 };
    for (size_t at = 0; at < text.size; at += STRETCH) {
        const uint8_t *start = text.data + at;
        size_t size = size_min(text.size - at, STRETCH);
        const uint8_t *feed = memchr(start, '\n', size);
        const uint8_t *back = memchr(start, '\r', feed ? (size_t)(feed - start) : size);
        if (back || feed) return (size_t)((back ? back : feed) - text.data);
    }
    return text.size;
}

bool text_next_line(TextLines *lines, Bytes *line) {
    Bytes rest = lines->rest;
    if (rest.size == 0) return false;
    size_t size = line_size(rest);
    *line = (Bytes){rest.data, size};
    rest = bytes_after(rest, size);
    lines->rest = bytes_after(rest, bytes_start_with(rest, "\r\n") ? 2 : rest.size > 0);
    lines->number++;
    return true;
}

/* The size in bytes of the space that `text` starts with, or 0. */
static size_t leading_space(Bytes text) {
    if (text.size > 0 && (text.data[0] == ' ' || text.data[0] == '\t')) return 1;
    return bytes_start_with(text, "\xc2\xa0") ? 2 : 0;
}

static Bytes skip_spaces(Bytes text) {
    for (size_t size; (size = leading_space(text)) > 0;) text = bytes_after(text, size);
    return text;
}

Bytes text_trim(Bytes text) {
    text = skip_spaces(text);
    for (;;) {
        if (text.size >= 1 && leading_space(bytes_after(text, text.size - 1)) == 1) {
            text.size -= 1;
        } else if (text.size >= 2 && leading_space(bytes_after(text, text.size - 2)) == 2) {
            text.size -= 2;
        } else {
            return text;
        }
    }
}

bool text_next_word(Bytes *text, Bytes *word) {
    Bytes rest = skip_spaces(*text);
    size_t size = 0;
    while (size < rest.size && !leading_space(bytes_after(rest, size))) size++;
    *word = (Bytes){rest.data, size};
    *text = bytes_after(rest, size);
    return size > 0;
}

static int lower_case(int character) {
    return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
}

bool text_is_word(Bytes text, const char *word) {
    for (size_t i = 0; i < text.size; i++) {
        if (!word[i] || lower_case(text.data[i]) != lower_case((uint8_t)word[i])) return false;
    }
    return word[text.size] == '\0';
}

bool text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_ends_with(const char *text, const char *ending) {
    size_t size = strlen(text), ending_size = strlen(ending);
    return size >= ending_size && text_is_word(bytes_of(text + size - ending_size), ending);
}

bool text_opens_with(Bytes text, const char *start) {
    size_t size = strlen(start);
    return text.size >= size && text_is_word((Bytes){text.data, size}, start);
}

bool text_to_integer(Bytes text, int64_t *value) {
    bool negative = bytes_start_with(text, "-");
    text = bytes_after(text, negative || bytes_start_with(text, "+"));
    int64_t sum = 0;
    for (size_t i = 0; i < text.size; i++) {
        int digit = text.data[i] - '0';
        if (digit < 0 || digit > 9 || __builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_add_overflow(sum, negative ? -digit : digit, &sum)) {
            return false;
        }
    }
    *value = sum;
    return text.size > 0;
}

bool text_to_number(Bytes text, double *value) {
    char digits[64], *end;
    if (text.size == 0 || text.size >= sizeof digits) return false;
    int64_t whole; /* most are, and strtod is slow; but only it knows -0 */
    if (text_to_integer(text, &whole) && whole != 0) {
        *value = (double)whole;
        return true;
    }
    memcpy(digits, text.data, text.size);
    digits[text.size] = '\0';
    if (strspn(digits, "+-.0123456789eE") != text.size) return false;
    *value = strtod(digits, &end);
    return *end == '\0' && isfinite(*value);
}

int text_hex_digit(int character) {
    if (character >= '0' && character <= '9') return character - '0';
    character |= 'a' - 'A';
    return character >= 'a' && character <= 'f' ? character - 'a' + 10 : -1;
}

uint32_t utf8_next(Bytes *text) {
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    const Bytes whole = *text;
    uint32_t character = whole.data[0];
    *text = bytes_after(whole, 1);
    if (character < 0x80) return character;

    size_t size = character >= 0xf0 ? 4 : character >= 0xe0 ? 3 : 2;
    if (character < 0xc0 || character >= 0xf8 || size > whole.size) return UTF8_REPLACEMENT;
    character &= 0x7fu >> size;
    for (size_t i = 1; i < size; i++) {
        if (!utf8_continues(whole.data[i])) return UTF8_REPLACEMENT;
        character = character << 6 | (whole.data[i] & 0x3f);
    }
    bool surrogate = character >= SURROGATE_HIGH && character < SURROGATE_END;
    if (character < LEAST[size] || character > 0x10ffff || surrogate) return UTF8_REPLACEMENT;
    *text = bytes_after(whole, size);
    return character;
}

bool utf8_take_printable(Bytes *text) {
    enum { DELETE = 0x7f, NO_BREAK_SPACE = 0xa0 };
    size_t before = text->size;
    uint32_t character = utf8_next(text);
    if (before - text->size == 1) return character >= ' ' && character < DELETE;
    return character >= NO_BREAK_SPACE;
}

size_t utf8_encode(uint32_t character, char out[UTF8_MAX_BYTES]) {
    static const uint8_t LEAD[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t size = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, character >>= 6) {
        out[i] = (char)(0x80 | (character & 0x3f));
    }
    out[0] = (char)(LEAD[size] | character);
    return size;
}

int utf8_length(Bytes text) {
    int length = 0;
    for (; text.size > 0; length++) utf8_next(&text);
    return length;
}

Bytes utf8_take(Bytes *text, int count) {
    Bytes taken = *text;
    while (count-- > 0 && text->size > 0) utf8_next(text);
    taken.size -= text->size;
    return taken;
}

void utf8_to_line(Bytes text, int most, char *out) {
    enum { ELLIPSIS = 0x2026 };
    for (int count = 1; count <= most && text.size > 0; count++) {
        uint32_t character = utf8_next(&text);
        if (character < ' ' || (character >= 0x7f && character < 0xa0)) character = ' ';
        out += utf8_encode(count == most && text.size > 0 ? ELLIPSIS : character, out);
    }
    *out = '\0';
}
