/* Save data as bytes: one table of booleans, numbers, strings and tables. A payload is a version
 * byte and then tokens, each a tag byte and what the tag needs:
 *
 *     integer   a varint, zigzag coded        float    8 bytes, lowest first
 *     string    a varint length, the bytes    table    a varint n, the values of keys 1 to n,
 *                                                      other keys each with its value, an end tag
 *
 * Nothing here allocates, so a frame may call it. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum { SAVE_DATA_VERSION = 1 };

typedef enum {
    SAVE_END,
    SAVE_FALSE,
    SAVE_TRUE,
    SAVE_INTEGER,
    SAVE_FLOAT,
    SAVE_STRING,
    SAVE_TABLE,
} SaveTag;

typedef struct {
    SaveTag tag;
    union {
        int64_t integer;
        double number;
        Bytes string;
        size_t length; /* of a table's sequence */
    };
} SaveToken;

/* With no `out` it only counts, which tells how much room to give the next. */
typedef struct {
    uint8_t *out;
    size_t size;
} SaveWriter;

SaveWriter save_data_writer(uint8_t *out);
void save_data_put(SaveWriter *writer, SaveToken token);

/* The tokens of a payload, which must not be empty. */
Bytes save_data_tokens(Bytes payload);

/* Takes one token off the front; false if there is no whole one. */
bool save_data_take(Bytes *tokens, SaveToken *token);

/* Moves `tokens` from a table to the value of its field `name`. False if they are at no table, or
 * it has no such field. They must be from a checked payload. */
bool save_data_enter(Bytes *tokens, const char *name);

/* Whether loadData can read it, within the limits. Every payload from outside must pass this
 * before it reaches a machine. The error names no file. */
bool save_data_check(Bytes payload, Error *error);
