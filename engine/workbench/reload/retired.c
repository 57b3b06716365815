/* The registry holds them in one list, with four items for each. */
#include "workbench/reload/retired.h"

#include "script/registry.h"
#include "workbench/reload/looks.h"
#include "workbench/reload/store.h"

enum { MOST_RETIRED = 256 };

void retired_load(Reload *reload) {
    const TValue *stored = luaH_getint(reload->live.registry, RELOAD_RETIRED);
    if (!ttistable(stored)) return;
    Table *list = hvalue(stored);
    for (lua_Integer at = 1; !ttisnil(luaH_getint(list, at)); at += 4) {
        *LIST_ADD(&reload->scratch, reload->retired) =
            (Retired){*luaH_getint(list, at), *luaH_getint(list, at + 1),
                      *luaH_getint(list, at + 2), (uint32_t)ivalue(luaH_getint(list, at + 3))};
    }
}

static Retired *find(const Reload *reload, const TValue *owner, const TValue *key) {
    EACH(Retired, retired, reload->retired) {
        if (value_equal(&retired->key, key) && value_equal(&retired->owner, owner)) return retired;
    }
    return NULL;
}

void retired_add(Reload *reload, TValue owner, TValue key, const TValue *old, const TValue *live) {
    if (ttisnil(live) || ttisfunction(live) || value_equal(old, live)) return;
    Retired *retired = find(reload, &owner, &key);
    if (!retired && reload->retired.count == 2 * MOST_RETIRED) return;
    if (!retired) retired = LIST_ADD(&reload->scratch, reload->retired);
    *retired = (Retired){owner, key, *live, look_of(reload, &reload->old, old, 0)};
    store_keep(reload, &owner);
    store_keep(reload, &key);
}

TValue retired_take(Reload *reload, TValue owner, TValue key, const TValue *new) {
    Retired *retired = find(reload, &owner, &key);
    if (!retired || retired->look != look_of(reload, &reload->new, new, 0)) return value_nil();
    retired->key = value_nil();
    return retired->value;
}

void retired_add_item(Reload *reload, Table *list, const TValue *old, const TValue *live) {
    if (ttistable(old))
        retired_add(reload, value_of(list), value_of_integer(look_of(reload, &reload->old, old, 0)),
                    old, live);
}

TValue retired_take_item(Reload *reload, Table *list, const TValue *new) {
    return retired_take(reload, value_of(list),
                        value_of_integer(look_of(reload, &reload->new, new, 0)), new);
}

void retired_store(Reload *reload) {
    lua_State *L = reload->L;
    size_t count = reload->retired.count;
    if (count == 0) return;
    lua_newtable(L);
    for (size_t i = count - size_min(count, MOST_RETIRED), at = 1; i < count; i++) {
        const Retired *retired = &reload->retired.items[i];
        const TValue items[] = {retired->owner, retired->key, retired->value,
                                value_of_integer(retired->look)};
        for (size_t j = 0; j < COUNT_OF(items) && !ttisnil(&retired->key); j++) {
            value_push(L, &items[j]);
            lua_rawseti(L, -2, (lua_Integer)at++);
        }
    }
    lua_rawseti(L, LUA_REGISTRYINDEX, RELOAD_RETIRED);
}
