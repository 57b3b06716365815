/* Cairn's settings for Lua, which lua.h includes, and the macros that deps/lua.patch calls. */
#pragma once

#include "base/maths.h"

#include <stdio.h>
#include <string.h>

/* ---- The same machine everywhere ---- */

/* Released carts may count on `a <= b` falling back on __lt. */
#define LUA_COMPAT_LT_LE

/* The seed of string hashes decides the order of `pairs`, so replays depend on this number. */
#define luai_makeseed(L) 0x43616972u

#define luai_numpow(L, a, b) ((void)(L), (b) == 2 ? (a) * (a) : maths_pow(a, b))

/* C libraries round these in different ways. */
#ifdef lmathlib_c
#define sin maths_sin
#define cos maths_cos
#define tan maths_tan
#define asin maths_asin
#define acos maths_acos
#define atan2 maths_atan2
#define exp maths_exp
#define log maths_log
#define log2 maths_log2
#define log10 maths_log10
#endif

/* Processors disagree about the sign and the other bits of a NaN. */
static inline double luai_onenan(double number) {
    return number == number ? number : __builtin_nan("");
}

#undef lua_number2str
#define lua_number2str(out, size, number) snprintf(out, size, LUA_NUMBER_FMT, luai_onenan(number))

/* As snprintf for one "%a", which C libraries write in different ways. */
int hex_float_format(char *out, size_t size, const char *format, double number);

#undef lua_number2strx
#define lua_number2strx(L, out, size, format, number) \
    ((void)(L), hex_float_format(out, size, format, number))

/* A library that Cairn loads may set the locale. */
#undef lua_getlocaledecpoint
#define lua_getlocaledecpoint() '.'
#ifdef LUA_CORE
#define strcoll strcmp
#endif

/* WebAssembly has no computed goto, and a compiler's stand-in for one is slower than a switch. */
#ifdef __wasm__
#define LUA_USE_JUMPTABLE 0
#endif

/* ---- The countdown ---- */

/* Why Lua calls `poll`, which may jump out of it for good. */
typedef enum {
    LUA_POLL_STEP,      /* the countdown has run out where garbage may be collected */
    LUA_POLL_BUSY,      /* Lua is compiling or collecting, so it may not */
    LUA_POLL_NO_MEMORY, /* it is about to raise that error */
} LuaPoll;

struct lua_State;

/* The iterators of `ipairs` and `pairs`, which shortcuts.h knows by their addresses. */
int ipairsaux(struct lua_State *L);
int luaB_next(struct lua_State *L);

/* Kept in front of each thread. A new thread takes a copy of the main thread's. */
typedef struct {
    void *owner;
    void (*poll)(struct lua_State *L, LuaPoll reason); /* sets the countdown again; may be NULL */
    int countdown; /* jumps, calls and turns of a C loop that may pass before the next poll */
} LuaExtra;

#undef LUA_EXTRASPACE
#define LUA_EXTRASPACE ((sizeof(LuaExtra) + 7) / 8 * 8)
#define luai_extra(L) ((LuaExtra *)((char *)(L)-LUA_EXTRASPACE))
#define luai_userstateopen(L) (*luai_extra(L) = (LuaExtra){0})
#define luai_userstatethread(L, thread) (luai_extra(thread)->countdown = 0)

__attribute__((cold, noinline, unused)) static void luai_poll(struct lua_State *L, LuaPoll reason) {
    luai_extra(L)->countdown = 1 << 30;
    if (luai_extra(L)->poll) luai_extra(L)->poll(L, reason);
}

#define luai_countdown(L) __builtin_expect(--luai_extra(L)->countdown < 0, 0)
#define luai_expired(L) (luai_extra(L)->countdown < 0)

/* For each turn of a loop in C that a cart can make as long as it likes. */
#define luai_tick(L) (luai_countdown(L) ? luai_poll(L, LUA_POLL_STEP) : (void)0)
