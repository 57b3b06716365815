/* What task.c needs of a system that has threads. */
#pragma once

#include <stddef.h>

#define THREAD_STACK_BYTES ((size_t)8 << 20) /* as a main thread has, for Lua's deepest calls */

typedef struct OsThread OsThread;

/* NULL on failure. */
OsThread *os_thread_start(void (*run)(void *data), void *data);

/* Waits for it to return, and frees it. */
void os_thread_join(OsThread *thread);
