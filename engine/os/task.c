/* A task on a thread. */
#include "os/task.h"

#include "base/memory.h"
#include "os/thread.h"

#include <stdlib.h>

struct OsTask {
    OsWork work;
    Buffer request;
    OsThread *thread;
    Buffer *_Atomic unheard; /* whoever uses it takes it out first, so neither side ever waits */
    atomic_bool ended, unwanted;
};

static void run(void *data) {
    OsTask *task = data;
    task->work(task, buffer_bytes(&task->request));
    task->ended = true;
}

OsTask *os_task_open(OsWork work, Bytes request) {
    OsTask *task = memory_alloc(1, sizeof *task);
    task->work = work;
    buffer_set(&task->request, request);
    task->thread = os_thread_start(run, task);
    if (task->thread) return task;
    os_task_close(task);
    return NULL;
}

bool os_task_hear(OsTask *task, Buffer *news) {
    bool ended = task->ended;
    Buffer *told = atomic_exchange(&task->unheard, NULL);
    if (told) {
        buffer_append(news, told->data, told->size);
        buffer_free(told);
        free(told);
    }
    return !ended;
}

void os_task_close(OsTask *task) {
    if (!task) return;
    task->unwanted = true;
    if (task->thread) os_thread_join(task->thread);
    os_task_hear(task, &task->request); /* to be freed with it */
    buffer_free(&task->request);
    free(task);
}

void os_task_tell(OsTask *task, Bytes news) {
    Buffer *told = atomic_exchange(&task->unheard, NULL);
    if (!told) told = memory_alloc(1, sizeof *told);
    buffer_append(told, news.data, news.size);
    task->unheard = told;
}

const atomic_bool *os_task_unwanted(const OsTask *task) {
    return &task->unwanted;
}
