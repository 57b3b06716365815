#include "workbench/profile.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

enum { SLOTS = 4096, MAX_PROBES = 32, SHOWN = 20 };

typedef struct {
    uint64_t key, calls, ns;
    char place[80], name[40];
} Row;

/* All of it is allocated beforehand, since it is filled in inside frames. */
struct Profile {
    uint64_t (*clock)(void);
    uint64_t since;
    Row *running; /* NULL outside the cart's Lua functions */
    Row rows[SLOTS];
};

/* NULL for a C function, or once the table is full. */
static Row *row_of(Profile *profile, lua_State *L, lua_Debug *call) {
    lua_getinfo(L, "S", call);
    if (call->source[0] != '@') return NULL;
    uint64_t key = hash_bytes(HASH_START, call->source, call->srclen) + (uint64_t)call->linedefined;
    for (uint64_t probe = 0; probe < MAX_PROBES; probe++) {
        Row *row = &profile->rows[(key + probe) % SLOTS];
        if (row->place[0] && row->key != key) continue;
        if (!row->place[0]) {
            Note place = NOTE_IN(row->place), name = NOTE_IN(row->name);
            note_format(&place, "%s:%d", call->short_src, int_max(call->linedefined, 1));
            fault_name_function(L, call, &name);
            row->key = key;
        }
        return row;
    }
    return NULL;
}

/* Time in a C function counts for the Lua function that called it. */
static Row *innermost_row(Profile *profile, lua_State *L, int level) {
    lua_Debug call;
    for (; lua_getstack(L, level, &call); level++) {
        Row *row = row_of(profile, L, &call);
        if (row) return row;
    }
    return NULL;
}

static void observe(lua_State *L, lua_Debug *event) {
    Profile *profile = script_of(L)->outside->observer_data;
    uint64_t now = profile->clock();
    /* Frames begin with a call that has no caller. After an error, `running` is stale until then.
     */
    lua_Debug caller;
    bool first =
        event->event == LUA_HOOKCALL && L == script_of(L)->main && !lua_getstack(L, 1, &caller);
    if (profile->running && !first) profile->running->ns += now - profile->since;
    if (first) profile->running = NULL;

    if (event->event == LUA_HOOKRET) {
        profile->running = innermost_row(profile, L, 1);
    } else {
        Row *row = row_of(profile, L, event);
        if (row) row->calls++;
        if (row) profile->running = row;
    }
    profile->since = profile->clock();
}

Profile *profile_create(Console *console, uint64_t (*clock)(void)) {
    Profile *profile = memory_alloc(1, sizeof *profile);
    profile->clock = clock;
    console_observe(console, observe, profile);
    return profile;
}

void profile_destroy(Profile *profile) {
    free(profile);
}

static int costlier_first(const void *first, const void *second) {
    const Row *a = first, *b = second;
    return (a->ns < b->ns) - (a->ns > b->ns);
}

void profile_format(const Profile *profile, Buffer *out) {
    Row *rows = memory_copy(profile->rows, sizeof profile->rows);
    qsort(rows, SLOTS, sizeof *rows, costlier_first);
    double total = 0;
    for (int i = 0; i < SLOTS; i++) total += (double)rows[i].ns;
    buffer_format(out,
                  "The costliest functions, each with the API calls that it makes:\n"
                  "%6s %10s %10s  %s\n",
                  "share", "ms", "calls", "function");
    for (const Row *row = rows; row < rows + SHOWN && row->ns > 0; row++) {
        buffer_format(out, "%5.1f%% %10.2f %10llu  %s %s\n", 100 * (double)row->ns / total,
                      (double)row->ns / 1e6, (unsigned long long)row->calls, row->place, row->name);
    }
    free(rows);
}
