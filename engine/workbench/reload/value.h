/* Lua's values and tables, read straight from its own structures. */
#pragma once

#include "base/buffer.h"

#include <lobject.h>
#include <lstate.h>
#include <ltable.h>
#include <lvm.h>

/* A quick hash, for use within one process. */
static inline uint64_t mix(uint64_t hash, uint64_t number) {
    hash = (hash ^ number) * UINT64_C(0x9e3779b97f4a7c15);
    return (hash ^ hash >> 29) + 1;
}

static inline Bytes string_bytes(const TString *string) {
    return (Bytes){(const uint8_t *)getstr(string), tsslen(string)};
}

static inline TValue value_nil(void) {
    return (TValue){.tt_ = LUA_VNIL};
}

/* Nil for NULL. */
static inline TValue value_of(const void *object) {
    GCObject *header = (GCObject *)object;
    return header ? (TValue){.value_.gc = header, .tt_ = ctb(header->tt)} : value_nil();
}

static inline TValue value_of_integer(lua_Integer integer) {
    return (TValue){.value_.i = integer, .tt_ = LUA_VNUMINT};
}

/* Whether it has an identity of its own: a table, a closure, a coroutine or userdata. */
static inline bool value_is_object(const TValue *value) {
    return iscollectable(value) && !ttisstring(value);
}

/* As rawequal, but 1 is not 1.0, and a NaN is itself. */
static inline bool value_equal(const TValue *a, const TValue *b) {
    if (ttisnil(a) || ttisnil(b)) return ttisnil(a) && ttisnil(b);
    if (rawtt(a) != rawtt(b)) return false;
    if (ttisinteger(a) || ttisfloat(a)) return a->value_.i == b->value_.i;
    return ttisshrstring(a) ? tsvalue(a) == tsvalue(b) : luaV_rawequalobj(a, b);
}

/* Equal for equal values. An object is hashed by its address. */
uint64_t value_hash(const TValue *value);

/* Grows the stack if need be. */
void value_push(lua_State *L, const TValue *value);

static inline TValue value_on_top(lua_State *L) {
    return *s2v(L->top.p - 1);
}

static inline Table *table_push_new(lua_State *L) {
    lua_newtable(L);
    return hvalue(s2v(L->top.p - 1));
}

/* A copy, so that it outlasts a change to the table. */
static inline TValue table_get(Table *table, const TValue *key) {
    const TValue *value = luaH_get(table, key);
    return ttisnil(value) ? value_nil() : (TValue){value->value_, value->tt_};
}

/* Goes through a table's fields: `for (Field f = {table}; field_next(&f);)`. NULL has none. */
typedef struct {
    Table *table;
    unsigned at;
    TValue key, value;
} Field;

static inline bool field_next(Field *field) {
    const Table *table = field->table;
    if (!table) return false;
    unsigned array_size = isrealasize(table) ? table->alimit : luaH_realasize(table);
    while (field->at < array_size) {
        const TValue *value = &table->array[field->at++];
        if (isempty(value)) continue;
        field->key = value_of_integer(field->at);
        field->value = *value;
        return true;
    }
    while (field->at - array_size < (unsigned)sizenode(table)) {
        const Node *node = gnode(table, field->at++ - array_size);
        if (isempty(gval(node))) continue;
        field->key = (TValue){keyval(node), keytt(node)};
        field->value = (TValue){node->u.value_, node->u.tt_};
        return true;
    }
    return false;
}

/* Whether a key is one that a list could have. */
static inline bool key_is_index(const TValue *key) {
    return ttisinteger(key) && ivalue(key) > 0;
}

enum { NOT_A_LIST = -1 };

/* n, if the table's indices are 1 to n and no others. It may have other keys as well. */
int table_length(Table *table);
int table_count(Table *table);
bool table_is_weak(lua_State *L, const Table *table);
