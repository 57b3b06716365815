/* What lets someone into a game: where its host or its relay listens, and a code of 80 random bits
 * in Crockford's base 32. It is written in two ways:
 *
 *     HOST:PORT/CODE                  an invite
 *     http://HOST:PORT/play#CODE      a link, whose code a browser never sends to the server
 *
 * The code itself stays off the network, unless its room is listed in public. */
#pragma once

#include "online/net/address.h"

enum { CODE_BYTES = 10, CODE_LETTERS = 16 };

#define PLAY_PATH "/play"

typedef struct {
    uint8_t bytes[CODE_BYTES];
} Code;

typedef struct {
    Place place;
    Code code;
} Invite;

/* From the system's source of secrets. */
bool secret_fill(void *secret, size_t size, Error *error);

void code_format(const Code *code, Buffer *out);

/* Each is to be freed. An invite cannot tell of TLS, so for such a place both give the link. */
char *invite_format(const Invite *invite);
char *invite_format_link(const Invite *invite);

/* Takes either. Forgives what copying and reading aloud do: spaces or quotes around it, the word
 * before it, capitals, and O, I or L for 0 and 1. */
bool invite_parse(const char *text, Invite *invite, Error *error);
