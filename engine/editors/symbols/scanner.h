/* The tokens of Lua that may be half written, one at a time. */
#pragma once

#include "editors/symbols/symbols.h"

/* A sign of one character that is no operator is its own kind. */
enum {
    WORD_NONE = 256, /* the end of the text */
    WORD_NAME,
    WORD_STRING,
    WORD_VALUE, /* any other constant, or ... */
    WORD_OPERATOR,
    WORD_LABEL,
    WORD_AND,
    WORD_OR,
    WORD_DO,
    WORD_ELSE,
    WORD_ELSEIF,
    WORD_END,
    WORD_FOR,
    WORD_FUNCTION,
    WORD_GOTO,
    WORD_IF,
    WORD_IN,
    WORD_LOCAL,
    WORD_REPEAT,
    WORD_RETURN,
    WORD_THEN,
    WORD_UNTIL,
    WORD_WHILE,
    WORD_BREAK,
};

typedef struct {
    Bytes text;
    int kind;
    Spot spot;
    int indent; /* the column of the first token on its line */
} Word;

typedef struct {
    Word word, last; /* the one to be taken next, and the one before */
    Bytes rest;
    const uint8_t *line_start;
    int line;
} Scanner;

/* Whether a name can start with it. */
static inline bool is_letter(int byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_';
}

Scanner scanner_start(Bytes text, int first_line);

/* Returns the word that it passes. */
Word scanner_next(Scanner *scanner);

/* Passes the word only if it is of that kind. */
bool scanner_take(Scanner *scanner, int kind);

/* The first character after the word that is no space, or 0. */
int scanner_peek(const Scanner *scanner);
