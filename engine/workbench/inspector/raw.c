#include "workbench/inspector/raw.h"

#include "script/registry.h"

#include <lstring.h>

enum { SEED = luai_makeseed(NULL) };

bool raw_field(Table *table, const TValue *key, Field *found) {
    if (ttisstring(key)) return raw_named(table, string_bytes(tsvalue(key)), found);
    if (!table) return false;
    lua_Integer index;
    bool is_index = ttisnumber(key) && luaV_tointegerns(key, &index, F2Ieq);
    bool in_array = is_index && index >= 1 && index <= luaH_realasize(table);
    *found = (Field){table, .key = is_index ? value_of_integer(index) : *key};
    found->value = in_array ? table->array[index - 1] : table_get(table, key);
    return !ttisnil(&found->value);
}

static bool has_name(const Node *node, Bytes name) {
    return !isempty(gval(node)) && novariant(keytt(node)) == LUA_TSTRING &&
           bytes_equal(string_bytes(keystrval(node)), name);
}

bool raw_named(Table *table, Bytes name, Field *found) {
    if (!table) return false;
    unsigned hash = luaS_hash((const char *)name.data, name.size, SEED);
    const Node *node = gnode(table, lmod(hash, sizenode(table)));
    for (; !has_name(node, name); node += gnext(node)) {
        if (gnext(node) == 0) return false;
    }
    *found = (Field){table, .key = {keyval(node), keytt(node)}};
    found->value = (TValue){node->u.value_, node->u.tt_};
    return true;
}

lua_Integer raw_length(const Table *table) {
    Table copy = *table;
    return (lua_Integer)luaH_getn(&copy);
}

Table *raw_table(Table *table, const char *name) {
    Field field;
    return raw_named(table, bytes_of(name), &field) && ttistable(&field.value)
               ? hvalue(&field.value)
               : NULL;
}

Table *raw_globals(lua_State *L) {
    return hvalue(&hvalue(&G(L)->l_registry)->array[LUA_RIDX_GLOBALS - 1]);
}

Table *raw_metatable(lua_State *L, const TValue *value) {
    return ttistable(value)          ? hvalue(value)->metatable
           : ttisfulluserdata(value) ? uvalue(value)->metatable
                                     : G(L)->mt[ttype(value)];
}

bool raw_is_built_in(lua_State *L, const Field *global) {
    Field own;
    return raw_field(raw_table(hvalue(&G(L)->l_registry), MODULES_BUILTINS), &global->key, &own) &&
           value_equal(&own.value, &global->value);
}
