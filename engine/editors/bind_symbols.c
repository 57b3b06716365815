/* `symbols`: what Lua files name and define. symbols/symbols.h tells what a path is. */
#include "base/hash.h"
#include "editors/bindings.h"

static SymbolFile *arg_file(lua_State *L) {
    return symbols_file(&studio_of(L)->symbols, arg_c_string(L, 1));
}

static Spot arg_spot(lua_State *L) {
    return (Spot){arg_int(L, 2, 1, INT32_MAX), arg_int(L, 3, 0, INT32_MAX)};
}

static void set_bytes(lua_State *L, const char *field, Bytes bytes) {
    push_bytes(L, bytes);
    lua_setfield(L, -2, field);
}

static void set_path(lua_State *L, const char *field, const SymbolFile *file, int index) {
    char text[MAX_SYMBOL_PATH];
    Note path = NOTE_IN(text);
    symbols_write_path(file, index, &path);
    if (path.size > 0) set_bytes(L, field, (Bytes){(const uint8_t *)text, path.size});
}

/* Pushes a Symbol, as code/meaning.lua describes it. */
static void push_symbol(lua_State *L, const SymbolFile *file, int index, int value) {
    const Symbol *symbol = symbol_of(file, index);
    lua_createtable(L, 0, 8);
    set_string(L, "name", file->name);
    set_integer(L, "line", symbol->spot.line);
    set_integer(L, "col", symbol->spot.col);
    set_bytes(L, "text", symbol->name);
    set_path(L, "value", file, value);
    value = symbols_meant(file, value);
    if (value == NO_SYMBOL || symbol_of(file, value)->kind != SYMBOL_FUNCTION) return;
    set_bytes(L, "parameters", symbol_of(file, value)->name);
    set_boolean(L, "isMethod", symbol_of(file, value)->is_method);
}

static int api_symbols_read(lua_State *L) {
    SymbolFile *file = arg_file(L);
    if (lua_isnoneornil(L, 3)) {
        symbols_read(file, arg_string(L, 2));
    } else {
        symbols_read_draft(file, arg_string(L, 2), arg_int(L, 3, 1, INT32_MAX / 2));
    }
    lua_pushfstring(L, "M.%d", file->number);
    return 1;
}

static int api_symbols_at(lua_State *L) {
    const SymbolFile *file = arg_file(L);
    int index = symbols_at(file, arg_spot(L));
    if (index == NO_SYMBOL) return 0;
    const Symbol *symbol = symbol_of(file, index);
    push_symbol(L, file, index, index);
    set_boolean(L, "afterColon", symbol->is_method);
    if (symbol->kind == SYMBOL_USE || symbol->kind == SYMBOL_LOCAL) {
        push_symbol(L, file, symbol->kind == SYMBOL_USE ? symbol->link : index, index);
        lua_setfield(L, -2, "declared");
    } else {
        set_path(L, "owner", file, symbol->link);
    }
    return 1;
}

static bool begins_like(Bytes name, Bytes start) {
    if (name.size < start.size) return false;
    for (size_t i = 0; i < start.size; i++) {
        if ((name.data[i] | ('a' - 'A')) != (start.data[i] | ('a' - 'A'))) return false;
    }
    return true;
}

static int api_symbols_locals(lua_State *L) {
    const SymbolFile *file = arg_file(L);
    Spot spot = arg_spot(L);
    Bytes start = arg_string(L, 4);
    lua_newtable(L);
    for (int i = ITEM_COUNT(file->scopes, LocalScope) - 1; i >= 0; i--) {
        const LocalScope *scope = &ITEMS_OF(file->scopes, LocalScope)[i];
        if (!symbols_in_scope(file, scope, spot)) continue;
        if (!begins_like(symbol_of(file, scope->symbol)->name, start)) continue;
        push_symbol(L, file, scope->symbol, scope->symbol);
        append_item(L);
    }
    return 1;
}

typedef struct {
    enum { BY_PATH, BY_OWNER, BY_NAME } by;
    uint64_t hash;
    Bytes name;
} Query;

static bool answers(const Query *query, const SymbolFile *file, const Definition *definition) {
    if (query->by == BY_PATH) return definition->path == query->hash;
    Bytes name = symbol_of(file, definition->symbol)->name;
    if (query->by == BY_NAME) return definition->owner != 0 && bytes_equal(name, query->name);
    return definition->owner == query->hash && begins_like(name, query->name);
}

/* A member is listed once by its owner, however often it is assigned. */
static int push_definitions(lua_State *L, Query query) {
    enum { MOST = 200 };
    const Buffer *files = &studio_of(L)->symbols.files;
    uint64_t paths[MOST];
    int count = 0;
    lua_newtable(L);
    for (int number = 0; number < ITEM_COUNT(*files, SymbolFile); number++) {
        const SymbolFile *file = &ITEMS_OF(*files, SymbolFile)[number];
        if (query.by == BY_PATH && !file->may_define[symbols_slot(query.hash)]) continue;
        for (int i = 0; i < ITEM_COUNT(file->definitions, Definition) && count < MOST; i++) {
            const Definition *definition = &ITEMS_OF(file->definitions, Definition)[i];
            if (!answers(&query, file, definition)) continue;
            int same = query.by == BY_OWNER ? 0 : count;
            while (same < count && paths[same] != definition->path) same++;
            if (same < count) continue;
            paths[count++] = definition->path;
            push_symbol(L, file, definition->symbol, definition->value);
            set_boolean(L, "isWritten", definition->owner != 0);
            append_item(L);
        }
    }
    return 1;
}

static uint64_t arg_path(lua_State *L) {
    Bytes path = arg_string(L, 1);
    return hash_bytes(HASH_START, path.data, path.size);
}

static int api_symbols_definitions(lua_State *L) {
    return push_definitions(L, (Query){BY_PATH, arg_path(L)});
}

static int api_symbols_members(lua_State *L) {
    return push_definitions(L, (Query){BY_OWNER, arg_path(L), arg_string(L, 2)});
}

static int api_symbols_named(lua_State *L) {
    return push_definitions(L, (Query){BY_NAME, 0, arg_string(L, 1)});
}

static int api_symbols_outline(lua_State *L) {
    const SymbolFile *file = arg_file(L);
    lua_newtable(L);
    for (int i = 0; i < ITEM_COUNT(file->headings, Heading); i++) {
        const Heading *heading = &ITEMS_OF(file->headings, Heading)[i];
        push_symbol(L, file, heading->symbol, heading->value);
        set_bytes(L, "label", heading->label);
        set_integer(L, "depth", heading->depth);
        append_item(L);
    }
    return 1;
}

const ApiEntry SYMBOL_ENTRIES[] = {
    {"symbols.read", api_symbols_read, "name: string, text: string, firstLine?: integer", "string",
     "Reads a file, or a draft of some of its lines. Gives the path of what the file returns."},
    {"symbols.at", api_symbols_at, "name: string, line: integer, col: integer", "table?",
     "The name that touches a place."},
    {"symbols.locals", api_symbols_locals,
     "name: string, line: integer, col: integer, start: string", "table[]",
     "The locals in scope that start so, in any letter case. The innermost is first."},
    {"symbols.definitions", api_symbols_definitions, "path: string", "table[]",
     "Wherever a path is given a value, in all the files that were read."},
    {"symbols.members", api_symbols_members, "path: string, start: string", "table[]",
     "The first definition of each member that starts so, in any letter case."},
    {"symbols.named", api_symbols_named, "name: string", "table[]",
     "The definitions of all members of that name, whatever their owners."},
    {"symbols.outline", api_symbols_outline, "name: string", "table[]",
     "A file's named functions, and the variables of its top level."},
    {0},
};
