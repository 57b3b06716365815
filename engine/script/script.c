/* The limits on a script's time and memory.
 *
 * Lua counts each thread's jumps and calls down, and calls `poll` when they run out. That looks at
 * the clock. An allocator can neither collect garbage nor say where the cart is, so going past the
 * memory limit only cuts the countdown short, and the next poll does both. */
#include "script/script.h"

#include "base/limits.h"
#include "os/os.h"

#include <lstate.h>

enum {
    RUNAWAY_DEPTH = 100000, /* calls */
    GARBAGE_SHARE = 16,     /* 1/this of the limit is room for garbage, however full the cart is */

    /* One step can do work in proportion to the largest string, table or image, so a cart that has
     * a large one is polled more often. */
    MOST_STEPS = 1024,
    BYTES_A_POLL = 1 << 28,
    WORK_A_POLL = 1 << 18,
};

Arena *script_arena_create(size_t memory_limit, size_t expected, bool reloads, Error *error) {
    size_t size = memory_limit * (reloads ? 3 : 2) + memory_limit / 2 + MIB;
    void *pages = os_pages_map(size);
    if (!pages) {
        error_set(error, "cannot reserve %zu MiB of address space for the console", size / MIB);
        return NULL;
    }
    os_pages_expect(pages, expected);
    return arena_open(pages, size);
}

void script_arena_destroy(Arena *arena) {
    if (arena) os_pages_unmap(arena, arena_close(arena));
}

/* ---- Leaving ---- */

void script_abort(lua_State *L, const char *format, ...) {
    Script *script = script_of(L);
    Error message;
    va_list arguments;
    va_start(arguments, format);
    Note note = NOTE_IN(message.message);
    note_vformat(&note, format, arguments);
    va_end(arguments);

    lua_State *innermost_first[SCRIPT_MAX_THREADS];
    int count = script->thread_count;
    for (int i = 0; i < count; i++) innermost_first[i] = script->threads[count - 1 - i];
    fault_capture(&script->outside->fault, script->cart, message.message, innermost_first, count);
    ScriptOutside *outside = script->outside;
    outside->fault.at_limit = !outside->run->raised;
    if (outside->tracer && outside->run->raised) outside->tracer->raised(L);
    longjmp(outside->run->escape, 1);
}

void script_abort_for_memory(lua_State *L) {
    /* Endless recursion may fill the memory before it reaches Lua's own limit. */
    lua_Debug call;
    if (lua_getstack(L, RUNAWAY_DEPTH, &call)) {
        script_abort(L, "stack overflow: does a function call itself without end?");
    }
    const Script *script = script_of(L);
    size_t mib = script->memory_limit / MIB;
    if (mib < MEMORY_MIB_MIN) {
        script_abort(L, "out of memory: the memory limit for %s is %zu MiB",
                     script->outside->run->limit.activity, mib);
    }
    script_abort(L, "out of memory: a cart's memory limit is %zu MiB%s", mib,
                 mib < MEMORY_MIB_MAX ? ", unless --memory or `memory` in cart.lua raises it" : "");
}

/* ---- Time ---- */

/* The limit is on processor time, but the plain clock is much quicker to read. */
static void check_time(Script *script) {
    const ScriptRun *run = script->outside->run;
    const atomic_bool *unwanted = script->outside->unwanted;
    if (run && unwanted && *unwanted) script_abort(script->main, "it was stopped");
    uint64_t limit = run ? (uint64_t)run->limit.ms * NS_PER_MS : 0;
    if (limit == 0 || os_now() - run->began < limit || os_cpu_time() - run->cpu_began < limit)
        return;
    script_abort(script->main, "%s ran past its time limit of %g s: is this an endless loop?%s",
                 run->limit.activity, run->limit.ms / 1000.0,
                 run->limit.can_be_raised
                     ? " If not, --frame-limit or `frameLimit` in cart.lua raises it"
                     : "");
}

static void on_work_spent(Countdown *countdown) {
    countdown->left = WORK_A_POLL;
    check_time((Script *)countdown);
}

static void poll_soon(Script *script) {
    int count = script->thread_count;
    if (count > 0) luai_extra(script->threads[count - 1])->countdown = 0;
}

static void poll(lua_State *L, LuaPoll reason) {
    Script *script = script_of(L);
    luai_extra(L)->countdown = (int)(BYTES_A_POLL / script->largest);
    if (!script->outside->run) return;
    if (reason == LUA_POLL_NO_MEMORY && script->refused) script_abort_for_memory(L);
    check_time(script);
    /* Collecting waits for Lua code, so a C function's buffers do not count against the cart. */
    bool may_collect = reason == LUA_POLL_STEP && (isLua(L->ci) || script->refused);
    if (script->memory_due && may_collect) script_collect(L);
    if (script->memory_due) poll_soon(script);
}

void script_enter(lua_State *L, lua_State *thread) {
    Script *script = script_of(L);
    if (script->thread_count == SCRIPT_MAX_THREADS) luaL_error(L, "C stack overflow");
    script->threads[script->thread_count++] = thread;
    const Tracer *tracer = script->outside->tracer;
    lua_Hook hook = tracer ? tracer->hook : script->outside->observer;
    if (lua_gethook(thread) != hook)
        lua_sethook(thread, hook, tracer ? tracer->mask : LUA_MASKCALL | LUA_MASKRET, 0);
    if (script->memory_due) poll_soon(script);
}

void script_leave(lua_State *L) {
    Script *script = script_of(L);
    script->thread_count--;
    const Tracer *tracer = script->outside->tracer;
    if (tracer) tracer->left(script->threads[script->thread_count]);
    if (script->memory_due) poll_soon(script);
}

/* ---- Memory ---- */

void script_collect(lua_State *L) {
    Script *script = script_of(L);
    if (script->refused) script_abort_for_memory(L);
    lua_gc(L, LUA_GCCOLLECT);
    size_t used = arena_used(script->arena), limit = script->memory_limit + script->excused;
    if (used > limit) script_abort_for_memory(L);
    /* With some room for garbage, a cart just under the limit does not collect without end. */
    script->collect_above =
        used + limit / GARBAGE_SHARE > limit ? used + limit / GARBAGE_SHARE : limit;
    script->memory_due = false;
    script->refused = 0;
}

/* For a new block, Lua gives the allocator its type in place of an old size. */
static void note_birth(Script *script, void *block, size_t type) {
    if (script->compiling || type < LUA_TTABLE || type > LUA_TTHREAD) return;
    if (script->births == ARENA_MAX_TAG) return;
    arena_set_tag(script->arena, block, ++script->births);
    const LoadHooks *hooks = &script->outside->load_hooks;
    if (hooks->born) hooks->born(hooks->user, script->births);
}

static void *allocate(void *data, void *block, size_t old_size, size_t size) {
    Script *script = data;
    if (size == 0) {
        arena_free(script->arena, block);
        return NULL;
    }
    void *moved =
        block ? arena_resize(script->arena, block, size) : arena_alloc(script->arena, size);
    if (UNLIKELY(script->loading) && moved && !block) note_birth(script, moved, old_size);
    if (UNLIKELY(size > script->largest) && moved) {
        script->largest = size;
        poll_soon(script);
    }
    if (UNLIKELY(!moved || script->refused || arena_used(script->arena) > script->collect_above)) {
        /* Lua answers a refusal by collecting and asking again, which may be granted. */
        if (!moved || size == script->refused) script->refused = moved ? 0 : size;
        script->memory_due = true;
        poll_soon(script);
    }
    return moved;
}

static int panic(lua_State *L) {
    script_abort_for_memory(L);
}

void script_init(Script *script, Arena *arena, ScriptOutside *outside, const Cart *cart,
                 size_t memory_limit) {
    *script = (Script){.countdown = {WORK_A_POLL, on_work_spent},
                       .arena = arena,
                       .cart = cart,
                       .outside = outside,
                       .memory_limit = memory_limit,
                       .collect_above = memory_limit,
                       .largest = BYTES_A_POLL / MOST_STEPS};
    script->main = lua_newstate(allocate, script);
    *luai_extra(script->main) = (LuaExtra){.owner = script, .poll = poll};
    lua_atpanic(script->main, panic);
    lua_gc(script->main, LUA_GCSTOP);
}

/* ---- Serial numbers ---- */

unsigned *script_next_serial(lua_State *L) {
    return &G(L)->nextserial;
}

unsigned *script_serial_of(lua_State *L, int index) {
    lua_pushvalue(L, index);
    const TValue *value = s2v(--L->top.p);
    return iscollectable(value) && !ttisstring(value) ? luai_serial(gcvalue(value)) : NULL;
}
