#include "workbench/reload/looks.h"

#include "api/api.h"

/* Equal for the same function in any world. */
static uint64_t function_key(const Reload *reload, const World *world, const Proto *proto) {
    TValue source = value_of(proto->source);
    uint64_t number = arena_tag(world->heap.arena, proto) & TAG_NUMBER;
    const Edit *edit = world == &reload->new ? NULL : reload_edit_of(reload, proto);
    if (edit) {
        int index = version_index_of(&edit->old, world->heap.arena, proto);
        int partner = index == NONE ? NONE : edit->old.functions[index].partner;
        if (partner == NONE) return (uintptr_t)proto;
        number = (uint64_t)partner + 1;
    }
    return mix(value_hash(&source), number ? number : (uint64_t)proto->linedefined << 32);
}

static uint64_t inner_look(Reload *reload, const World *world, const TValue *value, int depth) {
    if (!value_is_object(value)) return value_hash(value);
    return depth == 0 ? rawtt(value) : look_of(reload, world, value, depth - 1);
}

static uint64_t table_look(Reload *reload, const World *world, Table *table, int depth) {
    TValue metatable = value_of(table->metatable);
    uint64_t hash = inner_look(reload, world, &metatable, depth);
    for (Field field = {table}; field_next(&field);) {
        hash += mix(mix(0, inner_look(reload, world, &field.key, depth)),
                    inner_look(reload, world, &field.value, depth));
    }
    return hash;
}

static uint64_t closure_look(Reload *reload, const World *world, const LClosure *closure,
                             int depth) {
    uint64_t hash = function_key(reload, world, closure->p);
    for (int i = 0; i < closure->nupvalues; i++) {
        const Thing *cell = heap_find(&world->heap, closure->upvals[i]);
        if (cell->named || bytes_is(string_bytes(closure->p->upvalues[i].name), "_ENV")) continue;
        hash += mix(0, inner_look(reload, world, thing_cell(cell), depth));
    }
    return hash;
}

/* A coroutine looks like the function that it was made with. */
static uint64_t thread_look(Reload *reload, const World *world, const lua_State *thread) {
    const TValue *body = s2v(thread->stack.p + 1);
    bool has_body = thread->top.p > thread->stack.p + 1 && ttisLclosure(body);
    return has_body ? function_key(reload, world, clLvalue(body)->p) : 0;
}

static uint64_t hash_object(Reload *reload, const World *world, GCObject *object, int depth) {
    TValue value = value_of(object);
    switch (object->tt) {
    case LUA_VTABLE: return table_look(reload, world, gco2t(object), depth);
    case LUA_VLCL: return closure_look(reload, world, gco2lcl(object), depth);
    case LUA_VTHREAD: return thread_look(reload, world, gco2th(object));
    case LUA_VCCL:
        return mix((uintptr_t)gco2ccl(object)->f,
                   inner_look(reload, world, gco2ccl(object)->upvalue, depth));
    case LUA_VUSERDATA: {
        value_push(reload->L, &value);
        uint64_t hash = api_fingerprint(reload->L, -1);
        lua_pop(reload->L, 1);
        return hash;
    }
    default: return 0;
    }
}

uint32_t look_of_thing(Reload *reload, const World *world, Thing *thing, int depth) {
    if (thing->flat) depth = 0;
    if (!thing->looks[depth]) {
        uint64_t hash = mix(thing->object->tt, hash_object(reload, world, thing->object, depth));
        thing->looks[depth] = (uint32_t)(hash >> 16) | 1;
    }
    return thing->looks[depth];
}

uint32_t look_of(Reload *reload, const World *world, const TValue *value, int depth) {
    Thing *thing = heap_thing(&world->heap, value);
    return thing ? look_of_thing(reload, world, thing, depth)
                 : (uint32_t)(value_hash(value) >> 16) | 1;
}

bool look_could_be(const Reload *reload, const World *world, const Thing *thing, const Thing *new) {
    if (!thing || !thing_is(new, thing->object->tt)) return false;
    GCObject *a = thing->object, *b = new->object;
    switch (a->tt) {
    case LUA_VLCL:
        return function_key(reload, world, gco2lcl(a)->p) ==
               function_key(reload, &reload->new, gco2lcl(b)->p);
    case LUA_VCCL:
        return gco2ccl(a)->f == gco2ccl(b)->f && gco2ccl(a)->nupvalues == gco2ccl(b)->nupvalues;
    case LUA_VUSERDATA: return gco2u(a)->metatable == gco2u(b)->metatable;
    default: return true;
    }
}

TValue look_new_key(const Reload *reload, Table *old, Table *new, const TValue *key) {
    const Thing *thing = heap_thing(&reload->old.heap, key);
    if (thing) return value_of(thing->twin ? thing->twin->object : NULL);
    if (reload->renames.count == 0 || !ttisstring(key) || !ttisnil(luaH_get(new, key))) return *key;
    TValue renamed =
        reload_string(reload, renames_apply(&reload->renames, string_bytes(tsvalue(key))));
    return ttisnil(luaH_get(old, &renamed)) && !ttisnil(luaH_get(new, &renamed)) ? renamed : *key;
}

/* Whether two strings share most of their letters at the start and the end, as when a typing
 * mistake is corrected. */
static bool are_near_words(const TValue *old, const TValue *new) {
    if (!ttisstring(old)) return false;
    Bytes a = string_bytes(tsvalue(old)), b = string_bytes(tsvalue(new));
    size_t most = size_min(a.size, b.size), start = 0, end = 0;
    while (start < most && a.data[start] == b.data[start]) start++;
    while (start + end < most && a.data[a.size - 1 - end] == b.data[b.size - 1 - end]) end++;
    return 3 * (start + end) >= a.size + b.size;
}

static bool is_compared(const TValue *key, bool items) {
    return !value_is_object(key) && (items || !key_is_index(key));
}

Overlap look_compare(Reload *reload, Table *old, Table *new, bool items) {
    Overlap overlap = {0};
    for (Field field = {new}; field_next(&field);) overlap.keys += is_compared(&field.key, items);
    for (Field field = {old}; field_next(&field);) {
        if (!is_compared(&field.key, items)) continue;
        TValue key = look_new_key(reload, old, new, &field.key), value = table_get(new, &key);
        if (ttisnil(&value)) {
            overlap.keys++;
            continue;
        }
        bool same = look_of(reload, &reload->old, &field.value, 0) ==
                    look_of(reload, &reload->new, &value, 0);
        overlap.shared++;
        overlap.same += same;
        overlap.other_words += !same && ttisstring(&value) && !are_near_words(&field.value, &value);
    }
    reload_spend(reload, 16 * (int64_t)overlap.keys);
    return overlap;
}

bool look_is_container(const TValue *value) {
    if (!ttistable(value)) return false;
    for (Field field = {hvalue(value)}; field_next(&field);) {
        if (ttisstring(&field.key) ||
            !(value_is_object(&field.key) || value_is_object(&field.value)))
            return false;
    }
    return true;
}
