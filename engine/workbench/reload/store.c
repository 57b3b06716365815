#include "workbench/reload/store.h"

#include "api/api.h"
#include "api/text.h"

#include <ltm.h>

static GCObject *to_live(void *user, GCObject *object) {
    Reload *reload = user;
    Thing *thing = object == obj2gco(reload->L) ? NULL : heap_find(&reload->new.heap, object);
    if (!thing) return object;
    if (thing->live) return thing->live->object;
    if (!thing->adopted) *LIST_ADD(&reload->scratch, reload->adopted) = thing;
    thing->adopted = true;
    return object;
}

TValue store_live_value(Reload *reload, const TValue *value) {
    return value_is_object(value) ? value_of(to_live(reload, gcvalue(value))) : *value;
}

void store_keep(Reload *reload, const TValue *value) {
    if (!iscollectable(value)) return;
    TValue copy = *value;
    luaH_setint(reload->L, reload->kept, ++reload->kept_count, &copy);
}

void store_field(Reload *reload, Table *table, const TValue *key, const TValue *value) {
    TValue copy = *value;
    store_keep(reload, key);
    store_keep(reload, value);
    luaH_set(reload->L, table, key, &copy);
    invalidateTMcache(table);
}

void store_cell(Reload *reload, const Thing *cell, const TValue *value) {
    store_keep(reload, value);
    setobj(reload->L, thing_cell(cell), value);
}

void store_replace(Reload *reload, Thing *live, GCObject *replacement) {
    TValue value = value_of(replacement);
    store_keep(reload, &value);
    live->replacement = replacement;
    reload->replaces = true;
}

/* If the userdata is a font, has it use the live world's image. */
static void adopt_font(Reload *reload, const TValue *font) {
    lua_State *L = reload->L;
    /* It may be no object of the API's at all. */
    if (uvalue(font)->nuvalue < FONT_IMAGE_SLOT) return;
    value_push(L, font);
    if (api_to_object(L, -1, "Font")) {
        TValue image = store_live_value(reload, &uvalue(font)->uv[FONT_IMAGE_SLOT - 1].uv);
        value_push(L, &image);
        text_set_font_image(L, lua_gettop(L) - 1);
    }
    lua_pop(L, 1);
}

static GCObject *to_replacement(void *user, GCObject *object) {
    const Reload *reload = user;
    if (object->tt != LUA_VLCL && object->tt != LUA_VUSERDATA) return object;
    const Thing *thing = heap_find(&reload->live.heap, object);
    return thing && thing->replacement ? thing->replacement : object;
}

void store_finish(Reload *reload) {
    lua_State *L = reload->L;
    for (size_t i = 0; i < reload->adopted.count; i++) {
        Thing *thing = reload->adopted.items[i];
        TValue value = value_of(thing->object);
        heap_rewrite(L, thing->object, to_live, reload);
        if (thing_is(thing, LUA_VUSERDATA)) adopt_font(reload, &value);
        if (!thing_is(thing, LUA_VTHREAD)) continue;
        EACH_CALL(call, gco2th(thing->object)) {
            if (isLua(call)) heap_rewrite(L, gcvalue(s2v(call->func.p)), to_live, reload);
        }
    }
    if (!reload->replaces) return;
    EACH(Thing *, thing, reload->adopted) heap_rewrite(L, (*thing)->object, to_replacement, reload);
    /* The registry keeps alive what the machine has pointers to, so it must stay as it is. */
    EACH(Thing, thing, reload->live.heap.things) {
        bool may_hold = !thing->flat || thing->merged;
        if (may_hold && thing->object != obj2gco(reload->live.registry))
            heap_rewrite(L, thing->object, to_replacement, reload);
    }
}
