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

static void check_call(lua_State *L, const Proto *proto, int at, const char *file) {
    int count;
    const char *name = chunk_call_at(proto, at, &count);
    const ApiEntry *entry = name && count > 0 ? api_find_entry(name) : NULL;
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
    script_warn_at(L, file, luaG_getfuncline(proto, at), message.message);
}

static void survey_function(lua_State *L, const Proto *proto) {
    Machine *machine = machine_of(L);
    const CartFile *file = cart_file(machine->script.cart, getstr(proto->source) + strlen("@"));
    if (!file || cart_role(file->name) == ROLE_TEST) return;
    for (int at = 0; at < proto->sizecode; at++) {
        const char *literal = chunk_literal_at(proto, at);
        Button button = literal ? button_named(NULL, bytes_of(literal)) : BUTTON_COUNT;
        if (button < BUTTON_COUNT) input_note_use(&machine->input, 1u << button);
        check_call(L, proto, at, file->name);
    }
}

/* The functions of the cart's files have tags. Others may have been left half made by an error.
 * Lua lists its newest objects first. */
static void survey_newest(lua_State *L, uint32_t count) {
    Script *script = script_of(L);
    script->unsurveyed = 0;
    for (GCObject *object = G(L)->allgc; object && count > 0; object = object->next) {
        if (object->tt != LUA_VPROTO || arena_tag(script->arena, object) == 0) continue;
        survey_function(L, gco2p(object));
        count--;
    }
}

void survey_new_code(lua_State *L) {
    survey_newest(L, script_of(L)->unsurveyed);
}

void survey_all_code(lua_State *L) {
    survey_newest(L, UINT32_MAX);
}
