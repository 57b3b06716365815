#include "workbench/inspector/peek.h"

#include "base/memory.h"
#include "workbench/inspector/raw.h"

static void list_file(const TopNames *names, const Rows *rows, const char *file) {
    EACH_NAME(each, names) {
        if (strcmp(each->file->name, file) != 0) continue;
        bool is_seen = top_names_find(names, bytes_of(each->name), NULL) == each;
        char *path = is_seen ? memory_copy_text(each->name)
                             : memory_format("__local(\"%s\", \"%s\")", file, each->name);
        rows_add(rows, each->name, path, top_names_value(names, each));
    }
}

static void list_modules(const TopNames *names, const Rows *rows) {
    const CartFile *last = NULL;
    EACH_NAME(each, names) {
        const char *file = each->file->name;
        if (each->file != last && strcmp(file, names->cart->main) != 0)
            rows_add(rows, file, memory_copy_text(file), value_nil());
        last = each->file;
    }
}

static bool is_global_seen(const void *names, const char *name) {
    return !top_names_find(names, bytes_of(name), NULL);
}

static PathOutcome list(const TopNames *names, const Rows *rows, Error *error) {
    const Query *query = rows->query;
    const char *path = query->expression;
    if (query->scope == SCOPE_FILE)
        list_file(names, rows, path && *path ? path : names->cart->main);
    if (query->scope == SCOPE_GLOBALS) rows_add_globals(rows, is_global_seen, names);
    if (query->scope == SCOPE_MODULES) list_modules(names, rows);
    if (query->scope != SCOPE_FIELDS && query->scope != SCOPE_VALUE) return PATH_FOLLOWED;
    Slot slot;
    PathOutcome outcome = path_follow(names, bytes_of(path), &slot, error);
    if (outcome != PATH_FOLLOWED) return outcome;
    if (query->scope == SCOPE_FIELDS) rows_add_fields(rows, path, slot.field.value);
    if (query->scope == SCOPE_VALUE) rows_add(rows, path, memory_copy_text(path), slot.field.value);
    return outcome;
}

/* Describing a value uses the room that every stack has, and then even that is put back. */
PathOutcome peek_list(const TopNames *names, const Query *query, Variables *out, Error *error) {
    lua_State *L = top_names_state(names);
    StackValue spare[LUA_MINSTACK];
    memcpy(spare, L->top.p, sizeof spare);
    PathOutcome outcome = list(names, &(Rows){L, query, out}, error);
    memcpy(L->top.p, spare, sizeof spare);
    return outcome;
}
