#include "formats/save_data.h"

#include "base/limits.h"
#include "base/wire.h"

#include <math.h>
#include <string.h>

enum { VARINT_BITS = 7, VARINT_MORE = 0x80 };

/* Processors differ in the NaN that they make, and equal saves must be equal bytes. */
#define CANONICAL_NAN UINT64_C(0x7ff8000000000000)

static void put_byte(SaveWriter *writer, uint64_t byte) {
    if (writer->out) writer->out[writer->size] = (uint8_t)byte;
    writer->size++;
}

static void put_varint(SaveWriter *writer, uint64_t number) {
    for (; number >= VARINT_MORE; number >>= VARINT_BITS) put_byte(writer, number | VARINT_MORE);
    put_byte(writer, number);
}

SaveWriter save_data_writer(uint8_t *out) {
    SaveWriter writer = {out, 0};
    put_byte(&writer, SAVE_DATA_VERSION);
    return writer;
}

void save_data_put(SaveWriter *writer, SaveToken token) {
    put_byte(writer, token.tag);
    if (token.tag == SAVE_INTEGER) {
        uint64_t doubled = (uint64_t)token.integer << 1;
        put_varint(writer, token.integer < 0 ? ~doubled : doubled);
    } else if (token.tag == SAVE_FLOAT) {
        uint64_t bits = CANONICAL_NAN;
        if (!isnan(token.number)) memcpy(&bits, &token.number, sizeof bits);
        for (size_t i = 0; i < sizeof bits; i++) put_byte(writer, bits >> 8 * i);
    } else if (token.tag == SAVE_STRING) {
        put_varint(writer, token.string.size);
        if (writer->out) memcpy(writer->out + writer->size, token.string.data, token.string.size);
        writer->size += token.string.size;
    } else if (token.tag == SAVE_TABLE) {
        put_varint(writer, token.length);
    }
}

Bytes save_data_tokens(Bytes payload) {
    return bytes_after(payload, 1);
}

static bool take_varint(Bytes *tokens, uint64_t *number) {
    *number = 0;
    uint64_t byte;
    for (int shift = 0; shift < 64 && wire_take(tokens, 1, &byte); shift += VARINT_BITS) {
        *number |= (byte & (VARINT_MORE - 1)) << shift;
        if (byte < VARINT_MORE) return true;
    }
    return false;
}

bool save_data_take(Bytes *tokens, SaveToken *token) {
    uint64_t tag, value;
    if (!wire_take(tokens, 1, &tag) || tag > SAVE_TABLE) return false;
    token->tag = (SaveTag)tag;
    switch (token->tag) {
    case SAVE_INTEGER:
        if (!take_varint(tokens, &value)) return false;
        token->integer = (int64_t)(value & 1 ? ~(value >> 1) : value >> 1);
        return true;
    case SAVE_FLOAT:
        if (!wire_take(tokens, sizeof value, &value)) return false;
        memcpy(&token->number, &value, sizeof value);
        return true;
    case SAVE_STRING:
        return take_varint(tokens, &value) && wire_take_bytes(tokens, value, &token->string);
    case SAVE_TABLE:
        if (!take_varint(tokens, &value) || value > tokens->size) return false;
        token->length = (size_t)value;
        return true;
    default: return true;
    }
}

static bool check_table(Bytes *tokens, size_t length, int depth);

/* `depth` is that of the table which holds the value. */
static bool check_value(Bytes *tokens, int depth) {
    SaveToken token;
    if (!save_data_take(tokens, &token) || token.tag == SAVE_END) return false;
    return token.tag != SAVE_TABLE || check_table(tokens, token.length, depth + 1);
}

static bool check_table(Bytes *tokens, size_t length, int depth) {
    if (depth > MAX_SAVE_DEPTH) return false;
    for (size_t i = 0; i < length; i++) {
        if (!check_value(tokens, depth)) return false;
    }
    for (SaveToken key; save_data_take(tokens, &key);) {
        if (key.tag == SAVE_END) return true;
        if (key.tag == SAVE_TABLE || (key.tag == SAVE_FLOAT && isnan(key.number))) return false;
        if (!check_value(tokens, depth)) return false;
    }
    return false;
}

/* Checking a value is also the way past it. */
bool save_data_enter(Bytes *tokens, const char *name) {
    SaveToken table, key;
    if (!save_data_take(tokens, &table) || table.tag != SAVE_TABLE) return false;
    for (size_t i = 0; i < table.length; i++) check_value(tokens, 0);
    while (save_data_take(tokens, &key) && key.tag != SAVE_END) {
        if (key.tag == SAVE_STRING && bytes_is(key.string, name)) return true;
        check_value(tokens, 0);
    }
    return false;
}

bool save_data_check(Bytes payload, Error *error) {
    if (payload.size > MAX_SAVE_BYTES) {
        return error_set(error, "the save data is over the limit of %zu MiB", MAX_SAVE_BYTES / MIB);
    }
    if (payload.size > 0 && payload.data[0] > SAVE_DATA_VERSION) {
        return error_set(error, "the save data needs a newer version of Cairn");
    }
    if (payload.size > 1 && payload.data[0] == SAVE_DATA_VERSION && payload.data[1] == SAVE_TABLE) {
        Bytes tokens = save_data_tokens(payload);
        if (check_value(&tokens, 0) && tokens.size == 0) return true;
    }
    return error_set(error, "the save data is damaged");
}
