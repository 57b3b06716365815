#include "workbench/prompt/top_locals.h"

#include "script/chunk.h"
#include "script/modules.h"
#include "script/script.h"
#include "script/values.h"
#include "workbench/reload/version.h"

/* Notes it in the table on top of the stack, under its address. */
static void found_local(void *L, Local *local, Thing *closure, int upvalue) {
    TValue value = value_of(closure->object);
    lua_newtable(L);
    value_push(L, &value);
    lua_setfield(L, -2, "closure");
    set_integer(L, "index", upvalue + 1);
    lua_rawsetp(L, -2, local);
}

/* Pushes a table from the name of each of the file's top-level locals to where it is. */
static void push_locals(lua_State *L, Scratch *scratch, const Heap *heap, const CartFile *file) {
    modules_compile(L, file);
    Outline outline = outline_read(scratch, cart_file_text(file));
    Version version = version_read(scratch, file->name, &outline, chunk_of(L, -1));
    lua_newtable(L);
    version_find_locals(&version, heap, found_local, L);
    lua_newtable(L);
    EACH(const Local, local, version.locals) {
        if (lua_rawgetp(L, -2, local) == LUA_TNIL) {
            lua_pop(L, 1);
            lua_pushboolean(L, false);
        }
        lua_setfield(L, -2, getstr(local->name));
    }
    lua_replace(L, -3);
    lua_pop(L, 1);
}

void top_locals_push(lua_State *L, Scratch *scratch) {
    Script *script = script_of(L);
    size_t collect_above = script->collect_above;
    script->collect_above = SIZE_MAX; /* a collection would free objects that the Heap lists */
    Heap heap;
    void *const roots[] = {hvalue(&G(L)->l_registry), G(L)->mt[LUA_TSTRING]};
    heap_walk(&heap, scratch, L, roots, COUNT_OF(roots));
    lua_newtable(L);
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_LOADED);
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_ORDER);
    for (int i = 1, count = 0; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) {
        const CartFile *file = modules_find(L, script->cart, lua_tostring(L, -1));
        bool loaded = lua_rawget(L, -3) != LUA_TNIL;
        lua_pop(L, 1);
        if (!file || !loaded) continue;
        push_locals(L, scratch, &heap, file);
        lua_pushvalue(L, -1);
        lua_setfield(L, -5, file->name);
        lua_rawseti(L, -4, ++count);
    }
    lua_pop(L, 3);
    heap_end(&heap);
    script->collect_above = collect_above;
}
