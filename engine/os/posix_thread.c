#include "os/thread.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdlib.h>

struct OsThread {
    pthread_t handle;
    void (*run)(void *data);
    void *data;
};

static void *enter(void *self) {
    const OsThread *thread = self;
    thread->run(thread->data);
    return NULL;
}

OsThread *os_thread_start(void (*run)(void *data), void *data) {
    OsThread *thread = memory_copy(&(OsThread){.run = run, .data = data}, sizeof *thread);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    int failure = pthread_create(&thread->handle, &attributes, enter, thread);
    pthread_attr_destroy(&attributes);
    if (failure) free(thread);
    return failure ? NULL : thread;
}

void os_thread_join(OsThread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}
