#include "console/survey.h"

#include "api/api.h"
#include "script/chunk.h"

#include <ldebug.h>
#include <limits.h>
#include <lstate.h>
#include <string.h>

/* What someone who passes too many arguments is likely to have wanted. */
static const struct {
    const char *name, *advice;
} MEANT[] = {
    {"paletteColor", "to change a colour, write setPaletteColor(c, r, g, b)"},
    {"map", "it draws the whole map, so scroll with camera and crop with clip"},
    {"sprite", "for several cells, write spriteBlock(n, x, y, cols, rows)"},
};

static int count_parameters(const ApiEntry *entry) {
    if (strstr(entry->parameters, "...")) return INT_MAX;
    int count = 0;
    for (Bytes list = bytes_of(entry->parameters), item; api_next_item(&list, &item);) count++;
    return count;
}

static bool cart_assigns(lua_State *L, const char *name) {
    lua_getfield(L, LUA_REGISTRYINDEX, ASSIGNED_GLOBALS);
    bool assigns = lua_getfield(L, -1, name) != LUA_TNIL;
    lua_pop(L, 2);
    return assigns;
}

static const char *file_of(const Proto *proto) {
    return getstr(proto->source) + strlen("@");
}

static void check_call(lua_State *L, const Proto *proto, int at, const char *name, int count) {
    const ApiEntry *entry = count > 0 ? api_find_entry(name) : NULL;
    int most = entry ? count_parameters(entry) : INT_MAX;
    if (!entry || count <= most || cart_assigns(L, name)) return;
    Error message;
    Note note = NOTE_IN(message.message);
    note_format(&note, "%s takes %d argument%s, and ignores the rest: ", name, most,
                most == 1 ? "" : "s");
    size_t i = 0;
    while (i < COUNT_OF(MEANT) && strcmp(name, MEANT[i].name) != 0) i++;
    if (i < COUNT_OF(MEANT)) {
        note_format(&note, "%s", MEANT[i].advice);
    } else {
        note_format(&note, "see `cairn api %s`", name);
    }
    script_warn_at(L, file_of(proto), luaG_getfuncline(proto, at), message.message);
}

static void note_button(lua_State *L, Bytes text) {
    Button button = button_named(NULL, text);
    if (button < BUTTON_COUNT) input_note_use(&machine_of(L)->input, 1u << button);
}

static bool is_of_game(const Cart *cart, const char *name) {
    return cart_file(cart, name) && cart_role(name) != ROLE_TEST;
}

/* The functions of the cart's files have tags. Others may have been left half made by an error.
 * Lua lists its newest objects first. */
static void survey_newest(lua_State *L, uint32_t count) {
    Script *script = script_of(L);
    script->unsurveyed = 0;
    const char *file = NULL;
    bool wanted = false;
    for (GCObject *object = G(L)->allgc; object && count > 0; object = object->next) {
        if (object->tt != LUA_VPROTO || arena_tag(script->arena, object) == 0) continue;
        const Proto *proto = gco2p(object);
        if (file_of(proto) != file) wanted = is_of_game(script->cart, file = file_of(proto));
        if (wanted) chunk_visit_uses(L, proto, &(ChunkUses){note_button, check_call});
        count--;
    }
}

void survey_new_code(lua_State *L) {
    survey_newest(L, script_of(L)->unsurveyed);
}

void survey_all_code(lua_State *L) {
    survey_newest(L, UINT32_MAX);
}
