/* A SymbolFile while it is being filled. grammar.c goes through the text, and tells this what it
 * finds. A function that takes a symbol also takes NO_SYMBOL, for a value that is not known. */
#pragma once

#include "editors/symbols/scanner.h"

enum { GLOBALS, MODULES, FILE_RESULT }; /* the first symbols of every file */
enum { MAX_LOCALS = 1024 };

typedef struct {
    SymbolFile *file;
    Scanner scanner;
    int result;  /* what a `return` defines */
    int nesting; /* of blocks and expressions */
    int functions, blocks;
    bool unbalanced; /* an `end` was missing, or left over */
    bool by_indent;  /* so the second time through, blocks end where their indentation does */
    int locals[MAX_LOCALS], local_count; /* the scopes that are open */
} Reader;

/* grammar.c */
void reader_read_all(Reader *reader);

int reader_add(Reader *reader, SymbolKind kind, int link, Word word);

/* A value that is no other: a table, or a variable with nothing known in it. */
int reader_make(Reader *reader);

/* A part of a value that is not written by name: "()", "[]" or "(meta)". */
int reader_part(Reader *reader, int owner, const char *part);

/* A use of the local of that name, or else the global. */
int reader_name(Reader *reader, Word name);

/* Its scope starts after the last word that was taken. */
int reader_declare(Reader *reader, Word name, int value);

/* Ends the scopes of all but the first `count` locals, at the next word. */
void reader_close(Reader *reader, int count);

void reader_define(Reader *reader, int target, int value);

/* Lists a symbol in the outline if it belongs there. Its label runs from `start` to its end. */
void reader_head(Reader *reader, const uint8_t *start, int symbol, int value, bool is_variable);
