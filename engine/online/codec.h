/* Lets one description of a message serve both ways: a Codec writes each field, or reads and checks
 * it. Numbers are as in base/wire.h. After a bad field the rest are read as harmless values. */
#pragma once

#include "base/buffer.h"

typedef struct {
    Buffer *out; /* NULL when reading */
    Bytes in;
    bool bad;
} Codec;

/* Whether all was read, and well. */
static inline bool codec_is_done(const Codec *codec) {
    return !codec->bad && codec->in.size == 0;
}

/* A number from `low` to `high` is sent as its distance from `low`, in `size` bytes. Returns the
 * number that was written or read. */
int64_t codec_number(Codec *codec, int64_t value, size_t size, int64_t low, int64_t high);

/* The same in as few bytes as the range needs: 1, 2 or 4. */
void codec_int(Codec *codec, int *field, int low, int high);
void codec_flag(Codec *codec, bool *field);
void codec_bits(Codec *codec, uint64_t *field);
void codec_block(Codec *codec, void *field, size_t size);

/* Each borrows what it reads. */
void codec_string(Codec *codec, Bytes *field, int longest);
void codec_rest(Codec *codec, Bytes *field);

/* Text that will be shown, so only printable UTF-8 passes. `field` has room for any that long. */
void codec_line(Codec *codec, char *field, int characters);
