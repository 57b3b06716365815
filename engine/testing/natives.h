/* What test files need from C: running frames, giving input and looking at the screen.
 * engine/testing/harness.lua builds the rest on these. */
#pragma once

#include "cart/cart.h"
#include "gfx/shot.h"
#include "timeline/replay.h"

#include <lua.h>

enum { HASH_TEXT_SIZE = 17 }; /* 16 hex digits and a NUL */

/* A .replay file, read beforehand, since nothing inside Lua may use the heap. */
typedef struct {
    const char *name;
    Replay replay;
    bool ok;
    Error error;
} TestReplay;

typedef struct {
    FrameInput input; /* for the next frame */
    TestReplay *replays;
    size_t replay_count;
} TestNatives;

/* Reads the cart's replays, whose names it borrows. */
void test_natives_init(TestNatives *natives, const Cart *cart);
void test_natives_free(TestNatives *natives);
/* Pushes a table of the functions. */
void test_natives_push(lua_State *L, TestNatives *natives);

/* What screenHash gives: a hash of the pixels, and of their colours if those are not the cart's
 * `own`. */
void test_hash_picture(const Shot *picture, const Palette *own, char text[HASH_TEXT_SIZE]);
