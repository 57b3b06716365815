/* A Lua file as its tokens and the functions written in it, so that two versions can be matched up
 * without line numbers. The file has already compiled, so a plain scan is enough. */
#pragma once

#include "base/buffer.h"
#include "workbench/reload/scratch.h"

typedef struct {
    uint64_t hash; /* as name_hash gives */
    uint32_t start, size;
    int line;
    bool is_name; /* a keyword counts as one too */
} Token;

enum { MAX_FUNCTION_NAME = 80 };

typedef struct {
    char name[MAX_FUNCTION_NAME]; /* what it is defined as or assigned to; empty if nothing */
    int parent;
    int after;            /* the first function that is not inside this one */
    int first, body, end; /* tokens: `function`, its `(`, and the one after its `end` */
} Function;

typedef struct {
    Bytes text;
    LIST(Token) tokens;
    LIST(Function) functions; /* the file itself, then each in the order that Lua compiles them */
} Outline;

/* Borrows `text`. */
Outline outline_read(Scratch *scratch, Bytes text);

uint64_t name_hash(Bytes name);

static inline Bytes outline_token(const Outline *outline, int index) {
    const Token *token = &outline->tokens.items[index];
    return (Bytes){outline->text.data + token->start, token->size};
}

/* Any index may be asked about. */
static inline bool outline_token_is(const Outline *outline, int index, const char *text) {
    return (size_t)index < outline->tokens.count && bytes_is(outline_token(outline, index), text);
}

/* Goes through a function's own tokens, from its `(` on and past the functions inside it:
 * `for (OwnTokens own = own_tokens(outline, function); own_tokens_next(&own);)`. */
typedef struct {
    const Outline *outline;
    int function, child;
    int at;
} OwnTokens;

OwnTokens own_tokens(const Outline *outline, int function);
bool own_tokens_next(OwnTokens *own);
