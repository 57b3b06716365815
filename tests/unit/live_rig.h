/* For tests that edit a running game: a workbench, its files, and what it has said and stored. */
#pragma once

#include "unit.h"

#include "base/memory.h"
#include "cart_rig.h"
#include "console/build.h"
#include "workbench/prompt/evaluate.h"
#include "workbench/workbench.h"

#include <stdlib.h>

typedef struct {
    Game *game;
    Workbench *bench;
    CartFiles files;
    Buffer said, stored;
    int stores;
    FrameInput input;
} Live;

static void live_hear(void *live, Bytes lines) {
    buffer_append(&((Live *)live)->said, lines.data, lines.size);
}

static void live_store(void *user, Bytes save) {
    Live *live = user;
    buffer_set(&live->stored, save);
    live->stores++;
}

/* Adds or replaces a file. */
static inline void live_write_bytes(Live *live, const char *name, Bytes data) {
    for (size_t i = 0; i < live->files.count; i++) {
        if (strcmp(live->files.items[i].name, name) != 0) continue;
        buffer_set(&live->files.items[i].data, data);
        return;
    }
    Error error;
    assert_true(cart_files_add(&live->files, name, data, &error));
}

static inline void live_write(Live *live, const char *name, const char *text) {
    live_write_bytes(live, name, bytes_of(text));
}

static inline Cart *live_cart(const Live *live) {
    CartFiles files = cart_files_copy(&live->files);
    Error error;
    Cart *cart = cart_build(&files, &(CartRecipe){"game", "main.lua", live->game->cart}, &error);
    if (!cart) fail_msg("%s", error.message);
    return cart;
}

/* Boots `main`, with the files that have been written. */
static inline void live_begin(Live *live, const char *main) {
    Error error;
    if (main) live_write(live, "main.lua", main);
    live->game = game_create(&(GameOptions){.frames = -1, .console.reloads = true},
                             &(GameHooks){live, .warn = live_hear, .store = live_store}, &error);
    live->bench = workbench_create(live->game, NULL, NULL);
    Cart *cart = live_cart(live);
    game_start(live->game, cart);
    cart_release(cart);
    if (!live->game->booted) fail_msg("%s", live->game->fault.message);
}

static inline void live_end(Live *live) {
    workbench_destroy(live->bench);
    game_destroy(live->game);
    cart_files_free(&live->files);
    buffer_free(&live->said);
    buffer_free(&live->stored);
    *live = (Live){0};
}

static inline void live_catch_up(Live *live) {
    while (live->bench->rerun.kind) workbench_tick(live->bench, NULL);
}

/* Whether they all ran. */
static inline bool live_try(Live *live, int frames) {
    live_catch_up(live);
    while (frames > 0 && workbench_tick(live->bench, &live->input)) frames--;
    return frames == 0;
}

static inline void live_play(Live *live, int frames) {
    if (!live_try(live, frames))
        fail_msg("frame %d: %s", live->game->frame + 1, live->game->fault.message);
}

/* Whether the files were taken up. */
static inline bool live_offer(Live *live, EditKind kind) {
    Cart *cart = live_cart(live);
    buffer_truncate(&live->said, 0);
    bool taken = workbench_reload(live->bench, cart, kind);
    cart_release(cart);
    live_catch_up(live);
    return taken;
}

/* Replaces every `old` in a file, without offering it yet. */
static inline void live_change(Live *live, const char *name, const char *old, const char *new) {
    Buffer text = {0};
    for (size_t i = 0; i < live->files.count; i++) {
        if (strcmp(live->files.items[i].name, name) != 0) continue;
        const char *at = buffer_text(&live->files.items[i].data), *found = strstr(at, old);
        if (!found) fail_msg("%s has no '%s'", name, old);
        for (; found; at = found + strlen(old), found = strstr(at, old))
            buffer_format(&text, "%.*s%s", (int)(found - at), at, new);
        buffer_format(&text, "%s", at);
    }
    live_write(live, name, buffer_text(&text));
    buffer_free(&text);
}

static inline void live_edit_file(Live *live, const char *name, const char *old, const char *new) {
    live_change(live, name, old, new);
    if (!live_offer(live, EDIT_SAVED)) fail_msg("%s", live->bench->rejection.message);
}

static inline void live_edit(Live *live, const char *old, const char *new) {
    live_edit_file(live, "main.lua", old, new);
}

/* What an expression gives, with spaces between its values. It leaves no trace. Free it. */
static inline char *live_ask(Live *live, const char *expression) {
    Buffer answer = {0};
    Snapshot before = {0};
    char *code = memory_format("print(%s)", expression);
    evaluate_line(live->game->console, code, &before, &answer);
    console_restore(live->game->console, &before);
    for (size_t i = 0; i < answer.size; i++)
        answer.data[i] = answer.data[i] == '\t' ? ' ' : answer.data[i];
    buffer_truncate(&answer, answer.size - 1);
    snapshot_free(&before);
    free(code);
    return (char *)answer.data;
}

static inline const char *live_notices(Live *live) {
    workbench_poll(live->bench);
    return buffer_text(&live->bench->notices);
}

#define assert_gives(live, expression, expected)  \
    do {                                          \
        char *given = live_ask(live, expression); \
        assert_string_equal(given, expected);     \
        free(given);                              \
    } while (0)

static inline int live_set_up(void **state) {
    *state = memory_alloc(1, sizeof(Live));
    return 0;
}

static inline int live_tear_down(void **state) {
    live_end(*state);
    free(*state);
    return 0;
}

#define LIVE(name) cmocka_unit_test_setup_teardown(name, live_set_up, live_tear_down)
