/* A page's Worker, which has a clock and memory, but no files and no sockets. The web player
 * calls for neither. */
#include "os/os.h"

#include <stdlib.h>

/* No step of a cart takes this long, so a longer gap is a tab or a machine that slept. */
#define LONGEST_STEP (500 * NS_PER_MS)

__attribute__((import_module("page"), import_name("now"))) double page_milliseconds(void);

static uint64_t last_read, awake;

uint64_t os_now(void) {
    uint64_t now = (uint64_t)(page_milliseconds() * NS_PER_MS);
    awake += now - last_read < LONGEST_STEP ? now - last_read : LONGEST_STEP;
    return last_read = now;
}

/* A browser does not tell processor time. The nearest thing is the time spent awake. */
uint64_t os_cpu_time(void) {
    os_now();
    return awake;
}

void *os_pages_map(size_t size) {
    return malloc(size);
}

void os_pages_unmap(void *pages, size_t size) {
    (void)size;
    free(pages);
}
