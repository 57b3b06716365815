#include "base/wire.h"

void wire_set(Buffer *out, size_t at, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++, number >>= 8) out->data[at + i] = (uint8_t)number;
}

void wire_put(Buffer *out, uint64_t number, size_t size) {
    buffer_extend(out, size);
    wire_set(out, out->size - size, number, size);
}

void wire_put_zeros(Buffer *out, size_t count) {
    memset(buffer_extend(out, count), 0, count);
}

void wire_put_string(Buffer *out, Bytes string) {
    wire_put(out, string.size, sizeof(uint32_t));
    buffer_append(out, string.data, string.size);
}

bool wire_take_bytes(Bytes *in, uint64_t size, Bytes *bytes) {
    if (size > in->size) return false;
    *bytes = (Bytes){in->data, (size_t)size};
    *in = bytes_after(*in, (size_t)size);
    return true;
}

bool wire_take(Bytes *in, size_t size, uint64_t *number) {
    Bytes bytes;
    if (!wire_take_bytes(in, size, &bytes)) return false;
    *number = 0;
    for (size_t i = size; i > 0; i--) *number = *number << 8 | bytes.data[i - 1];
    return true;
}

bool wire_take_string(Bytes *in, Bytes *string) {
    uint64_t size;
    return wire_take(in, sizeof(uint32_t), &size) && wire_take_bytes(in, size, string);
}

uint64_t wire_at(Bytes bytes, size_t at, size_t size) {
    Bytes rest = bytes_after(bytes, size_min(at, bytes.size));
    uint64_t number;
    return wire_take(&rest, size, &number) ? number : 0;
}
