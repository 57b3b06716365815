/* A cart's Lua state, living in an arena, and the limits that it runs under.
 *
 * A limit is never a Lua error, so pcall cannot catch it: the engine jumps straight out of Lua.
 * That leaves the state in pieces, which is harmless, because after any failure the whole arena
 * is restored or reset. */
#pragma once

#include "base/arena.h"
#include "base/countdown.h"
#include "base/note.h"
#include "base/random.h"
#include "cart/cart.h"
#include "script/fault.h"

#include <lauxlib.h>
#include <lua.h>
#include <setjmp.h>
#include <stdatomic.h>

enum {
    SCRIPT_MAX_THREADS = 200, /* coroutines that run one inside another */
    SCRIPT_MAX_TOPICS = 1024,
};

typedef struct {
    int ms;               /* of processor time; 0 for no limit */
    const char *activity; /* what it is for, as errors name it: "the frame" */
    bool can_be_raised;   /* by --frame-limit, which the error then suggests */
} TimeLimit;

/* A script_run under way. */
typedef struct {
    jmp_buf escape;
    TimeLimit limit;
    uint64_t began, cpu_began;
    bool raised; /* it is ending with a Lua error, and not at a limit */
} ScriptRun;

/* How the reloader follows the loading of modules. Each may be NULL. */
typedef struct {
    void *user;
    /* May push the file's main function and give true, in place of compiling it. */
    bool (*recall)(void *user, lua_State *L, const CartFile *file);
    void (*compiled)(void *user, lua_State *L, const CartFile *file); /* which is on top */
    void (*born)(void *user, uint32_t birth);
} LoadHooks;

/* How the debugger follows frames that it runs only to look at them. Those give no warnings. */
typedef struct {
    lua_Hook hook;
    int mask;
    void (*left)(lua_State *thread); /* it has yielded or ended */
    void (*raised)(lua_State *L);    /* an error ends the run, and its calls are still there */
} Tracer;

/* What a script keeps outside the arena, where restoring does not undo it. */
typedef struct {
    Note printed, warnings;
    Fault fault;
    uint64_t topics[SCRIPT_MAX_TOPICS]; /* a set of hashes: see script_first_time */
    lua_Hook observer;                  /* if set, is told of every call and return */
    void *observer_data;
    Tracer *tracer; /* if set, takes the observer's place */
    LoadHooks load_hooks;
    const atomic_bool *unwanted; /* if set, it ends a run as a limit does */
    ScriptRun *run;              /* while there is one */
} ScriptOutside;

typedef struct {
    Countdown countdown; /* for loops in plain C; first, so that it leads back here */
    lua_State *main;
    Arena *arena;
    const Cart *cart;
    ScriptOutside *outside;
    Random random;

    lua_State *threads[SCRIPT_MAX_THREADS]; /* those that are running, outermost first */
    int thread_count;

    size_t memory_limit;
    size_t collect_above;
    size_t excused;  /* bytes that do not count against the limit, during a reload */
    bool memory_due; /* the arena is past collect_above, or has refused a block */
    size_t largest;  /* the size of the largest block so far: see BYTES_A_POLL */
    size_t refused;  /* the size of the block that was refused, or 0 */

    /* Each object that a module's top level makes is "born": it takes the next number as its arena
     * tag. That lets a reload recognise it, wherever it has gone since. */
    uint32_t births;
    int loading;         /* modules whose top level is running */
    bool compiling;      /* what the compiler makes is not counted */
    uint32_t unsurveyed; /* functions that were loaded since console/survey.h last looked */

    /* For reloading. A top level that has used pixels or tiles must run again when they are edited.
     * init does not run again, so it misses an edit to the maps that it used (api/map_view.h). */
    bool top_level_uses_art;
    uint8_t init_map_uses[128];
} Script;

static inline Script *script_of(lua_State *L) {
    return luai_extra(L)->owner;
}

/* Every function that tells the cart a pixel or a tile, or changes one of a file's, calls this. */
static inline void script_note_art_use(lua_State *L) {
    Script *script = script_of(L);
    if (script->loading > 0) script->top_level_uses_art = true;
}

/* An arena that lets a script use all of `memory_limit` among garbage and gaps, and if it
 * `reloads`, run two more top levels beside itself. It will soon use the `expected` bytes. NULL if
 * the system has no room. */
Arena *script_arena_create(size_t memory_limit, size_t expected, bool reloads, Error *error);
void script_arena_destroy(Arena *arena);

/* Makes an empty Lua state. `script` lies in `arena`. */
void script_init(Script *script, Arena *arena, ScriptOutside *outside, const Cart *cart,
                 size_t memory_limit);

/* Tables, functions, coroutines and the API's objects hash by a serial number, so the order of
 * `pairs` over them depends on this counter, from which each new one takes its number. */
unsigned *script_next_serial(lua_State *L);

/* The number of such an object; NULL for any other value. Change it only while it is no key. */
unsigned *script_serial_of(lua_State *L, int index);

/* Collects all garbage. The collector runs only when told to, since `pairs` order and weak tables
 * depend on when it ran. */
void script_collect(lua_State *L);

/* Ends the frame with an error that pcall cannot catch: for limits. */
_Noreturn void script_abort(lua_State *L, const char *format, ...) PRINTF_LIKE(2, 3);

_Noreturn void script_abort_for_memory(lua_State *L);

/* Bracket any call that runs another thread, so that limits and tracebacks reach into it. */
void script_enter(lua_State *L, lua_State *thread);
void script_leave(lua_State *L);

/* Adds to what the frame prints. */
void script_print(lua_State *L, const char *text, size_t size);

/* Tells the user something on stderr, with the cart's file and line, once for each message. */
void script_warn(lua_State *L, const char *format, ...) PRINTF_LIKE(2, 3);
void script_warn_at(lua_State *L, const char *file, int line, const char *message);

/* True only the first time that this console is asked about `topic`. Restoring does not change
 * that, so the answer may decide a warning and nothing else. */
bool script_first_time(lua_State *L, Bytes topic);
