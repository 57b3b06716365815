/* The collector sweeps one list of all objects, which ends with the main thread. The game's are
 * taken off that list, and painted grey, at which marking stops. */
#include "workbench/reload/aside.h"

#include <lgc.h>

enum { COLOR_BITS = WHITEBITS | bitmask(BLACKBIT) };

Aside aside_begin(lua_State *L, const Heap *live) {
    EACH(Thing, thing, live->things) thing->object->marked &= (lu_byte)~COLOR_BITS;
    Aside aside = {G(L)->allgc};
    G(L)->allgc = obj2gco(L);
    return aside;
}

void aside_end(lua_State *L, Aside aside) {
    global_State *state = G(L);
    lua_gc(L, LUA_GCCOLLECT);
    GCObject **last = &state->allgc;
    while (*last != obj2gco(L)) last = &(*last)->next;
    *last = aside.objects;
    for (GCObject *object = aside.objects; object; object = object->next) {
        object->marked = (object->marked & (lu_byte)~COLOR_BITS) | luaC_white(state);
    }
}
