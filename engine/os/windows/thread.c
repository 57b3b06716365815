#include "os/thread.h"

#include "base/memory.h"
#include "os/windows/internal.h"

#include <stdlib.h>

struct OsThread {
    HANDLE handle;
    void (*run)(void *data);
    void *data;
};

static DWORD WINAPI enter(void *self) {
    const OsThread *thread = self;
    thread->run(thread->data);
    return 0;
}

OsThread *os_thread_start(void (*run)(void *data), void *data) {
    OsThread *thread = memory_copy(&(OsThread){.run = run, .data = data}, sizeof *thread);
    thread->handle = CreateThread(NULL, THREAD_STACK_BYTES, enter, thread,
                                  STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread->handle) return thread;
    free(thread);
    return NULL;
}

void os_thread_join(OsThread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}
