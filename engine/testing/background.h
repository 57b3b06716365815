/* A cart's tests, run as a task so that a window can go on.
 *
 * Its news is a run of records, each of three strings of base/wire.h: a kind, a name and a text.
 *
 *     file      the name of the one that is being loaded
 *     test      the name of the one that is beginning
 *     said      what was printed, or warned of
 *     passed    the test, or with no name the file
 *     failed    the same, and the error's message, then "\0" and its traceback, "\0" and its locals
 *     done      the last. If no test could run, its text says why. */
#pragma once

#include "formats/archive.h"
#include "os/task.h"

/* `file` and `test` choose as in TestPlan, and are empty for all. NULL if it cannot be started. */
OsTask *testing_open_task(const Archive *cart, const char *file, const char *test);
