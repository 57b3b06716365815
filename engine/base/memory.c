#include "base/memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *block) {
    if (block) return block;
    fputs("cairn: the system is out of memory\n", stderr);
    exit(1);
}

void *memory_alloc(size_t count, size_t size) {
    return checked(count && size ? calloc(count, size) : calloc(1, 1));
}

void *memory_resize(void *block, size_t count, size_t size) {
    if (size && count > SIZE_MAX / size) return checked(NULL);
    return checked(realloc(block, count && size ? count * size : 1));
}

void *memory_copy(const void *data, size_t size) {
    char *copy = checked(malloc(size + 1));
    if (size) memcpy(copy, data, size);
    copy[size] = '\0';
    return copy;
}

char *memory_copy_text(const char *text) {
    return memory_copy(text, strlen(text));
}

char *memory_format(const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = memory_alloc(size, 1);
    vsnprintf(text, size, format, again);
    va_end(again);
    va_end(arguments);
    return text;
}
