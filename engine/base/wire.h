/* Numbers and strings in Cairn's binary formats: the lowest byte first on every processor. */
#pragma once

#include "base/buffer.h"

void wire_put(Buffer *out, uint64_t number, size_t size);

/* Replaces `size` bytes that are there already. */
void wire_set(Buffer *out, size_t at, uint64_t number, size_t size);
void wire_put_zeros(Buffer *out, size_t count);
/* A four-byte length, then the bytes. */
void wire_put_string(Buffer *out, Bytes string);

/* Each takes from the front of `in`, and is false if too little is left. None allocates. */
bool wire_take(Bytes *in, size_t size, uint64_t *number);
bool wire_take_bytes(Bytes *in, uint64_t size, Bytes *bytes);
bool wire_take_string(Bytes *in, Bytes *string);

/* The number at a place in `bytes`, or 0 if it does not lie wholly within them. */
uint64_t wire_at(Bytes bytes, size_t at, size_t size);
