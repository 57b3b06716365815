#include "workbench/profile.h"

#include "base/memory.h"
#include "os/os.h"
#include "workbench/reload/value.h"

#include <stdlib.h>

enum {
    SHOWN = 20,
    SAMPLE_NS = 4000,
    LONG_NS = 200000,    /* with no call, so that it may not all be the cart's */
    SAMPLED_CALLS = 500, /* the innermost, of a deeper stack */
};

/* NULL for a C function, or once the table is full. */
static ProfileRow *row_of(Profile *profile, lua_State *L, CallInfo *call) {
    const Proto *code = isLua(call) ? clLvalue(s2v(call->func.p))->p : NULL;
    if (!code || !code->source || getstr(code->source)[0] != '@') return NULL;
    TValue source = value_of(code->source);
    uint64_t key = mix(value_hash(&source), (uint64_t)code->linedefined);
    size_t at = key % COUNT_OF(profile->slots);
    for (; profile->slots[at]; at = (at + 1) % COUNT_OF(profile->slots)) {
        ProfileRow *row = &profile->rows[profile->slots[at] - 1];
        if (row->key == key) return row;
    }
    if (profile->row_count == PROFILE_ROWS) return NULL;
    ProfileRow *row = &profile->rows[profile->row_count];
    profile->slots[at] = (uint16_t)++profile->row_count;
    *row = (ProfileRow){.line = int_max(code->linedefined, 1), .key = key};
    Note file = NOTE_IN(row->file), name = NOTE_IN(row->name);
    note_format(&file, "%s", getstr(code->source) + 1);
    fault_name_function(L, &(lua_Debug){.i_ci = call}, &name);
    return row;
}

static ProfileRow *innermost_row(Profile *profile, lua_State *L, CallInfo *call) {
    ProfileRow *row = NULL;
    for (; call && !row; call = call->previous) row = row_of(profile, L, call);
    return row;
}

static void add_to_total(const Profile *profile, ProfileRow *row, uint64_t ns) {
    if (!row || row->sample == profile->samples) return; /* it calls itself */
    row->sample = profile->samples;
    row->total_ns += ns;
}

/* Charges all the calls under way, but for the innermost, which is only now beginning or ending. */
static void sample_stack(Profile *profile, lua_State *L) {
    const Script *script = script_of(L);
    uint64_t ns = profile->unsampled - profile->unsampled % SAMPLE_NS;
    profile->unsampled -= ns;
    profile->samples++;
    add_to_total(profile, profile->running, ns);
    for (int i = script->thread_count - 1, room = SAMPLED_CALLS; i >= 0; i--) {
        lua_State *thread = script->threads[i];
        CallInfo *call = thread == L ? L->ci->previous : thread->ci;
        for (; call && room > 0; call = call->previous, room--)
            add_to_total(profile, row_of(profile, thread, call), ns);
    }
}

/* The time that other programs have had the processor for, since this was last asked. That clock is
 * slow to read. */
static uint64_t take_time_away(Profile *profile, uint64_t now) {
    int64_t lag = (int64_t)(now - os_cpu_time()), away = lag - profile->lag;
    profile->lag = lag;
    return away > 0 ? (uint64_t)away : 0;
}

static void charge(Profile *profile, lua_State *L, uint64_t now) {
    uint64_t ns = now - profile->since;
    if (ns > LONG_NS) {
        uint64_t away = take_time_away(profile, now);
        ns -= away < ns ? away : ns;
    }
    profile->running->own_ns += ns;
    profile->unsampled += ns;
    if (profile->unsampled >= SAMPLE_NS) sample_stack(profile, L);
}

static void observe(lua_State *L, lua_Debug *event) {
    const Script *script = script_of(L);
    Profile *profile = script->outside->observer_data;
    ProfileRow *next;
    if (event->event == LUA_HOOKRET) {
        next = innermost_row(profile, L, L->ci->previous);
        /* A coroutine that ends goes back to whatever resumed it. */
        if (!next && L != script->main) return;
    } else {
        /* A run begins with a call that has no caller. After an error, `running` is stale. */
        if (L == script->main && L->ci->previous == &L->base_ci) {
            profile->running = NULL;
            take_time_away(profile, os_now());
        }
        next = row_of(profile, L, L->ci);
        if (!next) return;
        next->calls++;
    }
    if (next == profile->running) return;
    uint64_t now = os_now();
    if (profile->running) charge(profile, L, now);
    profile->running = next;
    profile->since = now;
}

Profile *profile_create(void) {
    return memory_alloc(1, sizeof(Profile));
}

void profile_destroy(Profile *profile) {
    free(profile);
}

void profile_watch(Profile *profile, Console *console) {
    const ScriptOutside *outside = console_machine(console)->script.outside;
    profile->other_observer = outside ? outside->observer : NULL;
    profile->other_data = outside ? outside->observer_data : NULL;
    console_observe(console, observe, profile);
    profile->began = os_cpu_time();
}

void profile_end_frame(Profile *profile, Console *console) {
    console_observe(console, profile->other_observer, profile->other_data);
    if (profile->frame_count < PROFILE_FRAMES)
        profile->frame_ns[profile->frame_count] = os_cpu_time() - profile->began;
    profile->frame_count++;
    for (ProfileRow *row = profile->rows; row < profile->rows + profile->row_count; row++) {
        uint64_t ns = row->total_ns - row->total_before;
        if (ns > row->worst_ns) row->worst_ns = ns;
        row->total_before = row->total_ns;
    }
}

void profile_clear(Profile *profile) {
    memset(profile, 0, offsetof(Profile, rows));
}

static int costlier_first(const void *first, const void *second) {
    const ProfileRow *a = first, *b = second;
    return (a->own_ns < b->own_ns) - (a->own_ns > b->own_ns);
}

void profile_format(const Profile *profile, Buffer *out) {
    size_t count = (size_t)profile->row_count;
    ProfileRow *rows = memory_copy(profile->rows, count * sizeof *rows);
    qsort(rows, count, sizeof *rows, costlier_first);
    double total = 0;
    for (size_t i = 0; i < count; i++) total += (double)rows[i].own_ns;
    buffer_format(out,
                  "The costliest functions, each with the API calls that it makes:\n"
                  "%6s %10s %10s  %s\n",
                  "share", "ms", "calls", "function");
    for (const ProfileRow *row = rows; row < rows + size_min(count, SHOWN) && row->own_ns; row++) {
        buffer_format(out, "%5.1f%% %10.2f %10llu  %s:%d %s\n", 100 * (double)row->own_ns / total,
                      (double)row->own_ns / 1e6, (unsigned long long)row->calls, row->file,
                      row->line, row->name);
    }
    free(rows);
}
