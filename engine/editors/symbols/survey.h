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
    bool by_indent;  /* blocks end where their indentation does: for a text that is unbalanced */
    int locals[MAX_LOCALS], local_count; /* the scopes that are open */
} Survey;

/* grammar.c */
void survey_read_all(Survey *survey);

int survey_add(Survey *survey, SymbolKind kind, int link, Word word);

/* A value that is no other: a table, or a variable with nothing known in it. */
int survey_make(Survey *survey);

/* A part of a value that is not written by name, such as "()" or "[]". */
int survey_part(Survey *survey, int owner, const char *part);

/* A use of the local of that name, or else the global. */
int survey_name(Survey *survey, Word name);

/* Its scope starts after the last word that was taken. */
int survey_declare(Survey *survey, Word name, int value);

/* Ends the scopes of all but the first `count` locals, at the next word. */
void survey_close(Survey *survey, int count);

void survey_define(Survey *survey, int target, int value);

/* Lists a symbol in the outline if it belongs there. Its label runs from `start` to its end. */
void survey_head(Survey *survey, const uint8_t *start, int symbol, int value, bool is_variable);
