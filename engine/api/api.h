/* The API, declared once. Registration, `cairn api`, docs/api.md and the language server's
 * definitions all come from these tables. */
#pragma once

#include "api/machine.h"
#include "script/registry.h"

typedef struct {
    /* "clear" is a global, "math.clamp" a field of a global table, and "Terrain:dig" a method of
     * the objects made by api_new_object(L, "Terrain", ...). */
    const char *name;
    lua_CFunction function; /* NULL for one that is only described here */
    /* In the language server's notation: "x: number, y: number, flipX?: boolean", "integer?". Each
     * is "" for none. */
    const char *parameters, *returns;
    const char *help; /* one line */
} ApiEntry;

typedef struct ApiArea {
    const char *title;
    const char *introduction; /* Markdown: what holds for the whole area */
    const ApiEntry *entries;  /* ended by {0} */
    /* Optional. `open` runs at boot, before the cart's code. `reload` runs between frames once an
     * edited cart has taken the place of `old`, and takes up the assets that differ. */
    void (*open)(lua_State *L);
    void (*reload)(lua_State *L, const Cart *old);
    /* Optional. A hash of what an object holds, or 0 if it is not of this area's type. */
    uint64_t (*fingerprint)(lua_State *L, int index);
} ApiArea;

/* Ended by NULL. */
extern const ApiArea *const API_AREAS[];

/* Pushes a zeroed object whose methods are the entries named "TYPE:...". Objects have no
 * finalisers: one that needs more memory keeps it as a userdata in one of its user values.
 * `type` must be a string constant. */
void *api_new_object(lua_State *L, const char *type, size_t size, int user_values);

/* NULL unless the value is such an object. */
void *api_to_object(lua_State *L, int index, const char *type);

/* Each covers every area, and the console's extension. */
void api_open(lua_State *L);
void api_reload(lua_State *L, const Cart *old);
uint64_t api_fingerprint(lua_State *L, int index);

/* The built-in function of this name; NULL if there is none. */
const ApiEntry *api_find_entry(const char *name);

/* The entry of the function that is running, or NULL if it has none. */
const ApiEntry *api_running_entry(lua_State *L);

/* Takes the next item off an entry's parameters or returns, at a comma outside brackets. */
bool api_next_item(Bytes *list, Bytes *item);
