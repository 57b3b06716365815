/* Saves, and each player's own data. The machine holds the encoded table; the host writes it to
 * disk after a frame that saved. Encoding walks the table twice: to check and measure it, then to
 * write it, so a table that cannot be saved leaves the old save as it was. */
#include "api/api.h"
#include "api/args.h"
#include "api/input.h"
#include "base/limits.h"
#include "formats/save_data.h"
#include "script/values.h"

enum {
    SLOTS_PER_LEVEL = 4,  /* a key, a value, and room to describe them */
    PATH_KEYS_SHOWN = 12, /* in an error, the innermost */
};

typedef struct {
    SaveWriter writer;
    int depth;
    const void *tables[MAX_SAVE_DEPTH]; /* those being walked, from the outermost */
    int keys[MAX_SAVE_DEPTH];           /* the stack index of the key reached in each */
} Encoder;

/* Pushes the way to the value reached, such as "scores[2].name", through `levels` tables. */
static const char *push_path(lua_State *L, const Encoder *encoder, int levels) {
    int first = int_max(0, levels - PATH_KEYS_SHOWN);
    lua_pushstring(L, first > 0 ? "..." : "");
    for (int level = first; level < levels; level++) {
        int key = encoder->keys[level];
        if (lua_type(L, key) == LUA_TSTRING) {
            lua_pushfstring(L, level > first ? ".%s" : "%s", lua_tostring(L, key));
        } else {
            lua_pushfstring(L, "[%s]", luaL_tolstring(L, key, NULL));
            lua_remove(L, -2);
        }
        lua_concat(L, 2);
    }
    return lua_tostring(L, -1);
}

static void put(lua_State *L, Encoder *encoder, SaveToken token) {
    save_data_put(&encoder->writer, token);
    if (encoder->writer.size > MAX_SAVE_BYTES) {
        script_abort(L, "%s: the save data is over the limit of %zu MiB",
                     api_running_entry(L)->name, MAX_SAVE_BYTES / MIB);
    }
}

/* False if the value is no boolean, number or string. */
static bool put_plain(lua_State *L, Encoder *encoder, int index) {
    SaveToken token;
    if (lua_isboolean(L, index)) {
        token = (SaveToken){.tag = lua_toboolean(L, index) ? SAVE_TRUE : SAVE_FALSE};
    } else if (lua_isinteger(L, index)) {
        token = (SaveToken){SAVE_INTEGER, .integer = lua_tointeger(L, index)};
    } else if (lua_type(L, index) == LUA_TNUMBER) {
        token = (SaveToken){SAVE_FLOAT, .number = lua_tonumber(L, index)};
    } else if (lua_type(L, index) == LUA_TSTRING) {
        token = (SaveToken){SAVE_STRING, .string = to_bytes(L, index)};
    } else {
        return false;
    }
    put(L, encoder, token);
    return true;
}

static void put_table(lua_State *L, Encoder *encoder, int table);

/* Takes the value off the top of the stack. Its key lies under it. */
static void put_value(lua_State *L, Encoder *encoder) {
    if (lua_istable(L, -1)) {
        put_table(L, encoder, lua_gettop(L));
    } else if (!put_plain(L, encoder, -1)) {
        const char *type = luaL_typename(L, -1);
        api_error(L, "cannot save the %s at '%s'", type, push_path(L, encoder, encoder->depth));
    }
    lua_pop(L, 1);
}

static void enter_table(lua_State *L, Encoder *encoder, int table) {
    luaL_checkstack(L, SLOTS_PER_LEVEL, "saveData");
    const void *identity = lua_topointer(L, table);
    for (int level = 0; level < encoder->depth; level++) {
        if (encoder->tables[level] != identity) continue;
        api_error(L, "cannot save the cycle at '%s', a table that holds itself",
                  push_path(L, encoder, encoder->depth));
    }
    if (encoder->depth == MAX_SAVE_DEPTH) {
        script_abort(L, "%s: the table at '%s' is over the limit of %d levels deep",
                     api_running_entry(L)->name, push_path(L, encoder, encoder->depth),
                     MAX_SAVE_DEPTH);
    }
    encoder->tables[encoder->depth] = identity;
    encoder->keys[encoder->depth++] = lua_gettop(L) + 1;
}

/* Unlike `#`, this stops at the first gap, however the table was built. */
static lua_Integer sequence_length(lua_State *L, int table) {
    for (lua_Integer length = 0;; length++) {
        bool ended = lua_rawgeti(L, table, length + 1) == LUA_TNIL;
        lua_pop(L, 1);
        if (ended) return length;
    }
}

static void put_table(lua_State *L, Encoder *encoder, int table) {
    enter_table(L, encoder, table);
    luai_tick(L);
    lua_Integer length = sequence_length(L, table);
    put(L, encoder, (SaveToken){SAVE_TABLE, .length = (size_t)length});
    for (lua_Integer i = 1; i <= length; i++) {
        lua_pushinteger(L, i);
        lua_rawgeti(L, table, i);
        put_value(L, encoder);
        lua_pop(L, 1);
    }
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_Integer place = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        if (place >= 1 && place <= length) {
            lua_pop(L, 1);
        } else if (put_plain(L, encoder, -2)) {
            put_value(L, encoder);
        } else {
            const char *type = luaL_typename(L, -2);
            if (encoder->depth == 1) api_error(L, "cannot save a %s as a key", type);
            api_error(L, "cannot save a %s as a key in '%s'", type,
                      push_path(L, encoder, encoder->depth - 1));
        }
    }
    put(L, encoder, (SaveToken){.tag = SAVE_END});
    encoder->depth--;
}

static size_t encode(lua_State *L, uint8_t *out) {
    Encoder encoder = {.writer = save_data_writer(out)};
    put_table(L, &encoder, 1);
    return encoder.writer.size;
}

static int api_save_data(lua_State *L) {
    if (!lua_istable(L, 1)) arg_type_error(L, 1, "a table");
    lua_settop(L, 1);
    Machine *machine = machine_of(L);
    size_t size = encode(L, NULL);
    uint8_t *save = arena_alloc(machine->script.arena, size);
    if (!save) {
        lua_gc(L, LUA_GCCOLLECT);
        size = encode(L, NULL); /* a weak table may have lost entries */
        save = arena_alloc(machine->script.arena, size);
    }
    if (!save) script_abort(L, "saveData: the cart is over its memory limit");
    size = encode(L, save);
    if (machine->save) arena_free(machine->script.arena, machine->save);
    machine->save = save;
    machine->save_size = size;
    machine->saved = true;
    return 0;
}

/* Pushes the next value; false, with nothing pushed, at a table's end. */
static bool push_value(lua_State *L, Bytes *tokens) {
    SaveToken token;
    if (!save_data_take(tokens, &token)) api_error(L, "the save data is damaged");
    switch (token.tag) {
    case SAVE_END: return false;
    case SAVE_FALSE:
    case SAVE_TRUE: lua_pushboolean(L, token.tag == SAVE_TRUE); break;
    case SAVE_INTEGER: lua_pushinteger(L, token.integer); break;
    case SAVE_FLOAT: lua_pushnumber(L, token.number); break;
    case SAVE_STRING: push_bytes(L, token.string); break;
    case SAVE_TABLE:
        luaL_checkstack(L, SLOTS_PER_LEVEL, "loadData");
        lua_createtable(L, (int)token.length, 0);
        for (size_t i = 1; i <= token.length && push_value(L, tokens); i++) {
            lua_rawseti(L, -2, (lua_Integer)i);
        }
        while (push_value(L, tokens)) { /* a key */
            push_value(L, tokens);
            lua_rawset(L, -3);
        }
    }
    return true;
}

static int push_data(lua_State *L, Bytes data) {
    if (data.size > 0) {
        Bytes tokens = save_data_tokens(data);
        push_value(L, &tokens);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int api_load_data(lua_State *L) {
    const Machine *machine = machine_of(L);
    return push_data(L, (Bytes){machine->save, machine->save_size});
}

static int api_save_player_data(lua_State *L) {
    if (!lua_istable(L, 1)) arg_type_error(L, 1, "a table");
    Machine *machine = machine_of(L);
    Card *card = &machine->cards[arg_player(L, 2)];
    lua_settop(L, 1);
    size_t size = encode(L, NULL);
    if (size > MAX_CARD_DATA) {
        api_error(L, "the data takes %d bytes, and the limit is %d", (int)size, MAX_CARD_DATA);
    }
    card->size = (uint16_t)encode(L, card->data);
    machine->cards_saved = true;
    if (!machine->online) {
        script_warn(L, "savePlayerData: only an online game keeps this; use saveData for others");
    }
    return 0;
}

static int api_load_player_data(lua_State *L) {
    return push_data(L, card_data(&machine_of(L)->cards[arg_player(L, 1)]));
}

static const ApiEntry ENTRIES[] = {
    {"saveData", api_save_data, "data: table", "", "Replaces the save with a copy of the table."},
    {"loadData", api_load_data, "", "table?",
     "A new copy of the saved table, or nil if there is no save."},
    {"savePlayerData", api_save_player_data, "data: table, player?: integer", "",
     "Online, keeps up to 1,000 bytes on that player's own machine, for their next online game."},
    {"loadPlayerData", api_load_player_data, "player?: integer", "table?",
     "A new copy of that, or nil. Every machine in the game can read every player's."},
    {0},
};

const ApiArea API_SAVE = {
    .title = "Saves",
    .introduction =
        "A cart has one save, kept under the `id` in its `cart.lua`. It holds booleans, numbers, "
        "strings and tables of them, up to 1 MiB and 64 levels deep. Metatables are not kept, and "
        "a table that appears twice comes back as two.",
    .entries = ENTRIES,
};
