#include "workbench/debugger/variables.h"

#include "base/memory.h"
#include "base/text.h"
#include "script/describe.h"
#include "script/values.h"
#include "workbench/debugger/expression.h"
#include "workbench/inspector/raw.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    SHOWN_BYTES = 400,
    LONGEST_PATH = 1500, /* past that, a table is named by its ObjectId, which is slow to find */
    MOST_SORTED = 2048,  /* slots of a table; a larger one is listed as `pairs` goes through it */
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
    Field type;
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
    } else if (ttisfulluserdata(&value) &&
               raw_named(uvalue(&value)->metatable, bytes_of("__name"), &type) &&
               ttisstring(&type.value)) {
        buffer_format(out, "%s", getstr(tsvalue(&type.value)));
    } else {
        char text[SHOWN_BYTES];
        Note note = NOTE_IN(text);
        describe_value(L, -1, &note);
        buffer_format(out, "%s", text);
    }
}

/* ---- Rows ---- */

/* With its metatable. */
static int count_rows(Table *table, int most) {
    int count = table->metatable != NULL;
    for (Field field = {table}; (most == 0 || count < most) && field_next(&field);) count++;
    return count;
}

void rows_add(const Rows *rows, const char *name, char *path, TValue value) {
    lua_State *L = rows->L;
    Variables *out = rows->out;
    out->items = memory_resize(out->items, (size_t)out->count + 1, sizeof *out->items);
    Variable *row = &out->items[out->count++];
    *row = (Variable){memory_copy_text(name), .path = path};
    value_push(L, &value);
    Buffer text = {0};
    variable_describe(L, &text);
    row->value = (char *)text.data;
    row->type = luaL_typename(L, -1);
    if (ttistable(&value)) row->fields = count_rows(hvalue(&value), rows->query->counted);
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

typedef struct {
    int at, count;
    Field rest; /* those that are not among the sorted */
    Field sorted[MOST_SORTED];
} Order;

static void order_begin(Order *order, Table *table) {
    order->at = order->count = 0;
    order->rest = (Field){table};
    if (luaH_realasize(table) + (unsigned)sizenode(table) > MOST_SORTED) return;
    while (field_next(&order->rest)) order->sorted[order->count++] = order->rest;
    qsort(order->sorted, (size_t)order->count, sizeof(Field), compare_fields);
}

static const Field *order_next(Order *order) {
    if (order->at < order->count) return &order->sorted[order->at++];
    return field_next(&order->rest) ? &order->rest : NULL;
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

static void add_field(const Rows *rows, const char *table, const Field *field) {
    lua_State *L = rows->L;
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
    rows_add(rows, buffer_text(&name), (char *)path.data, field->value);
    buffer_free(&name);
}

void rows_add_fields(const Rows *rows, const char *path, TValue value) {
    if (!ttistable(&value)) return;
    Table *table = hvalue(&value);
    char by_id[sizeof "__object(18446744073709551615)"];
    snprintf(by_id, sizeof by_id, "__object(%" PRIu64 ")", object_id(rows->L, gcvalue(&value)));
    if (strlen(path) > LONGEST_PATH) path = by_id;
    int skipped = rows->query->first, room = rows->query->most;
    if (skipped == 0) rows->out->whole = count_rows(table, 0);
    Order order;
    order_begin(&order, table);
    while (skipped > 0 && order_next(&order)) skipped--;
    for (const Field *field; room > 0 && (field = order_next(&order)); room--)
        add_field(rows, path, field);
    if (table->metatable && skipped == 0 && room > 0) {
        rows_add(rows, "(metatable)", memory_format("__metatable(%s)", path),
                 value_of(table->metatable));
    }
}

void rows_add_globals(const Rows *rows, bool (*is_seen)(const void *user, const char *name),
                      const void *user) {
    Order order;
    order_begin(&order, raw_globals(rows->L));
    for (const Field *field;
         rows->out->count < rows->query->most && (field = order_next(&order));) {
        if (raw_is_built_in(rows->L, field)) continue;
        const TString *name = ttisstring(&field->key) ? tsvalue(&field->key) : NULL;
        if (name && expression_is_name(string_bytes(name)) && is_seen(user, getstr(name))) {
            rows_add(rows, getstr(name), memory_copy_text(getstr(name)), field->value);
        } else {
            add_field(rows, "_G", field);
        }
    }
}

/* ---- In a traced frame ---- */

typedef struct {
    Rows rows;
    Trace *trace;
    const Call *call; /* may be NULL */
} Listing;

static void list_fields(lua_State *L, Trace *trace, void *data) {
    (void)trace;
    Rows *rows = &((Listing *)data)->rows;
    rows->L = L;
    TValue value = value_on_top(L);
    Buffer table = {0}, key = {0};
    bool is_plain = expression_split(bytes_of(rows->query->expression), &table, &key);
    buffer_free(&table);
    buffer_free(&key);
    rows_add_fields(rows, lua_pushfstring(L, is_plain ? "%s" : "(%s)", rows->query->expression),
                    value);
}

static void list_value(lua_State *L, Trace *trace, void *data) {
    (void)trace;
    Rows *rows = &((Listing *)data)->rows;
    rows->L = L;
    const char *code = rows->query->expression;
    rows_add(rows, code, memory_copy_text(code), value_on_top(L));
}

static Meaning meaning_of(const Listing *listing, const char *name) {
    return expression_meaning(listing->rows.L, listing->trace, listing->call, name);
}

/* A variable that another of its name hides is left out. */
static void add_if_seen(const Listing *listing, const char *name, NameKind kind, int local) {
    if (name[0] == '(' || strcmp(name, "_ENV") == 0) return;
    Meaning meaning = meaning_of(listing, name);
    if (meaning.kind == kind && meaning.local == local)
        rows_add(&listing->rows, name, memory_copy_text(name), meaning.value);
}

static void list_file(lua_State *L, const Listing *listing) {
    expression_push_top_locals(L, listing->trace);
    const char *file = listing->call ? listing->call->file->name : script_of(L)->cart->main;
    if (lua_getfield(L, -1, file) != LUA_TTABLE) return;
    Order order;
    order_begin(&order, (Table *)lua_topointer(L, -1));
    for (const Field *field; (field = order_next(&order));)
        add_if_seen(listing, getstr(tsvalue(&field->key)), NAME_TOP_LOCAL, 0);
}

static bool is_global_seen(const void *listing, const char *name) {
    return meaning_of(listing, name).kind == NAME_GLOBAL;
}

static void list_scope(lua_State *L, Trace *trace, void *data) {
    (void)trace;
    Listing *listing = data;
    listing->rows.L = L;
    const Call *call = listing->call;
    Scope scope = listing->rows.query->scope;
    if (scope == SCOPE_FILE) list_file(L, listing);
    if (scope == SCOPE_GLOBALS) rows_add_globals(&listing->rows, is_global_seen, listing);
    if (!call) return;
    const char *name;
    TValue value;
    for (int i = 1; scope == SCOPE_LOCALS && (name = call_local(call, i, &value)); i++)
        add_if_seen(listing, name, NAME_LOCAL, i);
    const Proto *code = call_code(call);
    for (int i = 0; scope == SCOPE_UPVALUES && i < code->sizeupvalues; i++)
        add_if_seen(listing, getstr(code->upvalues[i].name), NAME_UPVALUE, 0);
}

bool variables_list(Trace *trace, const Query *query, Variables *out, Error *error) {
    Call call;
    Listing listing = {
        {NULL, query, out}, trace, trace_call(trace, query->call, &call) ? &call : NULL};
    if (query->scope < SCOPE_FIELDS) return expression_errand(trace, list_scope, &listing, error);
    return expression_evaluate(trace, listing.call, bytes_of(query->expression),
                               query->scope == SCOPE_FIELDS ? list_fields : list_value, &listing,
                               error);
}
