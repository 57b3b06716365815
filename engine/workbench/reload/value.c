#include "workbench/reload/value.h"

#include "base/hash.h"

#include <lauxlib.h>

uint64_t value_hash(const TValue *value) {
    uint64_t type = ttisnil(value) ? 0 : (uint64_t)rawtt(value) << 56;
    if (ttisnumber(value)) return mix(type, (uint64_t)value->value_.i);
    if (ttislcf(value)) return mix(type, (uintptr_t)fvalue(value));
    if (!ttisstring(value)) return mix(type, iscollectable(value) ? (uintptr_t)gcvalue(value) : 0);
    Bytes text = string_bytes(tsvalue(value));
    if (ttislngstring(value)) return hash_bytes(HASH_START, text.data, text.size);
    return mix(mix(type, tsvalue(value)->hash), text.size << 8 | text.data[0]);
}

void value_push(lua_State *L, const TValue *value) {
    luaL_checkstack(L, 1, NULL);
    setobj2s(L, L->top.p, value);
    L->top.p++;
}

int table_length(Table *table) {
    lua_Integer count = 0, last = 0;
    for (Field field = {table}; field_next(&field);) {
        if (!key_is_index(&field.key)) continue;
        count++;
        if (ivalue(&field.key) > last) last = ivalue(&field.key);
    }
    return count == last ? (int)count : NOT_A_LIST;
}

int table_count(Table *table) {
    int count = 0;
    for (Field field = {table}; field_next(&field);) count++;
    return count;
}

bool table_is_weak(lua_State *L, const Table *table) {
    return table->metatable &&
           ttisstring(luaH_getshortstr(table->metatable, G(L)->tmname[TM_MODE]));
}
