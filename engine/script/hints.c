/* Advice about globals and callbacks, and for errors at run time. */
#include "script/hints.h"

#include "base/spelling.h"
#include "base/text.h"
#include "script/chunk.h"
#include "script/foreign.h"
#include "script/registry.h"
#include "script/script.h"
#include "script/values.h"

#include <stdio.h>
#include <string.h>

enum { MAX_GLOBAL_NAME = 40, MAX_GLOBALS_SEARCHED = 2000, MAX_ADVICE = 160 };

static const struct {
    const char *name, *ours;
} FOREIGN_CALLBACKS[] = {
    {"_init", "init"}, {"_update", "update"}, {"_update60", "update"},
    {"_draw", "draw"}, {"BOOT", "init"},      {"TIC", "update"},
    {"Init", "init"},  {"Update", "update"},  {"Draw", "draw"},
};

/* The globals of the first Cairn. This list never grows. */
static const char FIRST_GLOBALS[] =
    " _G _VERSION adjustMusic assert button camera circFill circStroke clear clip collectgarbage"
    " colorSwap copyScreen coroutine dither ditherPattern drawImage drawTo error font frame"
    " getPixel getTile getmetatable grid image ipairs line load loadData map mapHits mapSize math"
    " musicPosition nearestColor newFont newImage newMap newParticles next online ovalFill"
    " ovalStroke pairs paletteColor paletteSize pcall playMusic playSound playTone playerCount"
    " pointer polyFill polyStroke pressed print quit rawequal rawget rawlen rawset rectFill"
    " rectStroke released repeated require resetDraw resetMap saveData screenHeight seconds select"
    " setPixel setPixels setTile setmetatable soundPlaying sprite spriteBlock sprites stopMusic"
    " stopSound string table terrain text textHeight textInput textWidth textWrap tileFlag tint"
    " tonumber tostring triFill triStroke type typed utf8 xpcall ";

/* Advice for an error whose message holds `text`. The first match wins. */
static const struct {
    const char *text, *advice;
} ERROR_SLIPS[] = {
    {"'random' (number has no integer",
     "math.random takes whole numbers: for a fraction, write math.between(low, high)"},
    {"number has no integer representation", "math.floor(x) makes a whole number"},
};

static bool registry_has(lua_State *L, const char *table, const char *name) {
    int top = lua_gettop(L);
    bool found = lua_getfield(L, LUA_REGISTRYINDEX, table) == LUA_TTABLE &&
                 lua_getfield(L, -1, name) != LUA_TNIL;
    lua_settop(L, top);
    return found;
}

static bool is_later_builtin(lua_State *L, const char *name) {
    char word[MAX_GLOBAL_NAME + 3];
    snprintf(word, sizeof word, " %s ", name);
    return registry_has(L, MODULES_BUILTINS, name) && !strstr(FIRST_GLOBALS, word);
}

static bool suggest_from(lua_State *L, const char *table, const char *name, Note *note) {
    int top = lua_gettop(L), searched = 0;
    bool found = false;
    if (lua_getfield(L, LUA_REGISTRYINDEX, table) == LUA_TTABLE) {
        for (lua_pushnil(L); !found && searched++ < MAX_GLOBALS_SEARCHED && lua_next(L, top + 1);
             lua_pop(L, 1)) {
            found = lua_type(L, -2) == LUA_TSTRING && spelling_is_close(name, lua_tostring(L, -2));
            if (found) note_format(note, "did you mean %s?", lua_tostring(L, -2));
        }
    }
    lua_settop(L, top);
    return found;
}

/* For a global that is nil, at the place that starts `where`. Makes no Lua object. */
static bool advise_on_global(lua_State *L, const char *name, const char *where, Note *note) {
    if (registry_has(L, ASSIGNED_GLOBALS, name) || registry_has(L, MODULES_BUILTINS, name))
        return false;
    const char *instead = foreign_instead_of(name);
    if (instead) {
        Fault place;
        fault_set(&place, script_of(L)->cart, where);
        bool seeds = strstr(place.source, "randomseed") && strstr(instead, "seconds()");
        if (seeds) note_format(note, "delete the line, since Cairn seeds every run by itself");
        if (!seeds) note_format(note, "in Cairn, write %s", instead);
        return true;
    }
    return suggest_from(L, MODULES_BUILTINS, name, note) ||
           suggest_from(L, ASSIGNED_GLOBALS, name, note);
}

static int read_unknown_global(lua_State *L) {
    if (lua_type(L, 2) != LUA_TSTRING || lua_rawlen(L, 2) > MAX_GLOBAL_NAME) return 0;
    const char *name = lua_tostring(L, 2);
    if (strlen(name) != lua_rawlen(L, 2) || !script_first_time(L, bytes_of(name))) return 0;
    /* Code written for several Luas asks what this one has, as in `unpack or table.unpack`. */
    if (foreign_instead_of(name) && chunk_caller_only_tests(L)) return 0;
    char advice[MAX_ADVICE], where[LUA_IDSIZE + 16] = "";
    lua_Debug call;
    if (lua_getstack(L, 1, &call) && lua_getinfo(L, "Sl", &call)) {
        snprintf(where, sizeof where, "%s:%d:", call.short_src, call.currentline);
    }
    Note note = NOTE_IN(advice);
    if (advise_on_global(L, name, where, &note))
        script_warn(L, "'%s' is never assigned: %s", name, advice);
    return 0;
}

void hints_open(lua_State *L) {
    lua_newtable(L);
    lua_setfield(L, LUA_REGISTRYINDEX, ASSIGNED_GLOBALS);
    lua_pushglobaltable(L);
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, read_unknown_global);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}

/* Leaves the global nil, as the cart may expect it, unless the cart has set it by now. */
static void withdraw_builtin(lua_State *L, const char *name) {
    int top = lua_gettop(L);
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_BUILTINS);
    lua_getfield(L, -1, name);
    push_raw_global(L, name);
    if (lua_rawequal(L, -1, -2)) {
        lua_pushglobaltable(L);
        lua_pushstring(L, name);
        lua_pushnil(L);
        lua_rawset(L, -3);
    }
    lua_settop(L, top);
}

static void check_assignment(lua_State *L, const char *name, int line, void *file) {
    lua_getfield(L, LUA_REGISTRYINDEX, ASSIGNED_GLOBALS);
    const char *key = lua_pushstring(L, name);
    if (is_later_builtin(L, key)) {
        withdraw_builtin(L, key);
    } else if (registry_has(L, MODULES_BUILTINS, key)) {
        char message[MAX_ADVICE];
        snprintf(message, sizeof message, "the global '%s' hides the built-in of that name", key);
        script_warn_at(L, file, line, message);
    }
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

void hints_check_assignments(lua_State *L, const char *file) {
    chunk_visit_assignments(L, chunk_of(L, -1), check_assignment, (void *)file);
}

static bool has_global(lua_State *L, const char *name) {
    bool has = push_raw_global(L, name) != LUA_TNIL;
    lua_pop(L, 1);
    return has;
}

/* A cart with a global update or draw may well have local helpers of those names. */
static void check_local_callbacks(lua_State *L) {
    static const char *const SLIPS[] = {"local function update(", "local function draw("};
    if (has_global(L, "update") || has_global(L, "draw")) return;
    const Cart *cart = script_of(L)->cart;
    TextLines lines = text_lines(cart_file_text(cart_file(cart, cart->main)));
    for (Bytes line; text_next_line(&lines, &line);) {
        for (size_t i = 0; i < COUNT_OF(SLIPS); i++) {
            if (!bytes_start_with(line, SLIPS[i])) continue;
            script_warn_at(L, cart->main, lines.number,
                           "Cairn calls only a global update or draw: leave out 'local'");
        }
    }
}

void hints_check_callbacks(lua_State *L) {
    check_local_callbacks(L);
    for (size_t i = 0; i < COUNT_OF(FOREIGN_CALLBACKS); i++) {
        const char *name = FOREIGN_CALLBACKS[i].name, *ours = FOREIGN_CALLBACKS[i].ours;
        int top = lua_gettop(L);
        if (!has_global(L, ours) && push_raw_global(L, name) == LUA_TFUNCTION) {
            lua_Debug function;
            lua_getinfo(L, ">S", &function);
            char message[MAX_ADVICE];
            snprintf(message, sizeof message, "Cairn never calls %s: write function %s() instead",
                     name, ours);
            script_warn_at(L, function.short_src, function.linedefined, message);
        }
        lua_settop(L, top);
    }
}

void hints_explain_error(lua_State *L, Note *note) {
    for (size_t i = 0; i < COUNT_OF(ERROR_SLIPS); i++) {
        if (!strstr(note->text, ERROR_SLIPS[i].text)) continue;
        note_format(note, ": %s", ERROR_SLIPS[i].advice);
        return;
    }
    const char *mention = strstr(note->text, "a nil value (global '");
    char name[MAX_GLOBAL_NAME + 1], advice[MAX_ADVICE];
    if (!mention || sscanf(strchr(mention, '\'') + 1, "%40[^']", name) != 1) return;
    Note advice_note = NOTE_IN(advice);
    if (advise_on_global(L, name, note->text, &advice_note)) note_format(note, ": %s", advice);
    if (is_later_builtin(L, name) && strstr(note->text, "attempt to call")) {
        note_format(note, ": the cart has a global of that name, which hides the built-in");
    }
}
