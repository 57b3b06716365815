/* os/task.h in a page. tasks.js runs the work in another Worker, whose copy of this module has each
 * function at the same address, and passes its news back. There is one task at a time. */
#include "host/web/cairn/cairn.h"

#include "base/memory.h"
#include "base/wire.h"

#include <stdlib.h>

struct OsTask {
    uint32_t number; /* tells its news from the last one's, which may still be on its way */
    Buffer unheard;
    bool ended;
    atomic_bool unwanted; /* never, as the page ends the Worker */
};

static OsTask *current;

OsTask *os_task_open(OsWork work, Bytes request) {
    static uint32_t count;
    if (current) return NULL;
    current = memory_copy(&(OsTask){++count}, sizeof *current);
    Buffer order = {0};
    wire_put(&order, count, 4);
    wire_put(&order, (uintptr_t)work, 4);
    buffer_append(&order, request.data, request.size);
    web_tell("task", buffer_bytes(&order));
    buffer_free(&order);
    return current;
}

void web_task_news(uint32_t number, const uint8_t *news, size_t size, bool ended) {
    if (!current || current->number != number) return;
    buffer_append(&current->unheard, news, size);
    current->ended = ended;
}

bool os_task_hear(OsTask *task, Buffer *news) {
    buffer_append(news, task->unheard.data, task->unheard.size);
    buffer_truncate(&task->unheard, 0);
    return !task->ended;
}

void os_task_close(OsTask *task) {
    if (!task) return;
    web_tell("task-closed", (Bytes){0});
    buffer_free(&task->unheard);
    free(task);
    current = NULL;
}

/* ---- In the other Worker ---- */

void web_task_work(OsWork work, const uint8_t *request, size_t size) {
    work(&(OsTask){0}, (Bytes){request, size});
    web_tell("ended", (Bytes){0});
}

void os_task_tell(OsTask *task, Bytes news) {
    (void)task;
    web_tell("told", news);
    page_flush();
}

const atomic_bool *os_task_unwanted(const OsTask *task) {
    return &task->unwanted;
}
