#include "base/buffer.h"

#include "base/memory.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Bytes bytes_of(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

bool bytes_equal(Bytes a, Bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

bool bytes_is(Bytes bytes, const char *text) {
    if (bytes.size > 0 && bytes.data[0] != (uint8_t)text[0]) return false; /* as most are */
    return bytes_equal(bytes, bytes_of(text));
}

const uint8_t *bytes_find(Bytes bytes, const char *text) {
    for (const uint8_t *at; bytes.size > 0 && (at = memchr(bytes.data, *text, bytes.size));) {
        bytes = bytes_after(bytes, (size_t)(at - bytes.data));
        if (bytes_start_with(bytes, text)) return at;
        bytes = bytes_after(bytes, 1);
    }
    return NULL;
}

uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    size_t start = buffer->size, needed = start + size + 1;
    if (!buffer->data || needed > buffer->capacity) {
        buffer->capacity = needed > buffer->capacity * 2 ? needed : buffer->capacity * 2;
        buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
    }
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return buffer->data + start;
}

void buffer_append(Buffer *buffer, const void *data, size_t size) {
    uint8_t *end = buffer_extend(buffer, size);
    if (size) memcpy(end, data, size);
}

void buffer_set(Buffer *buffer, Bytes bytes) {
    buffer_truncate(buffer, 0);
    buffer_append(buffer, bytes.data, bytes.size);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    assert(length >= 0);
    vsnprintf((char *)buffer_extend(buffer, (size_t)length), (size_t)length + 1, format, again);
    va_end(again);
    va_end(arguments);
}

void buffer_truncate(Buffer *buffer, size_t size) {
    assert(size <= buffer->size);
    buffer->size = size;
    if (buffer->data) buffer->data[size] = '\0';
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

Buffer buffer_copy(const Buffer *buffer) {
    Buffer copy = {0};
    buffer_append(&copy, buffer->data, buffer->size);
    return copy;
}
