#include "online/codec.h"

#include "base/text.h"
#include "base/wire.h"

int64_t codec_number(Codec *codec, int64_t value, size_t size, int64_t low, int64_t high) {
    uint64_t distance = (uint64_t)value - (uint64_t)low;
    if (codec->out) {
        wire_put(codec->out, distance, size);
    } else if (!wire_take(&codec->in, size, &distance) ||
               distance > (uint64_t)high - (uint64_t)low) {
        codec->bad = true;
        return low;
    }
    return (int64_t)(distance + (uint64_t)low);
}

void codec_int(Codec *codec, int *field, int low, int high) {
    int64_t range = (int64_t)high - low;
    size_t size = range > UINT16_MAX ? 4 : range > UINT8_MAX ? 2 : 1;
    *field = (int)codec_number(codec, *field, size, low, high);
}

void codec_flag(Codec *codec, bool *field) {
    *field = codec_number(codec, *field, 1, 0, 1);
}

void codec_bits(Codec *codec, uint64_t *field) {
    *field = (uint64_t)codec_number(codec, (int64_t)*field, sizeof *field, 0, -1);
}

static void run_of_bytes(Codec *codec, Bytes *field, size_t size) {
    if (codec->out) {
        buffer_append(codec->out, field->data, size);
    } else if (!wire_take_bytes(&codec->in, size, field)) {
        codec->bad = true;
        *field = (Bytes){0};
    }
}

void codec_block(Codec *codec, void *field, size_t size) {
    Bytes bytes = {field, size};
    run_of_bytes(codec, &bytes, size);
    if (!codec->out && bytes.size > 0) memcpy(field, bytes.data, size);
}

void codec_string(Codec *codec, Bytes *field, int longest) {
    int size = (int)field->size;
    codec_int(codec, &size, 0, longest);
    run_of_bytes(codec, field, (size_t)size);
}

void codec_rest(Codec *codec, Bytes *field) {
    run_of_bytes(codec, field, codec->out ? field->size : codec->in.size);
}

void codec_line(Codec *codec, char *field, int characters) {
    Bytes text = codec->out ? bytes_of(field) : (Bytes){0};
    codec_string(codec, &text, characters * UTF8_MAX_BYTES);
    if (codec->out) return;
    codec->bad |= utf8_length(text) > characters;
    for (Bytes rest = text; rest.size > 0;) codec->bad |= !utf8_take_printable(&rest);
    size_t size = codec->bad ? 0 : text.size;
    if (size > 0) memcpy(field, text.data, size);
    field[size] = '\0';
}
