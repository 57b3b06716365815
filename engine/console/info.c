#include "console/info.h"

#include "base/limits.h"
#include "base/spelling.h"
#include "base/text.h"
#include "script/modules.h"
#include "script/run.h"
#include "script/sandbox.h"
#include "script/script.h"

#include <string.h>

#define INFO_MEMORY (4 * MIB)

static bool read_text(lua_State *L, const char *field, char out[INFO_TEXT_MAX + 1]) {
    int type = lua_getfield(L, -1, field);
    if (type != LUA_TNIL && type != LUA_TSTRING) {
        luaL_error(L, CART_INFO_FILE ": %s must be a string, not a %s", field,
                   lua_typename(L, type));
    }
    size_t size = 0;
    const char *text = lua_tolstring(L, -1, &size);
    if (size > 0 && (size > INFO_TEXT_MAX || strlen(text) != size)) {
        luaL_error(L, CART_INFO_FILE ": %s must be text of at most %d bytes", field, INFO_TEXT_MAX);
    }
    if (size > 0) memcpy(out, text, size + 1);
    lua_pop(L, 1);
    return size > 0;
}

static void read_number(lua_State *L, const char *field, int low, int high, int *out) {
    int type = lua_getfield(L, -1, field);
    lua_Integer number = type == LUA_TNUMBER ? lua_tointeger(L, -1) : 0;
    if (type != LUA_TNIL && (number < low || number > high)) {
        luaL_error(L, CART_INFO_FILE ": %s must be a whole number from %d to %d", field, low, high);
    }
    if (type != LUA_TNIL) *out = (int)number;
    lua_pop(L, 1);
}

/* Fields of the author's own are fine, but a slip in one of ours would pass unnoticed. */
static void check_spelling(lua_State *L) {
    static const char *const FIELDS[] = {"id", "title", "author", "height", "players"};
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
            if (strcmp(key, FIELDS[i]) == 0 || !spelling_is_close(key, FIELDS[i])) continue;
            luaL_error(L, CART_INFO_FILE ": there is no field '%s': did you mean %s?", key,
                       FIELDS[i]);
        }
    }
}

static int read_info(lua_State *L) {
    CartInfo *info = lua_touserdata(L, 1);
    sandbox_open(L);
    modules_open(L);
    modules_compile(L, cart_file(script_of(L)->cart, CART_INFO_FILE));
    lua_call(L, 0, 1);
    if (!lua_istable(L, -1)) {
        luaL_error(L,
                   CART_INFO_FILE ": it must return a table, as in: return { title = \"Mine\" }");
    }
    check_spelling(L);
    info->has_id = read_text(L, "id", info->id);
    read_text(L, "title", info->title);
    read_text(L, "author", info->author);
    read_number(L, "height", SCREEN_HEIGHT_MIN, SCREEN_HEIGHT_MAX, &info->height);
    read_number(L, "players", 1, MAX_PLAYERS, &info->players);
    return 0;
}

/* Window systems take only valid UTF-8, and some end the program over anything else. */
static void make_printable(char *text) {
    for (Bytes rest = bytes_of(text); rest.size > 0;) {
        size_t before = rest.size;
        if (!utf8_take_printable(&rest)) memset(text, '?', before - rest.size);
        text += before - rest.size;
    }
}

bool cart_info_read(const Cart *cart, CartInfo *info, Fault *fault) {
    *info = (CartInfo){.height = SCREEN_HEIGHT_DEFAULT, .players = MAX_PLAYERS};
    Note id = NOTE_IN(info->id), title = NOTE_IN(info->title);
    note_format(&id, "%s", cart->name);
    note_format(&title, "%s", cart->name);
    make_printable(info->title);
    /* A single file that happens to have this name is the game. */
    if (!cart_file(cart, CART_INFO_FILE) || strcmp(cart->main, CART_INFO_FILE) == 0) return true;

    Error error;
    Arena *arena = script_arena_create(INFO_MEMORY, false, &error);
    if (!arena) {
        fault_set(fault, NULL, error.message);
        return false;
    }
    char nothing[1];
    ScriptOutside outside = {.warnings = NOTE_IN(nothing)};
    Script *script = arena_alloc(arena, sizeof *script);
    script_init(script, arena, &outside, cart, INFO_MEMORY);
    CartInfo read = *info;
    bool finished = script_run(script, read_info, &read, FRAME_LIMIT_MS, CART_INFO_FILE);
    script_arena_destroy(arena);
    make_printable(read.title);
    make_printable(read.author);
    if (finished) *info = read;
    if (!finished) *fault = outside.fault;
    return finished;
}
