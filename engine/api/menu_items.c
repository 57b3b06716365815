/* The registry's MENU_ITEMS has each slot's label and action, under the keys below. A reload merges
 * that table as it does the globals, so an edit to an item takes effect at once. */
#include "api/menu_items.h"

#include "api/api.h"
#include "api/args.h"
#include "script/values.h"

static int label_key(int slot) {
    return -slot;
}

static int action_key(int slot) {
    return -slot - MAX_MENU_ITEMS;
}

static int api_menu_item(lua_State *L) {
    enum { SLOT = 1, LABEL, ACTION };
    int slot = arg_int(L, SLOT, 1, MAX_MENU_ITEMS);
    lua_settop(L, ACTION);
    if (!lua_isnil(L, LABEL) || !lua_isnil(L, ACTION)) {
        if (arg_string(L, LABEL).size == 0) arg_error(L, LABEL, "must not be empty");
        if (!lua_isfunction(L, ACTION)) arg_type_error(L, ACTION, "a function");
    }
    lua_getfield(L, LUA_REGISTRYINDEX, MENU_ITEMS);
    lua_insert(L, LABEL);
    lua_rawseti(L, LABEL, action_key(slot));
    lua_rawseti(L, LABEL, label_key(slot));
    return 0;
}

void menu_items_follow_input(lua_State *L) {
    for (int player = 0; player < MAX_PLAYERS; player++) {
        int slot = machine_of(L)->input.now.players[player].menu_item;
        if (slot == 0) continue;
        int top = lua_gettop(L);
        lua_getfield(L, LUA_REGISTRYINDEX, MENU_ITEMS);
        if (lua_rawgeti(L, -1, action_key(slot)) == LUA_TFUNCTION) {
            lua_pushinteger(L, player + 1);
            lua_call(L, 1, 0);
        }
        lua_settop(L, top);
    }
}

Bytes menu_item_label(lua_State *L, int slot) {
    lua_getfield(L, LUA_REGISTRYINDEX, MENU_ITEMS);
    Bytes label = lua_rawgeti(L, -1, label_key(slot)) == LUA_TSTRING ? to_bytes(L, -1) : (Bytes){0};
    lua_pop(L, 2);
    return label;
}

static void open_menu_items(lua_State *L) {
    lua_newtable(L);
    lua_setfield(L, LUA_REGISTRYINDEX, MENU_ITEMS);
}

static const ApiEntry ENTRIES[] = {
    {"menuItem", api_menu_item, "slot: integer, label?: string, action?: fun(player: integer)", "",
     "Puts an item in slot 1 to 5, or with only a slot, takes it out."},
    {0},
};

const ApiArea API_MENU_ITEMS = {
    .title = "Pause menu",
    .introduction = "Choosing a cart's item closes the menu. Its action runs just before the next "
                    "`update`, and online on every machine.",
    .entries = ENTRIES,
    .open = open_menu_items,
};
