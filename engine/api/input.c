#include "api/input.h"

#include "api/api.h"
#include "api/args.h"

#include <string.h>

int arg_player(lua_State *L, int index) {
    return arg_int_or(L, index, 1, MAX_PLAYERS, 1) - 1;
}

Button arg_button_named(lua_State *L, int index, Bytes name) {
    const OwnButtons *own = &machine_of(L)->own_buttons;
    Button button = button_named(own, name);
    if (button == BUTTON_COUNT) {
        Error why;
        Note note = NOTE_IN(why.message);
        button_explain_unknown(own, name, &note);
        arg_error(L, index, "%s", why.message);
    }
    return button;
}

static int ask(lua_State *L, bool (*question)(const Input *, int player, Button)) {
    if (lua_type(L, 1) != LUA_TSTRING) arg_type_error(L, 1, "a string such as \"left\" or \"a\"");
    Button button = arg_button_named(L, 1, arg_string(L, 1));
    lua_pushboolean(L, question(&machine_of(L)->input, arg_player(L, 2), button));
    return 1;
}

static int api_button(lua_State *L) {
    return ask(L, input_button);
}

static int api_pressed(lua_State *L) {
    return ask(L, input_pressed);
}

static int api_released(lua_State *L) {
    return ask(L, input_released);
}

static int api_repeated(lua_State *L) {
    return ask(L, input_repeated);
}

static int api_pointer(lua_State *L) {
    const PlayerInput *player = &machine_of(L)->input.now.players[arg_player(L, 1)];
    lua_pushinteger(L, player->held.pointer_x);
    lua_pushinteger(L, player->held.pointer_y);
    lua_pushboolean(L, player->held.pointer_down);
    return 3;
}

static int api_typed(lua_State *L) {
    const char *typed = input_read_typed(&machine_of(L)->input, arg_player(L, 1));
    lua_pushlstring(L, typed, strlen(typed));
    return 1;
}

static int api_text_input(lua_State *L) {
    input_set_text_mode(&machine_of(L)->input, arg_player(L, 2), arg_flag(L, 1));
    return 0;
}

#define BUTTON_PARAMETERS "name: Button, player?: integer"

static const ApiEntry ENTRIES[] = {
    {"button", api_button, BUTTON_PARAMETERS, "boolean", "Whether it is held."},
    {"pressed", api_pressed, BUTTON_PARAMETERS, "boolean", "Whether it went down this frame."},
    {"released", api_released, BUTTON_PARAMETERS, "boolean", "Whether it came up this frame."},
    {"repeated", api_repeated, BUTTON_PARAMETERS, "boolean",
     "True on the press, after 10 frames, then every 2: for menus and cursors."},
    {"pointer", api_pointer, "player?: integer", "integer, integer, boolean",
     "The mouse or finger: x and y in screen pixels, and whether it is down."},
    {"typed", api_typed, "player?: integer", "string",
     "The text typed this frame, with \"\\b\" for backspace and \"\\n\" for enter."},
    {"textInput", api_text_input, "on: boolean, player?: integer", "",
     "While on, that player's letter keys only type, and do not act as buttons."},
    {0},
};

const ApiArea API_INPUT = {
    .title = "Input",
    .introduction = "The buttons are `left right up down a b x y start`. Players count from 1 to "
                    "4, and `player` defaults to 1.",
    .entries = ENTRIES,
};
