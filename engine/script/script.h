/* A cart's Lua state, living in an arena, and the limits that it runs under.
 *
 * A limit is never a Lua error, so pcall cannot catch it: the engine jumps straight out of Lua.
 * That leaves the state in pieces, which is harmless, because after any failure the whole arena
 * is restored or reset. */
#pragma once

#include "base/arena.h"
#include "base/note.h"
#include "base/random.h"
#include "cart/cart.h"
#include "script/fault.h"

#include <lauxlib.h>
#include <lua.h>

enum {
    SCRIPT_MAX_THREADS = 200, /* coroutines that run one inside another */
    SCRIPT_MAX_TOPICS = 1024,
};

/* What a script leaves outside the arena, where restoring does not undo it. */
typedef struct {
    Note printed, warnings;
    Fault fault;
    uint64_t topics[SCRIPT_MAX_TOPICS]; /* a set of hashes: see script_first_time */
    lua_Hook observer;                  /* if set, is told of every call and return */
    void *observer_data;
    struct ScriptRun *run; /* while there is one */
} ScriptOutside;

typedef struct Script {
    lua_State *main;
    Arena *arena;
    const Cart *cart;
    ScriptOutside *outside;
    Random random;

    lua_State *threads[SCRIPT_MAX_THREADS]; /* those that are running, outermost first */
    volatile int thread_count;
    int closing; /* calls of coroutine.close that are under way */

    size_t memory_limit;
    size_t collect_above;
    size_t lent;     /* to tools, since the last collection */
    bool memory_due; /* the arena is past collect_above, or has refused a block */
    size_t refused;  /* the size of the block that was refused, or 0 */

    /* While it is not 0, each new table and function takes the next number as its arena tag.
     * That lets a reload recognise what the top level made, wherever it has gone since. */
    uint32_t birth_number;
    int loading;              /* modules whose top level is running */
    bool top_level_reads_art; /* one has looked at a pixel or a tile, so editing those can change it
                               */
} Script;

static inline Script *script_of(lua_State *L) {
    return *(Script **)lua_getextraspace(L);
}

/* Every function that tells the cart a pixel or a tile calls this. */
static inline void script_note_art_read(lua_State *L) {
    Script *script = script_of(L);
    if (script->loading > 0) script->top_level_reads_art = true;
}

/* The arena size that lets a script use all of `memory_limit` among garbage and gaps. */
size_t script_arena_capacity(size_t memory_limit);

/* Makes an empty Lua state. `script` is zeroed, and lies in `arena`. */
void script_init(Script *script, Arena *arena, ScriptOutside *outside, const Cart *cart,
                 size_t memory_limit);

/* Calls `function` with `data` as a light userdata. A `limit_ms` of 0 is no limit. On failure the
 * fault in `outside` says why; `activity` names what took too long, as in "a frame". */
bool script_run(Script *script, lua_CFunction function, void *data, int limit_ms,
                const char *activity);

/* Collects all garbage. The collector runs only when told to, since `pairs` order and weak tables
 * depend on when it ran. */
void script_collect(lua_State *L);

/* Between these, a tool may use memory past the limit. Collecting its garbage would change later
 * frames, so that is left to the usual collection unless a great deal builds up before one. */
typedef struct {
    size_t used, collect_above;
} ScriptLoan;
ScriptLoan script_begin_loan(Script *script);
void script_end_loan(lua_State *L, ScriptLoan loan);

/* Ends the frame with an error that pcall cannot catch: for limits. */
_Noreturn void script_abort(lua_State *L, const char *format, ...) PRINTF_LIKE(2, 3);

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
