/* Lua source: the text before a form feed is booted, and the text after it reloaded over that.
 * Most changes give errors, so this also tries the error reports and their hints. */
#include "fuzz.h"

#include "base/random.h"
#include "workbench/prompt/evaluate.h"
#include "workbench/reload/reload.h"

#include <string.h>

enum { RELOAD_LIMIT_MS = 1000 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room) __attribute__((weak));
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

static size_t some_line_start(const uint8_t *data, size_t size, Random *random) {
    size_t at = (size_t)random_between(random, 0, (int64_t)size);
    while (at > 0 && data[at - 1] != '\n') at--;
    return at;
}

/* Changing bytes rarely leaves valid Lua, so half of the changes copy or delete a whole line. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    Random random = random_seeded(seed);
    size_t from = some_line_start(data, size, &random), to = some_line_start(data, size, &random);
    const uint8_t *end = memchr(data + from, '\n', size - from);
    size_t length = end ? (size_t)(end + 1 - data) - from : 0;
    int64_t choice = random_between(&random, 0, 3);
    if (choice > 1 || length == 0 || size + length > room)
        return LLVMFuzzerMutate(data, size, room);
    if (choice == 0) {
        memmove(data + from, data + from + length, size - from - length);
        return size - length;
    }
    memmove(data + to + length, data + to, size - to);
    memmove(data + to, data + from + (from >= to ? length : 0), length);
    return size + length;
}

/* It follows every pointer, and so finds any that a reload left dangling. */
static int collect(lua_State *L) {
    script_collect(L);
    return 0;
}

static bool step(Console *console) {
    return fuzz_step(console, STEP_UNHEARD) && console_picture(console, 0) &&
           console_call(console, collect, NULL, 0);
}

void fuzz_one(Bytes input) {
    Console *console = fuzz_console();
    Cart *carts[2] = {fuzz_cart(fuzz_until(&input, '\f'), ASSETS_USUAL), NULL};
    carts[1] = fuzz_cart(input, (Assets)(input.size % ASSETS_COUNT));
    Buffer said = {0};
    Snapshot before = {0};
    Reloader *reloader = reloader_create(console);
    bool running = fuzz_boot(console, carts[0], (Bytes){0}) && step(console);
    for (int turn = 1; turn <= 2 && running; turn++) {
        console_snapshot(console, &before);
        reloader_apply(reloader, &before, carts[turn % 2], &(Start){.seed = 1}, RELOAD_LIMIT_MS,
                       &said);
        reloader_list_stale(reloader, &said);
        running = step(console);
    }
    Snapshot before_line = {0};
    if (running) evaluate_line(console, "a, b, c", &before_line, &said);
    snapshot_free(&before_line);
    if (!running) fault_format(console_fault(console), &said);
    reloader_destroy(reloader);
    snapshot_free(&before);
    buffer_free(&said);
    cart_release(carts[0]);
    cart_release(carts[1]);
}
