/* Long work that goes on beside the caller: on a thread, or in a page in another Worker. It shares
 * no memory with the caller, so bytes go in and bytes come back. */
#pragma once

#include "base/buffer.h"

#include <stdatomic.h>

typedef struct OsTask OsTask;
typedef void (*OsWork)(OsTask *task, Bytes request);

/* Copies `request`. NULL if the system has no room for it. */
OsTask *os_task_open(OsWork work, Bytes request);

/* Appends all that the work has told since the last call. False once there will be no more. */
bool os_task_hear(OsTask *task, Buffer *news);

/* Stops the work, if it is still going on. Closing NULL does nothing. */
void os_task_close(OsTask *task);

/* ---- For the work ---- */

void os_task_tell(OsTask *task, Bytes news);

/* Once this is true the work must return soon, since os_task_close is waiting for that. */
const atomic_bool *os_task_unwanted(const OsTask *task);
