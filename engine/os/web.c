/* A page's Worker: its clock and its memory. Its files are in web_files.c. */
#include "os/os.h"

#include <stdlib.h>

/* No step of a cart takes this long, so a longer gap is a tab or a machine that slept. */
#define LONGEST_STEP (500 * NS_PER_MS)

__attribute__((import_module("page"), import_name("now"))) double page_milliseconds(void);
__attribute__((import_module("page"), import_name("entropy"))) void page_entropy(void *, size_t);

enum { WASM_PAGE_BYTES = 65536 };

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

void os_pages_expect(void *pages, size_t size) {
    (void)pages, (void)size;
}

void os_pages_unmap(void *pages, size_t size) {
    (void)size;
    free(pages);
}

bool os_entropy(void *out, size_t size) {
    page_entropy(out, size);
    return true;
}

/* A Worker cannot wait, and need not. */
void os_sleep_until(uint64_t moment) {
    (void)moment;
}

/* It only has to differ from those of other tabs. */
int os_process_id(void) {
    static uint32_t id;
    if (!id) os_entropy(&id, sizeof id);
    return (int)(id >> 1);
}

bool os_process_exists(int id) {
    return id == os_process_id();
}

bool os_stop_asked(void) {
    return false;
}

bool os_is_terminal(FILE *stream) {
    (void)stream;
    return false;
}

size_t os_peak_memory(void) {
    return __builtin_wasm_memory_size(0) * WASM_PAGE_BYTES;
}
