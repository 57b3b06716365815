/* Runs of bytes: Bytes borrows them, a Buffer owns them on the heap. */
#pragma once

#include "base/util.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

/* Starts as {0}. Once anything was added, a NUL follows the bytes, so text is a C string. */
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

/* For a buffer that holds an array. */
#define ITEMS_OF(buffer, Type) ((Type *)(buffer).data)
#define ITEM_COUNT(buffer, Type) ((int)((buffer).size / sizeof(Type)))

/* The arguments for printing Bytes with "%.*s". */
#define BYTES_ARGS(bytes) (int)(bytes).size, (const char *)(bytes).data
/* The same for a word from a file, which may be too long for a message. */
#define WORD_ARGS(word) (int)size_min((word).size, 40), (const char *)(word).data

Bytes bytes_of(const char *text);
bool bytes_equal(Bytes a, Bytes b);
bool bytes_is(Bytes bytes, const char *text);
/* Where `text`, which must not be empty, first occurs, or NULL. */
const uint8_t *bytes_find(Bytes bytes, const char *text);

static inline bool bytes_start_with(Bytes bytes, const char *text) {
    size_t size = strlen(text);
    return bytes.size >= size && memcmp(bytes.data, text, size) == 0;
}

/* What follows the first `count`, of which there must be that many. */
static inline Bytes bytes_after(Bytes bytes, size_t count) {
    return count ? (Bytes){bytes.data + count, bytes.size - count} : bytes;
}

/* Adds `size` bytes of no particular value, and returns the first. */
uint8_t *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *data, size_t size);
/* Replaces the contents with `bytes`, which must lie elsewhere. */
void buffer_set(Buffer *buffer, Bytes bytes);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_truncate(Buffer *buffer, size_t size);
void buffer_free(Buffer *buffer);
Buffer buffer_copy(const Buffer *buffer);

static inline Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer->data, buffer->size};
}

static inline const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}
