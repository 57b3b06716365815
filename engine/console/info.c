#include "console/info.h"

#include "base/limits.h"
#include "base/spelling.h"
#include "base/text.h"
#include "console/info_keys.h"
#include "console/info_warning.h"
#include "script/chunk.h"
#include "script/modules.h"
#include "script/run.h"
#include "script/sandbox.h"
#include "script/script.h"
#include "script/values.h"

#include <assert.h>
#include <string.h>

enum { INFO_MEMORY = 4 * MIB, INFO_USUAL_MEMORY = 32 * 1024 };

/* A misspelling of one of the first STRICT_FIELDS is an error. The first Cairn had only those, so a
 * name like one of the others may be an older cart's own field, and gets only a warning. */
static const char *const FIELDS[] = {"id",         "title",   "author",   "height",
                                     "players",    "about",   "keys",     "memory",
                                     "frameLimit", "palette", "tileSize", "touchPad"};
enum { STRICT_FIELDS = 5 };

#define FIXED_RATE "update always runs 60 times a second"

/* Settings that other consoles have. Some are `always` worth a warning, even if the cart reads
 * them. */
static const struct {
    const char *name, *why;
    bool always;
} FOREIGN_FIELDS[] = {
    {"width", "the screen is always 128 pixels wide, and only its height can be set", true},
    {"fps", FIXED_RATE, true},
    {"frameRate", FIXED_RATE, true},
    {"vsync", FIXED_RATE},
    {"scale", "the player sizes the window, or --scale does"},
    {"fullscreen", "the player chooses that, or --fullscreen does"},
    {"name", "write title"},
    {"description", "write about"},
    {"icon", "the icon is the cart's icon.png"},
    {"controls", "write keys"},
    {"buttons", "write keys"},
};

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

static bool read_number(lua_State *L, const char *field, int low, int high, int *out) {
    int type = lua_getfield(L, -1, field);
    lua_Integer number = type == LUA_TNUMBER ? lua_tointeger(L, -1) : 0;
    if (type != LUA_TNIL && (number < low || number > high)) {
        luaL_error(L, CART_INFO_FILE ": %s must be a whole number from %d to %d", field, low, high);
    }
    if (type != LUA_TNIL) *out = (int)number;
    lua_pop(L, 1);
    return type != LUA_TNIL;
}

/* A cart may use this name for a field of its own, so no value of it is an error. */
static void read_about(lua_State *L, char out[INFO_TEXT_MAX + 1]) {
    static_assert(INFO_ABOUT_MAX * UTF8_MAX_BYTES <= INFO_TEXT_MAX, "any characters fit");
    if (push_raw_field(L, -1, "about") == LUA_TSTRING)
        utf8_to_line(to_bytes(L, -1), INFO_ABOUT_MAX, out);
    lua_pop(L, 1);
}

/* Likewise, a value that is out of range gets only a warning. */
static void read_limit(lua_State *L, const char *field, int low, int high, const char *unit,
                       int *out) {
    int type = lua_getfield(L, -1, field);
    lua_Integer number = type == LUA_TNUMBER ? lua_tointeger(L, -1) : 0;
    if (number >= low && number <= high) {
        *out = (int)number;
    } else if (type != LUA_TNIL) {
        info_warn(L, field, "%s is ignored: it must be a whole number of %s from %d to %d", field,
                  unit, low, high);
    }
    lua_pop(L, 1);
}

static bool is_switched_off(lua_State *L, const char *field) {
    int type = lua_getfield(L, -1, field);
    bool off = type == LUA_TBOOLEAN && !lua_toboolean(L, -1);
    if (type != LUA_TNIL && type != LUA_TBOOLEAN)
        info_warn(L, field, "%s is ignored: it must be true or false", field);
    lua_pop(L, 1);
    return off;
}

/* A cart that requires cart.lua may keep fields of its own in it. */
static bool cart_reads_info(const Cart *cart) {
    return cart_code_holds(cart, "\"cart\"") || cart_code_holds(cart, "'cart'");
}

/* A cart for the first Cairn may have a `palette` or a `tileSize` for its own code to read. */
static void read_style(lua_State *L, CartStyle *style) {
    const Cart *cart = script_of(L)->cart;
    int type = lua_getfield(L, -1, "palette");
    style->palette_from_images = type == LUA_TSTRING && !strcmp(lua_tostring(L, -1), "images");
    if (type != LUA_TNIL && !style->palette_from_images && !cart_reads_info(cart)) {
        info_warn(L, "palette",
                  "palette is ignored: it can only be \"images\"; put colours in palette.hex");
    }
    lua_pop(L, 1);
    read_limit(L, "tileSize", 1, MAX_TILE_SIZE, "pixels", &style->tile_size);
    if (style->tile_size && style->tile_size != TILE_SIZE && cart_reads_info(cart) &&
        cart_code_holds(cart, ".tileSize")) {
        info_warn(L, "tileSize",
                  "tileSize is left to the code, which reads it as a field of its own; to "
                  "have it size the sprites, read it by tileSize()");
        style->tile_size = 0;
    }
}

static bool is_field(const char *key) {
    size_t i = 0;
    while (i < COUNT_OF(FIELDS) && strcmp(key, FIELDS[i]) != 0) i++;
    return i < COUNT_OF(FIELDS);
}

static void check_unknown_field(lua_State *L, const char *key, bool may_be_own) {
    for (size_t i = 0; i < COUNT_OF(FOREIGN_FIELDS); i++) {
        if (!text_is_word(bytes_of(key), FOREIGN_FIELDS[i].name)) continue;
        if (may_be_own && !FOREIGN_FIELDS[i].always) return;
        info_warn(L, key, "%s is ignored: %s", key, FOREIGN_FIELDS[i].why);
        return;
    }
    size_t near = 0;
    while (near < COUNT_OF(FIELDS) && !spelling_is_close(key, FIELDS[near])) near++;
    if (near < STRICT_FIELDS) {
        luaL_error(L, CART_INFO_FILE ": there is no field '%s': did you mean %s?", key,
                   FIELDS[near]);
    } else if (near < COUNT_OF(FIELDS)) {
        info_warn(L, key, "%s is ignored: did you mean %s?", key, FIELDS[near]);
    } else if (!may_be_own) {
        info_warn(L, key, "%.40s is ignored: Cairn has no such setting", key);
    }
}

static void check_fields(lua_State *L) {
    bool searched = false, may_be_own = false;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING || is_field(lua_tostring(L, -2))) continue;
        if (!searched) may_be_own = cart_reads_info(script_of(L)->cart);
        searched = true;
        check_unknown_field(L, lua_tostring(L, -2), may_be_own);
    }
}

static int read_info(lua_State *L) {
    CartInfo *info = lua_touserdata(L, 1);
    sandbox_open(L);
    modules_open(L);
    modules_compile(L, cart_file(script_of(L)->cart, CART_INFO_FILE));
    const Proto *file = chunk_of(L, -1);
    lua_pushvalue(L, -1); /* which keeps `file` alive */
    lua_call(L, 0, 1);
    if (!lua_istable(L, -1)) {
        luaL_error(L,
                   CART_INFO_FILE ": it must return a table, as in: return { title = \"Mine\" }");
    }
    check_fields(L);
    info->has_id = read_text(L, "id", info->id);
    read_text(L, "title", info->title);
    read_text(L, "author", info->author);
    read_about(L, info->about);
    read_number(L, "height", SCREEN_HEIGHT_MIN, SCREEN_HEIGHT_MAX, &info->height);
    info->has_players = read_number(L, "players", 1, MAX_PLAYERS, &info->players);
    info->folds_touch_pad = is_switched_off(L, "touchPad");
    read_style(L, &info->style);
    Limits *limits = &info->limits;
    read_limit(L, "memory", MEMORY_MIB_MIN, MEMORY_MIB_MAX, "MiB", &limits->memory_mib);
    read_limit(L, "frameLimit", FRAME_SECONDS_MIN, FRAME_SECONDS_MAX, "seconds",
               &limits->frame_seconds);
    if (lua_getfield(L, -1, "keys") != LUA_TNIL) info_read_keys(L, file, &info->keys);
    lua_pop(L, 1);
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
    if (cart->info) {
        *info = *cart->info;
        return true;
    }
    *info = (CartInfo){.height = SCREEN_HEIGHT_DEFAULT, .players = MAX_PLAYERS};
    Note id = NOTE_IN(info->id), title = NOTE_IN(info->title);
    note_format(&id, "%s", cart->name);
    note_format(&title, "%s", cart->name);
    make_printable(info->title);
    /* A single file that happens to have this name is the game. */
    if (!cart_file(cart, CART_INFO_FILE) || strcmp(cart->main, CART_INFO_FILE) == 0) return true;

    Error error;
    Arena *arena = script_arena_create(INFO_MEMORY, INFO_USUAL_MEMORY, false, &error);
    if (!arena) {
        fault_set(fault, NULL, error.message);
        return false;
    }
    CartInfo read = *info;
    ScriptOutside outside = {.warnings = NOTE_IN(read.warnings)};
    Script *script = arena_alloc(arena, sizeof *script);
    script_init(script, arena, &outside, cart, INFO_MEMORY);
    bool finished =
        script_run(script, read_info, &read, (TimeLimit){FRAME_LIMIT_MS, CART_INFO_FILE});
    script_arena_destroy(arena);
    if (outside.warnings.full) { /* its last line is cut short */
        char *end = strrchr(read.warnings, '\n');
        *(end ? end + 1 : read.warnings) = '\0';
    }
    make_printable(read.title);
    make_printable(read.author);
    if (finished) *info = read;
    if (!finished) *fault = outside.fault;
    return finished;
}
