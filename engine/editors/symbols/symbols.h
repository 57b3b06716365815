/* What a cart's Lua files name and define, for the code editor. Any text is read, whether or not it
 * compiles.
 *
 * A value is known by its path, which is a root and then names with dots between:
 *
 *     G.Player.new     a global, and its member
 *     R.ui/menu        what `require "ui.menu"` gives
 *     M.3              what file 3 returns
 *     #3:41            a table, a function or a variable that file 3 makes
 *     P.()  P.[]       what a call of P returns; any item of P
 *     P.(2)            what calls of P pass as their second argument
 *     P.(meta)         the metatable of P
 *
 * A definition says that one path was given the value of another. code/meaning.lua follows them. */
#pragma once

#include "base/buffer.h"
#include "base/note.h"

enum { NO_SYMBOL = -1, MAX_SYMBOL_PATH = 256, PATH_SLOTS = 4093 };

/* A line from 1, and the bytes before it in that line. */
typedef struct {
    int line, col;
} Spot;

typedef enum {
    SYMBOL_ROOT,
    SYMBOL_MADE,     /* a table or a variable: a root that starts with # */
    SYMBOL_FUNCTION, /* such a root too; its `name` holds its parameters */
    SYMBOL_MEMBER,   /* of `link`; with no name, just after a dot that has none yet */
    SYMBOL_MODULE,   /* a string, whose `link` is R once it is required */
    SYMBOL_LOCAL,    /* a declaration. It stands for the path `link`. */
    SYMBOL_USE,      /* of the local `link` */
} SymbolKind;

typedef struct {
    SymbolKind kind;
    int link, depth; /* the names in its path */
    bool is_method;  /* a function defined with a colon, or a member after one */
    Bytes name;
    Spot spot; /* line 0 if it is not written anywhere */
} Symbol;

typedef struct {
    int symbol;
    Spot from, to;
} LocalScope;

typedef struct {
    uint64_t path, owner; /* hashes */
    int symbol, value;
} Definition;

/* A line of the outline: a function with a name, or a variable of the top level. */
typedef struct {
    Bytes label;
    int symbol, value, depth;
} Heading;

/* Reading a long file at each key would be slow. So the lines from the first edit to the caret are
 * read as a draft, in the scope that the whole file had there, and join the ends of its lists. */
typedef struct {
    int number;
    char *name;
    Buffer text, draft;
    Buffer symbols, scopes, definitions, headings;
    struct {
        size_t symbols, scopes, definitions;
    } whole;                     /* the sizes without the draft */
    int draft_line;              /* its first, or 0 */
    bool may_define[PATH_SLOTS]; /* by symbols_slot: a search for a path skips most files */
} SymbolFile;

static inline size_t symbols_slot(uint64_t path) {
    return (size_t)(path >> 24) % PATH_SLOTS;
}

/* Starts as {0}. */
typedef struct {
    Buffer files; /* of SymbolFile */
} Symbols;

void symbols_free(Symbols *symbols);

/* Adds it, empty, if it is new. The pointer lasts until the next call. */
SymbolFile *symbols_file(Symbols *symbols, const char *name);

/* The lines of these texts end in LF. */
void symbols_read(SymbolFile *file, Bytes text);
void symbols_read_draft(SymbolFile *file, Bytes text, int first_line);

/* The name that touches a spot, or NO_SYMBOL. */
int symbols_at(const SymbolFile *file, Spot spot);

bool symbols_in_scope(const SymbolFile *file, const LocalScope *scope, Spot spot);

/* Writes nothing for NO_SYMBOL. */
void symbols_write_path(const SymbolFile *file, int index, Note *path);

static inline Symbol *symbol_of(const SymbolFile *file, int index) {
    return &ITEMS_OF(file->symbols, Symbol)[index];
}

/* The symbol whose path a name has: itself, unless it is a local. */
int symbols_meant(const SymbolFile *file, int index);
