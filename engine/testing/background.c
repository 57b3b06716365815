#include "testing/background.h"

#include "base/memory.h"
#include "base/wire.h"
#include "console/build.h"
#include "testing/testing.h"

#include <stdlib.h>

enum { MAX_SAID = 20000 }; /* bytes that are kept of what one call printed, and a test in all */

typedef struct {
    OsTask *task;
    size_t said;
} Reporter;

static void tell(const Reporter *reporter, const char *kind, const char *name, Bytes text) {
    Buffer record = {0};
    wire_put_string(&record, bytes_of(kind));
    wire_put_string(&record, bytes_of(name ? name : ""));
    wire_put_string(&record, text);
    os_task_tell(reporter->task, buffer_bytes(&record));
    buffer_free(&record);
}

static void tell_beginning(void *user, const char *file, const char *name) {
    Reporter *reporter = user;
    reporter->said = 0;
    tell(reporter, name ? "test" : "file", name ? name : file, (Bytes){0});
}

/* Of a long text it keeps the end, which is what leads up to a failure. */
static void tell_said(void *user, Bytes lines) {
    Reporter *reporter = user;
    if (lines.size == 0 || reporter->said >= MAX_SAID) return;
    reporter->said += lines.size;
    tell(reporter, "said", NULL, bytes_after(lines, lines.size - size_min(lines.size, MAX_SAID)));
}

static void tell_result(void *user, const char *file, const char *name, const Fault *fault) {
    (void)file;
    Buffer text = {0};
    if (fault)
        buffer_format(&text, "%s%c%s%c%s", fault->message, 0, fault->traceback, 0, fault->locals);
    tell(user, fault ? "failed" : "passed", name, buffer_bytes(&text));
    buffer_free(&text);
}

/* NULL for an empty one. */
static char *take_text(Bytes *request) {
    Bytes text = {0};
    wire_take_string(request, &text);
    return text.size > 0 ? memory_copy(text.data, text.size) : NULL;
}

static void work(OsTask *task, Bytes request) {
    Reporter reporter = {task};
    char *file = take_text(&request), *test = take_text(&request);
    TestPlan plan = {&reporter,
                     tell_result,
                     tell_said,
                     .limit_ms = TEST_LIMIT_MS,
                     .file = file,
                     .test = test,
                     .begins = tell_beginning,
                     .unwanted = os_task_unwanted(task)};
    Archive archive;
    Error error;
    Cart *cart = archive_decode(request, &archive, &error)
                     ? cart_from_archive(&archive, NULL, &error)
                     : NULL;
    bool ran = cart && testing_run(cart, &plan, &error);
    tell(&reporter, "done", NULL, bytes_of(ran ? "" : error.message));
    cart_release(cart);
    free(file);
    free(test);
}

OsTask *testing_open_task(const Archive *cart, const char *file, const char *test) {
    Buffer request = {0};
    wire_put_string(&request, bytes_of(file));
    wire_put_string(&request, bytes_of(test));
    archive_encode(cart, &request);
    OsTask *task = os_task_open(work, buffer_bytes(&request));
    buffer_free(&request);
    return task;
}
