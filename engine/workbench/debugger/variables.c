#include "workbench/debugger/variables.h"

#include "base/memory.h"
#include "base/text.h"
#include "script/describe.h"
#include "script/values.h"
#include "workbench/debugger/expression.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    SHOWN_BYTES = 400,
    LONGEST_PATH = 200, /* past that, a table is named by its ObjectId */
};

const char *const SCOPE_NAMES[] = {"Locals", "Upvalues", "File", "Globals"};

/* ---- One value ---- */

/* As Lua would read it. */
static void quote(Bytes text, Buffer *out) {
    buffer_format(out, "\"");
    while (text.size > 0) {
        const uint8_t *start = text.data;
        bool printable = utf8_take_printable(&text);
        if (*start == '"' || *start == '\\' || *start == '\n') {
            buffer_format(out, "\\%c", *start == '\n' ? 'n' : *start);
        } else if (printable) {
            buffer_append(out, start, (size_t)(text.data - start));
        } else {
            for (; start < text.data; start++) buffer_format(out, "\\%03d", *start);
        }
    }
    buffer_format(out, "\"");
}

static const char *coroutine_state(lua_State *thread) {
    if (lua_status(thread) > LUA_YIELD) return "dead";
    if (lua_status(thread) == LUA_YIELD) return "suspended";
    return thread->ci != &thread->base_ci ? "running" : lua_gettop(thread) ? "suspended" : "dead";
}

void variable_describe(lua_State *L, Buffer *out) {
    TValue value = value_on_top(L);
    if (ttisstring(&value)) {
        Bytes rest = to_bytes(L, -1);
        quote(utf8_take(&rest, SHOWN_BYTES), out);
        if (rest.size > 0) buffer_format(out, "...");
    } else if (ttisLclosure(&value) && clLvalue(&value)->p->source) {
        const Proto *code = clLvalue(&value)->p;
        char file[LUA_IDSIZE];
        luaO_chunkid(file, getstr(code->source), tsslen(code->source));
        buffer_format(out, "function (%s:%d)", file, code->linedefined);
    } else if (ttisthread(&value)) {
        buffer_format(out, "%s coroutine", coroutine_state(thvalue(&value)));
    } else if (ttisfulluserdata(&value) && luaL_getmetafield(L, -1, "__name") != LUA_TNIL) {
        buffer_format(out, "%.*s", BYTES_ARGS(to_bytes(L, -1)));
        lua_pop(L, 1);
    } else {
        char text[SHOWN_BYTES];
        Note note = NOTE_IN(text);
        describe_value(L, -1, &note);
        buffer_format(out, "%s", text);
    }
}

/* ---- Rows ---- */

typedef struct {
    const Query *query;
    const Call *call; /* may be NULL */
    Variables *out;
} Listing;

/* Takes over `path`. */
static void add_row(lua_State *L, Variables *out, const char *name, char *path, TValue value) {
    out->items = memory_resize(out->items, (size_t)out->count + 1, sizeof *out->items);
    Variable *row = &out->items[out->count++];
    *row = (Variable){memory_copy_text(name), .path = path};
    value_push(L, &value);
    Buffer text = {0};
    variable_describe(L, &text);
    row->value = (char *)text.data;
    row->type = luaL_typename(L, -1);
    if (ttistable(&value))
        row->fields = table_count(hvalue(&value)) + (hvalue(&value)->metatable != NULL);
    lua_pop(L, 1);
}

void variables_free(Variables *variables) {
    for (int i = 0; i < variables->count; i++) {
        free(variables->items[i].name);
        free(variables->items[i].value);
        free(variables->items[i].path);
    }
    free(variables->items);
    *variables = (Variables){0};
}

/* ---- Tables ---- */

static int rank(const TValue *key) {
    return ttisnumber(key) ? 0 : ttisstring(key) ? 1 : 2;
}

/* Numbers, then strings, then the rest as the table has them. */
static int compare_fields(const void *first, const void *second) {
    const Field *a = first, *b = second;
    if (rank(&a->key) != rank(&b->key)) return rank(&a->key) - rank(&b->key);
    int order = 0;
    if (ttisnumber(&a->key))
        order = (nvalue(&a->key) > nvalue(&b->key)) - (nvalue(&a->key) < nvalue(&b->key));
    if (ttisstring(&a->key)) order = strcmp(getstr(tsvalue(&a->key)), getstr(tsvalue(&b->key)));
    return order ? order : (a->at > b->at) - (a->at < b->at);
}

static Field *sorted_fields(Trace *trace, Table *table, int *count) {
    Field *fields = scratch_alloc(&trace->scratch, (size_t)table_count(table), sizeof *fields);
    *count = 0;
    for (Field field = {table}; field_next(&field);) fields[(*count)++] = field;
    qsort(fields, (size_t)*count, sizeof *fields, compare_fields);
    return fields;
}

/* An expression for any key but a function of the engine's. */
static void write_key(lua_State *L, const TValue *key, Buffer *out) {
    if (value_is_object(key)) {
        buffer_format(out, "__object(%" PRIu64 ")", object_id(L, gcvalue(key)));
    } else if (ttisstring(key)) {
        quote(string_bytes(tsvalue(key)), out);
    } else if (ttisfloat(key) && isinf(fltvalue(key))) {
        buffer_format(out, fltvalue(key) > 0 ? "1/0" : "-1/0");
    } else if (ttisfloat(key)) {
        buffer_format(out, "%.17g", fltvalue(key));
    } else {
        value_push(L, key);
        variable_describe(L, out);
        lua_pop(L, 1);
    }
}

static void add_field(lua_State *L, Variables *out, const char *table, const Field *field) {
    const TValue *key = &field->key;
    Buffer name = {0}, path = {0};
    if (ttisstring(key) && expression_is_name(string_bytes(tsvalue(key)))) {
        buffer_set(&name, string_bytes(tsvalue(key)));
        buffer_format(&path, "%s.%s", table, buffer_text(&name));
    } else {
        value_push(L, key);
        buffer_format(&name, "[");
        variable_describe(L, &name);
        buffer_format(&name, "]");
        lua_pop(L, 1);
        buffer_format(&path, "%s[", table);
        write_key(L, key, &path);
        buffer_format(&path, "]");
    }
    add_row(L, out, buffer_text(&name), (char *)path.data, field->value);
    buffer_free(&name);
}

static void list_fields(lua_State *L, Trace *trace, void *data) {
    const Listing *listing = data;
    const Query *query = listing->query;
    TValue value = value_on_top(L);
    if (!ttistable(&value)) return;
    Buffer table = {0}, key = {0};
    bool is_plain = expression_split(bytes_of(query->expression), &table, &key);
    buffer_free(&table);
    buffer_free(&key);
    const char *path =
        strlen(query->expression) > LONGEST_PATH
            ? lua_pushfstring(L, "__object(%I)", (lua_Integer)object_id(L, gcvalue(&value)))
            : lua_pushfstring(L, is_plain ? "%s" : "(%s)", query->expression);
    int count, room = query->most, at = query->first;
    const Field *fields = sorted_fields(trace, hvalue(&value), &count);
    for (; at < count && room > 0; at++, room--) add_field(L, listing->out, path, &fields[at]);
    Table *metatable = hvalue(&value)->metatable;
    if (metatable && at == count && room > 0) {
        add_row(L, listing->out, "(metatable)", memory_format("__metatable(%s)", path),
                value_of(metatable));
    }
    scratch_free(&trace->scratch);
}

static void list_value(lua_State *L, Trace *trace, void *data) {
    (void)trace;
    const Listing *listing = data;
    const char *code = listing->query->expression;
    add_row(L, listing->out, code, memory_copy_text(code), value_on_top(L));
}

/* ---- Scopes ---- */

/* A variable that another of its name hides is left out. */
static void add_if_seen(lua_State *L, Trace *trace, const Listing *listing, const char *name,
                        NameKind kind, int local) {
    if (name[0] == '(' || strcmp(name, "_ENV") == 0) return;
    Meaning meaning = expression_meaning(L, trace, listing->call, name);
    if (meaning.kind == kind && meaning.local == local)
        add_row(L, listing->out, name, memory_copy_text(name), meaning.value);
}

/* The list is of the table on top of the stack, and is itself a userdata, which it pushes. */
static const Field *push_sorted(lua_State *L, Trace *trace, int *count) {
    TValue table = value_on_top(L);
    const Field *fields = sorted_fields(trace, hvalue(&table), count);
    size_t size = (size_t)*count * sizeof *fields;
    fields = memcpy(lua_newuserdatauv(L, size, 0), fields, size);
    scratch_free(&trace->scratch);
    return fields;
}

static void list_file(lua_State *L, Trace *trace, const Listing *listing) {
    expression_push_top_locals(L, trace);
    const char *file = listing->call ? listing->call->file->name : script_of(L)->cart->main;
    if (lua_getfield(L, -1, file) != LUA_TTABLE) return;
    int count;
    const Field *fields = push_sorted(L, trace, &count);
    for (int i = 0; i < count; i++)
        add_if_seen(L, trace, listing, getstr(tsvalue(&fields[i].key)), NAME_TOP_LOCAL, 0);
}

/* Only the cart's own. */
static void list_globals(lua_State *L, Trace *trace, const Listing *listing) {
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_BUILTINS);
    TValue builtins = value_on_top(L);
    lua_pushglobaltable(L);
    int count;
    const Field *fields = push_sorted(L, trace, &count);
    for (const Field *field = fields; field < fields + count; field++) {
        TValue builtin = table_get(hvalue(&builtins), &field->key);
        if (value_equal(&builtin, &field->value)) continue;
        if (listing->out->count == listing->query->most) break;
        int before = listing->out->count;
        if (ttisstring(&field->key) && expression_is_name(string_bytes(tsvalue(&field->key))))
            add_if_seen(L, trace, listing, getstr(tsvalue(&field->key)), NAME_GLOBAL, 0);
        if (listing->out->count == before) add_field(L, listing->out, "_G", field);
    }
}

static void list_scope(lua_State *L, Trace *trace, void *data) {
    const Listing *listing = data;
    const Call *call = listing->call;
    Scope scope = listing->query->scope;
    if (scope == SCOPE_FILE) list_file(L, trace, listing);
    if (scope == SCOPE_GLOBALS) list_globals(L, trace, listing);
    if (!call) return;
    const char *name;
    TValue value;
    for (int i = 1; scope == SCOPE_LOCALS && (name = call_local(call, i, &value)); i++)
        add_if_seen(L, trace, listing, name, NAME_LOCAL, i);
    const Proto *code = call_code(call);
    for (int i = 0; scope == SCOPE_UPVALUES && i < code->sizeupvalues; i++)
        add_if_seen(L, trace, listing, getstr(code->upvalues[i].name), NAME_UPVALUE, 0);
}

bool variables_list(Trace *trace, const Query *query, Variables *out, Error *error) {
    Call call;
    Listing listing = {query, trace_call(trace, query->call, &call) ? &call : NULL, out};
    if (query->scope < SCOPE_FIELDS) return expression_errand(trace, list_scope, &listing, error);
    return expression_evaluate(trace, listing.call, bytes_of(query->expression),
                               query->scope == SCOPE_FIELDS ? list_fields : list_value, &listing,
                               error);
}
