#include "script/tokens.h"

#include <lctype.h>

/* 0 if no long string opens here. */
static size_t long_bracket_size(Bytes text) {
    size_t level = 1;
    while (level < text.size && text.data[level] == '=') level++;
    if (level >= text.size || text.data[0] != '[' || text.data[level] != '[') return 0;
    for (size_t at = level + 1, closer = 0; at < text.size; at++) {
        if (text.data[at] == ']' && closer && at - closer == level) return at + 1;
        if (text.data[at] != '=') closer = text.data[at] == ']' ? at : 0;
    }
    return text.size;
}

size_t token_line_size(Bytes text) {
    size_t size = 0;
    while (size < text.size && text.data[size] != '\n' && text.data[size] != '\r') size++;
    return size;
}

size_t token_comment_size(Bytes text) {
    size_t size = long_bracket_size(bytes_after(text, 2));
    return size ? size + 2 : token_line_size(text);
}

size_t token_size(Bytes text) {
    uint8_t first = text.data[0];
    size_t size = 1;
    if (lislalnum(first)) {
        while (size < text.size && lislalnum(text.data[size])) size++;
    } else if (first == '"' || first == '\'') {
        while (size < text.size && text.data[size] != first) size += 1 + (text.data[size] == '\\');
        size++;
    } else if (first == '[') {
        size = long_bracket_size(text);
    } else if (text.size > 1 && text.data[1] == '=' && strchr("=~<>+-*/%", first)) {
        size = 2;
    }
    return size_min(size + !size, text.size);
}
