#include "workbench/prompt/top_locals.h"

#include "script/chunk.h"
#include "script/modules.h"
#include "script/script.h"
#include "script/values.h"

/* The first is the nearest to the roots, so the least likely to be dropped. */
static void found_local(void *user, Local *local, Thing *closure, int upvalue) {
    (void)user, (void)upvalue;
    if (!local->live) local->live = closure;
}

void top_locals_find(lua_State *L, Scratch *scratch, FileFound found, void *user) {
    Script *script = script_of(L);
    size_t collect_above = script->collect_above;
    script->collect_above = SIZE_MAX; /* a collection would free objects that the Heap lists */
    Heap heap;
    void *const roots[] = {hvalue(&G(L)->l_registry), G(L)->mt[LUA_TSTRING]};
    heap_walk(&heap, scratch, L, roots, COUNT_OF(roots));
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_LOADED);
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_ORDER);
    for (int i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) {
        const CartFile *file = modules_find(L, script->cart, lua_tostring(L, -1));
        bool loaded = lua_rawget(L, -3) != LUA_TNIL;
        lua_pop(L, 1);
        if (!file || !loaded) continue;
        modules_compile(L, file);
        Outline outline = outline_read(scratch, cart_file_text(file));
        Version version = version_read(scratch, file->name, &outline, chunk_of(L, -1));
        version_find_locals(&version, &heap, found_local, NULL);
        found(L, &heap, &version, user);
        lua_pop(L, 1);
    }
    lua_pop(L, 3);
    heap_end(&heap);
    script->collect_above = collect_above;
}

static void push_local(lua_State *L, const Local *local) {
    if (!local->live) {
        lua_pushboolean(L, false);
        return;
    }
    TValue closure = value_of(local->live->object);
    lua_newtable(L);
    value_push(L, &closure);
    lua_setfield(L, -2, "closure");
    set_integer(L, "index", closure_upvalue(thing_closure(local->live), local->name) + 1);
}

static void add_file(lua_State *L, const Heap *heap, const Version *version, void *user) {
    (void)heap;
    int list = *(const int *)user;
    lua_newtable(L);
    EACH(const Local, local, version->locals) {
        push_local(L, local);
        lua_setfield(L, -2, getstr(local->name));
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, list, version->file);
    lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
}

void top_locals_push(lua_State *L, Scratch *scratch) {
    lua_newtable(L);
    top_locals_find(L, scratch, add_file, &(int){lua_gettop(L)});
}
