#include "formats/fields.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

Bytes field_take(Bytes *text, const char *separators, char *separator) {
    size_t size = 0;
    while (size < text->size && (!text->data[size] || !strchr(separators, text->data[size]))) {
        size++;
    }
    Bytes field = {text->data, size};
    bool found = size < text->size;
    if (separator) *separator = (char)(found ? text->data[size] : 0);
    *text = bytes_after(*text, size + found);
    return text_trim(field);
}

Quote field_quote(Bytes text) {
    char shown[QUOTE_MAX + 1];
    size_t size = 0;
    while (text.size > 0 && size + UTF8_MAX_BYTES <= QUOTE_MAX) {
        uint32_t character = utf8_next(&text);
        bool control = character < ' ' || (character >= 0x7f && character < 0xa0);
        size += utf8_encode(control ? '?' : character, shown + size);
    }
    shown[size] = '\0';
    Quote quote;
    snprintf(quote.text, sizeof quote.text, "\"%s%s\"", shown, text.size > 0 ? "..." : "");
    return quote;
}
