/* The C library's heap. Every size that reaches it has passed a named limit, so running out is
 * fatal. Nothing here may be called inside a frame, since a limit can end one at any point,
 * and the memory would leak. */
#pragma once

#include "base/util.h"

#include <stddef.h>

/* Zeroed. Like the others, never returns NULL; release with free(). */
void *memory_alloc(size_t count, size_t size);
void *memory_resize(void *block, size_t count, size_t size);

/* A copy with a NUL after it. */
void *memory_copy(const void *data, size_t size);
char *memory_copy_text(const char *text);
char *memory_format(const char *format, ...) PRINTF_LIKE(1, 2);
