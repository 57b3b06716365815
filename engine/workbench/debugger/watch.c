#include "workbench/debugger/watch.h"

#include "base/hash.h"
#include "base/text.h"
#include "script/values.h"
#include "workbench/debugger/variables.h"

#include <math.h>

#define ABSENT ((TValue){.tt_ = LUA_TDEADKEY})

static bool is_absent(const TValue *value) {
    return rawtt(value) == LUA_TDEADKEY;
}

void watch_free(Watch *watch) {
    Buffer *const buffers[] = {&watch->title,     &watch->name,   &watch->file,
                               &watch->described, &watch->before, &watch->after};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
    *watch = (Watch){0};
}

/* ---- Choosing what to watch ---- */

static void take_table(lua_State *L, Trace *trace, void *user) {
    (void)trace;
    TValue value = value_on_top(L);
    if (!ttistable(&value)) luaL_error(L, "it is a field of a %s value", luaL_typename(L, -1));
    ((Watch *)user)->holder.id = object_id(L, gcvalue(&value));
}

static void take_key(lua_State *L, Trace *trace, void *user) {
    (void)trace;
    Watch *watch = user;
    watch->key = value_on_top(L);
    if (ttisnil(&watch->key)) luaL_error(L, "its key is nil");
    if (ttisstring(&watch->key)) buffer_set(&watch->name, to_bytes(L, -1));
    if (value_is_object(&watch->key)) watch->key_object.id = object_id(L, gcvalue(&watch->key));
}

typedef struct {
    Watch *watch;
    const Call *call;
} Naming;

/* The file whose top level declares that variable, or NULL. */
static const char *declaring_file(lua_State *L, Trace *trace, const char *name, const UpVal *cell) {
    const CartFiles *files = &script_of(L)->cart->files;
    for (size_t i = 0; i < files->count; i++) {
        Meaning top;
        if (expression_top_local(L, trace, files->items[i].name, name, &top) &&
            closure_cell(top.closure, name) == cell)
            return files->items[i].name;
    }
    return NULL;
}

static void take_name(lua_State *L, Trace *trace, void *user) {
    Watch *watch = ((Naming *)user)->watch;
    const Call *call = ((Naming *)user)->call;
    const char *name = buffer_text(&watch->name);
    Meaning meaning = expression_meaning(L, trace, call, name);
    if (meaning.kind == NAME_GLOBAL) {
        lua_pushglobaltable(L);
        take_table(L, trace, watch);
        lua_pushstring(L, name);
        watch->key = value_on_top(L);
    } else if (meaning.kind == NAME_LOCAL) {
        watch->kind = WATCH_LOCAL;
        watch->holder.id = object_id(L, obj2gco(call->thread));
        watch->depth = trace_depth(trace, call);
        watch->slot = meaning.local;
        watch->line_defined = call_code(call)->linedefined;
    } else {
        watch->kind = WATCH_UPVALUE;
        watch->holder.id = object_id(L, obj2gco(meaning.closure));
        const char *file = declaring_file(L, trace, name, closure_cell(meaning.closure, name));
        if (file) buffer_set(&watch->file, bytes_of(file));
    }
}

bool watch_begin(Watch *watch, Trace *trace, const Call *call, Bytes code, Error *error) {
    watch_free(watch);
    buffer_set(&watch->title, text_trim(code));
    Buffer table = {0}, key = {0};
    bool begun = expression_split(code, &table, &key) ||
                 error_set(error, "only a variable or a table's field can be set");
    if (begun && table.size == 0) {
        buffer_set(&watch->name, buffer_bytes(&key));
        begun = expression_errand(trace, take_name, &(Naming){watch, call}, error);
    } else if (begun) {
        begun = expression_evaluate(trace, call, buffer_bytes(&table), take_table, watch, error) &&
                expression_evaluate(trace, call, buffer_bytes(&key), take_key, watch, error);
    }
    buffer_free(&table);
    buffer_free(&key);
    return begun;
}

void watch_begin_pixel(Watch *watch, int x, int y) {
    watch_free(watch);
    *watch = (Watch){.kind = WATCH_PIXEL, .x = x, .y = y};
    buffer_format(&watch->title, "the pixel at %d, %d", x, y);
}

/* ---- Finding it again ---- */

/* What it points to is kept from the collector, in a state that will be thrown away. */
static void find_objects(lua_State *L, Trace *trace, void *user) {
    Watch *watch = user;
    const char *name = buffer_text(&watch->name);
    Meaning top;
    if (!watch->ready && watch->file.size > 0 &&
        expression_top_local(L, trace, buffer_text(&watch->file), name, &top))
        watch->holder = (Sought){object_id(L, obj2gco(top.closure)), obj2gco(top.closure)};
    if (!watch->holder.object) watch->holder.object = object_find(L, watch->holder.id);
    TValue holder = value_of(watch->holder.object);
    watch->cell = ttisLclosure(&holder) ? closure_cell(clLvalue(&holder), name) : NULL;

    if (watch->key_object.id) {
        watch->key_object.object = object_find(L, watch->key_object.id);
        watch->key = value_of(watch->key_object.object);
    } else if (ttisstring(&watch->key)) {
        lua_pushlstring(L, name, watch->name.size);
        watch->key = value_on_top(L);
    }
    lua_createtable(L, 2, 0);
    value_push(L, &holder);
    lua_rawseti(L, -2, 1);
    value_push(L, &watch->key);
    lua_rawseti(L, -2, 2);
    lua_rawseti(L, LUA_REGISTRYINDEX, DEBUGGER_WATCHED);
}

static bool is_new(const Sought *sought, unsigned from, unsigned to) {
    return !sought->object && sought->id && (unsigned)sought->id - from < to - from;
}

static void notice_births(Watch *watch, Trace *trace) {
    unsigned from = watch->serial;
    watch->serial = G(trace->thread)->nextserial;
    if (is_new(&watch->holder, from, watch->serial) ||
        is_new(&watch->key_object, from, watch->serial))
        expression_errand(trace, find_objects, watch, &(Error){""});
}

/* ---- Values ---- */

static TValue read_local(const Watch *watch, Trace *trace) {
    lua_State *thread = gco2th(watch->holder.object);
    Call call = {thread, thread->ci};
    int depth = trace_depth(trace, &call);
    for (; depth > watch->depth; depth--) call.info = call.info->previous;
    if (depth < watch->depth || !isLua(call.info) ||
        call_code(&call)->linedefined != watch->line_defined)
        return ABSENT;
    TValue value;
    const char *name = call_local(&call, watch->slot, &value);
    return name && strcmp(name, buffer_text(&watch->name)) == 0 ? value : ABSENT;
}

static TValue read_value(const Watch *watch, Trace *trace) {
    if (!watch->holder.object) return ABSENT;
    if (watch->kind == WATCH_FIELD) return table_get(gco2t(watch->holder.object), &watch->key);
    if (watch->kind == WATCH_LOCAL) return read_local(watch, trace);
    return watch->cell ? *watch->cell->v.p : ABSENT;
}

/* It follows no pointer, since the older of the two may be to what has been collected. */
static bool is_surely_same(const TValue *a, const TValue *b) {
    if (rawtt(a) != rawtt(b)) return false;
    if (ttisnumber(a)) return a->value_.i == b->value_.i;
    return iscollectable(a) ? gcvalue(a) == gcvalue(b) : !ttislcf(a) || fvalue(a) == fvalue(b);
}

/* All NaNs are one. */
static Fingerprint fingerprint(const TValue *value) {
    uint64_t bits = 0;
    if (ttisstring(value)) {
        bits = hash_bytes(HASH_START, getstr(tsvalue(value)), tsslen(tsvalue(value)));
    } else if (value_is_object(value)) {
        bits = *luai_serial(gcvalue(value));
    } else if (ttislcf(value)) {
        bits = (uintptr_t)fvalue(value);
    } else if (ttisinteger(value) || (ttisfloat(value) && !isnan(fltvalue(value)))) {
        bits = (uint64_t)value->value_.i + 1;
    }
    return (Fingerprint){ttisnil(value) ? LUA_VNIL : rawtt(value), bits};
}

static bool differ(Fingerprint a, Fingerprint b) {
    return a.type != b.type || a.bits != b.bits;
}

static void describe(lua_State *L, Trace *trace, void *user) {
    (void)trace;
    Watch *watch = user;
    value_push(L, &watch->value);
    variable_describe(L, &watch->described);
}

static void take_value(Watch *watch, Trace *trace, TValue value) {
    watch->value = value;
    watch->now = fingerprint(&value);
    buffer_truncate(&watch->described, 0);
    if (watch->precise && !is_absent(&value))
        expression_errand(trace, describe, watch, &(Error){""});
}

/* At a call, whatever has happened was the caller's doing. */
static void note_change(Watch *watch, Trace *trace, TraceEvent event) {
    watch->found = true;
    watch->at = trace->at;
    if (!watch->precise) return;
    Call call = {0};
    watch->has_culprit = trace_next_call(trace, &call);
    if (event == TRACE_CALL && call.info == trace->thread->ci &&
        !(call.info->callstatus & CIST_TAIL))
        watch->has_culprit = trace_next_call(trace, &call);
    if (watch->has_culprit) watch->culprit = level_of(trace, &call);
}

static void check_value(Watch *watch, Trace *trace, TraceEvent event) {
    if (G(trace->thread)->nextserial != watch->serial) notice_births(watch, trace);
    /* Each call has locals of its own, though they may be the same as the last one's. */
    if (event == TRACE_CALL && watch->kind == WATCH_LOCAL &&
        obj2gco(trace->thread) == watch->holder.object &&
        trace_depth(trace, &(Call){trace->thread, trace->thread->ci}) == watch->depth)
        take_value(watch, trace, ABSENT);
    TValue value = read_value(watch, trace);
    if (is_surely_same(&value, &watch->value)) return;
    if (differ(fingerprint(&value), watch->now)) {
        watch->was_absent = is_absent(&watch->value);
        buffer_set(&watch->before, buffer_bytes(&watch->described));
        take_value(watch, trace, value);
        buffer_set(&watch->after, buffer_bytes(&watch->described));
        note_change(watch, trace, event);
    }
    watch->value = value;
}

/* ---- Pixels ---- */

static bool reads_screen(const TValue *function) {
    static const char *const READERS[] = {"getPixel", "getPixels", "copyScreen"};
    static lua_CFunction readers[COUNT_OF(READERS)];
    lua_CFunction called = ttislcf(function) ? fvalue(function) : clCvalue(function)->f;
    for (size_t i = 0; i < COUNT_OF(READERS); i++) {
        if (!readers[i]) readers[i] = api_find_entry(READERS[i])->function;
        if (called == readers[i]) return true;
    }
    return false;
}

/* A pixel may be drawn in the colour that it has already. To see that, it holds a value that no
 * drawing leaves on the screen, for as long as a function of the engine's runs. */
static void check_pixel(Watch *watch, Trace *trace, TraceEvent event) {
    const Machine *machine = trace_machine(trace);
    if (watch->x >= machine->screen.width || watch->y >= machine->screen.height) return;
    uint8_t *pixel = image_at(machine->screen, watch->x, watch->y);
    if (*pixel != (watch->marked ? TRANSPARENT : watch->color) && watch->ready) {
        note_change(watch, trace, event);
    } else if (watch->marked) {
        *pixel = watch->color;
    }
    watch->color = *pixel;
    const CallInfo *call = trace->thread->ci;
    watch->marked = event == TRACE_CALL && !isLua(call) && machine->gfx.tint.opacity == TINT_ONE &&
                    !reads_screen(s2v(call->func.p));
    if (watch->marked) *pixel = TRANSPARENT;
}

/* ---- Sweeping ---- */

static void get_ready(Watch *watch, Trace *trace, TraceEvent event) {
    watch->marked = false;
    if (watch->kind == WATCH_PIXEL) {
        check_pixel(watch, trace, event);
    } else {
        watch->holder.object = watch->key_object.object = NULL;
        expression_errand(trace, find_objects, watch, &(Error){""});
        watch->serial = G(trace->thread)->nextserial;
        take_value(watch, trace, read_value(watch, trace));
        watch->at_start = watch->now;
    }
    watch->ready = true;
}

static void see(void *user, Trace *trace, TraceEvent event) {
    Watch *watch = user;
    bool is_last = trace->at.frame == watch->origin.frame;
    if (event == TRACE_BEGIN) {
        trace->skips_draw_for = !is_last;
        watch->ready &= !trace->jumped;
    }
    /* Frame 0 has no state to look at until its first line. */
    if (!watch->ready && (event == TRACE_LINE || (event == TRACE_BEGIN && trace->thread))) {
        get_ready(watch, trace, event);
    } else if (watch->ready) {
        (watch->kind == WATCH_PIXEL ? check_pixel : check_value)(watch, trace, event);
    }
    if (is_last && (event == TRACE_LINE || event == TRACE_ERROR) &&
        trace->at.step >= watch->origin.step)
        trace_abandon(trace);
}

Looker watch_looker(Watch *watch, bool precise) {
    watch->precise = precise;
    bool is_pixel = watch->kind == WATCH_PIXEL;
    return (Looker){see, watch, precise || is_pixel || watch->kind == WATCH_LOCAL};
}

bool watch_end_stretch(Watch *watch) {
    bool edited = watch->has_later && differ(watch->now, watch->later);
    watch->later = watch->at_start;
    watch->has_later = true;
    return edited;
}

void watch_tell(const Watch *watch, Error *note) {
    const char *title = buffer_text(&watch->title), *after = buffer_text(&watch->after);
    if (watch->kind == WATCH_PIXEL) {
        error_set(note, "This line draws %s", title);
    } else if (!watch->was_absent) {
        error_set(note, "This line changes %s from %s to %s", title, buffer_text(&watch->before),
                  after);
    } else if (watch->kind == WATCH_FIELD && strcmp(after, "nil") == 0) {
        error_set(note, "This line makes the table, and nothing has set %s since", title);
    } else {
        error_set(note, "This line makes %s, as %s", title, after);
    }
}
