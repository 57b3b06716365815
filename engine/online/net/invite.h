/* An invite is "HOST:PORT/CODE": where a game's host or its relay listens, and 80 random bits in
 * Crockford's base 32, without which nobody gets in. */
#pragma once

#include "online/net/address.h"

enum { CODE_BYTES = 10, CODE_LETTERS = 16 };

typedef struct {
    uint8_t bytes[CODE_BYTES];
} Code;

typedef struct {
    Place place;
    Code code;
} Invite;

/* From the system's source of secrets. */
bool secret_fill(void *secret, size_t size, Error *error);

/* Takes as long wherever they differ. */
bool code_equal(const Code *a, const Code *b);

/* To be freed. */
char *invite_format(const Invite *invite);

/* Forgives what copying and reading aloud do: spaces or quotes around it, the word before it,
 * capitals, and O, I or L for 0 and 1. */
bool invite_parse(const char *text, Invite *invite, Error *error);
