/* Time, printing, quitting, and facts about the run. */
#include "api/api.h"
#include "api/input.h"
#include "script/sandbox.h"

static int api_frame(lua_State *L) {
    lua_pushinteger(L, machine_of(L)->frame);
    return 1;
}

static int api_seconds(lua_State *L) {
    lua_pushnumber(L, (double)machine_of(L)->frame / FRAME_RATE);
    return 1;
}

static int api_quit(lua_State *L) {
    machine_of(L)->quit = true;
    return 0;
}

static int api_print(lua_State *L) {
    for (int i = 1, count = lua_gettop(L); i <= count; i++) {
        size_t size;
        const char *text = sandbox_to_text(L, i, &size);
        if (i > 1) script_print(L, "\t", 1);
        script_print(L, text, size);
        lua_pop(L, 1);
    }
    script_print(L, "\n", 1);
    return 0;
}

static int api_screen_height(lua_State *L) {
    lua_pushinteger(L, machine_of(L)->screen.height);
    return 1;
}

static int api_player_count(lua_State *L) {
    lua_pushinteger(L, machine_of(L)->player_count);
    return 1;
}

static int api_online(lua_State *L) {
    lua_pushboolean(L, machine_of(L)->online);
    return 1;
}

static int api_player_name(lua_State *L) {
    int player = arg_player(L, 1);
    lua_pushstring(L, name_or_seat(&machine_of(L)->cards[player].name, player).text);
    return 1;
}

static const ApiEntry ENTRIES[] = {
    {"frame", api_frame, "", "integer", "0 in init, 1 in the first update, and so on."},
    {"seconds", api_seconds, "", "number", "frame() / 60."},
    {"quit", api_quit, "", "", "Ends the run once this frame is over."},
    {"print", api_print, "...: any", "",
     "Writes a line to standard output. `text` writes on the screen."},
    {"screenHeight", api_screen_height, "", "integer", "128, unless cart.lua asks for another."},
    {"playerCount", api_player_count, "", "integer",
     "The players in an online game; otherwise 1, though all four can press buttons."},
    {"online", api_online, "", "boolean", "Whether the players are at different machines."},
    {"playerName", api_player_name, "player?: integer", "string",
     "The name that a player gave online, of up to 12 characters; or \"Player 2\" and so on."},
    {0},
};

const ApiArea API_SYSTEM = {
    .title = "System",
    .introduction = "Time is counted in frames, 60 to the second, and never read from a clock.",
    .entries = ENTRIES,
};
