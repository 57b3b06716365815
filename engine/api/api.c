/* Turns the areas' tables into Lua functions, tables and object types. */
#include "api/api.h"

#include "api/stack.h"
#include "base/text.h"
#include "script/values.h"

#include <string.h>

/* Pushes the metatable of a type of object, making it on first use. */
static void push_type(lua_State *L, const char *type) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, API_TYPES);
    if (!luaL_getsubtable(L, -1, type)) {
        set_string(L, "__name", type);
        set_string(L, "__metatable", type);
        lua_newtable(L);
        lua_setfield(L, -2, "__index");
    }
    lua_remove(L, -2);
}

void *api_new_object(lua_State *L, const char *type, size_t size, int user_values) {
    char *object = memset(lua_newuserdatauv(L, size + sizeof type, user_values), 0, size);
    memcpy(object + size, &type, sizeof type);
    *script_serial_of(L, -1) = (*script_next_serial(L))++;
    push_type(L, type);
    lua_setmetatable(L, -2);
    return object;
}

/* The type's name follows the object's own bytes. Every userdata that a cart can hold has one. */
void *api_to_object(lua_State *L, int index, const char *type) {
    const TValue *slot = stack_argument(L, index);
    bool is_direct = slot && ttisfulluserdata(slot);
    char *object = is_direct ? getudatamem(uvalue(slot)) : lua_touserdata(L, index);
    size_t size = is_direct ? uvalue(slot)->len : object ? lua_rawlen(L, index) : 0;
    const char *name;
    if (size < sizeof name) return NULL;
    memcpy(&name, object + size - sizeof name, sizeof name);
    return name == type || strcmp(name, type) == 0 ? object : NULL;
}

static void add_entry(lua_State *L, const ApiEntry *entry) {
    if (!entry->function) return;
    int top = lua_gettop(L);
    const char *name = entry->name;
    size_t owner_size = strcspn(name, ".:");
    lua_pushglobaltable(L);
    if (name[owner_size]) {
        const char *owner = lua_pushlstring(L, name, owner_size);
        if (name[owner_size] == ':') {
            push_type(L, owner);
            lua_getfield(L, -1, "__index");
        } else {
            luaL_getsubtable(L, top + 1, owner);
        }
        name += owner_size + 1;
    }
    lua_pushcfunction(L, entry->function);
    lua_setfield(L, -2, name);
    lua_settop(L, top);
}

/* The built-in areas, then the console's extension; NULL after the last. */
static const ApiArea *area_at(const Machine *machine, size_t index) {
    for (size_t i = 0; i <= index; i++) {
        if (!API_AREAS[i]) return i == index ? machine->extension : NULL;
    }
    return API_AREAS[index];
}

void api_open(lua_State *L) {
    const ApiArea *area;
    for (size_t i = 0; (area = area_at(machine_of(L), i)); i++) {
        for (const ApiEntry *entry = area->entries; entry->name; entry++) add_entry(L, entry);
        if (area->open) area->open(L);
    }
}

void api_reload(lua_State *L, const Cart *old) {
    const ApiArea *area;
    for (size_t i = 0; (area = area_at(machine_of(L), i)); i++) {
        if (area->reload) area->reload(L, old);
    }
}

uint64_t api_fingerprint(lua_State *L, int index) {
    uint64_t hash = 0;
    for (const ApiArea *const *area = API_AREAS; *area && !hash; area++) {
        if ((*area)->fingerprint) hash = (*area)->fingerprint(L, index);
    }
    return hash;
}

const ApiEntry *api_find_entry(const char *name) {
    for (const ApiArea *const *area = API_AREAS; *area; area++) {
        for (const ApiEntry *entry = (*area)->entries; entry->name; entry++) {
            if (entry->name[0] == name[0] && entry->function && strcmp(entry->name, name) == 0)
                return entry;
        }
    }
    return NULL;
}

const ApiEntry *api_running_entry(lua_State *L) {
    lua_Debug call;
    if (!lua_getstack(L, 0, &call) || !lua_getinfo(L, "f", &call)) return NULL;
    lua_CFunction function = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    const ApiArea *area;
    for (size_t i = 0; (area = area_at(machine_of(L), i)); i++) {
        for (const ApiEntry *entry = area->entries; entry->name; entry++) {
            if (entry->function == function) return entry;
        }
    }
    return NULL;
}

bool api_next_item(Bytes *list, Bytes *item) {
    size_t size = 0;
    for (int depth = 0; size < list->size && (depth > 0 || list->data[size] != ','); size++) {
        uint8_t next = list->data[size];
        depth += next == '{' || next == '[' || next == '(' || next == '<';
        depth -= next == '}' || next == ']' || next == ')' || next == '>';
    }
    *item = text_trim((Bytes){list->data, size});
    size += size < list->size;
    *list = bytes_after(*list, size);
    return item->size > 0;
}
