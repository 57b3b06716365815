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

StickSide arg_stick_side(lua_State *L, int index) {
    if (lua_isnoneornil(L, index) || bytes_is(arg_string(L, index), "left")) return STICK_LEFT;
    if (!bytes_is(arg_string(L, index), "right"))
        arg_error(L, index, "must be \"left\" or \"right\"");
    return STICK_RIGHT;
}

static int ask(lua_State *L, bool (*question)(const Input *, int player, Button)) {
    if (lua_type(L, 1) != LUA_TSTRING) arg_type_error(L, 1, "a string such as \"left\" or \"a\"");
    Button button = arg_button_named(L, 1, arg_string(L, 1));
    input_note_use(&machine_of(L)->input, 1u << button);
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

static int api_wheel(lua_State *L) {
    lua_pushinteger(L, machine_of(L)->input.now.players[arg_player(L, 1)].wheel);
    return 1;
}

static int api_stick(lua_State *L) {
    Input *input = &machine_of(L)->input;
    int player = arg_player(L, 1);
    StickSide side = arg_stick_side(L, 2);
    if (side == STICK_LEFT) input_note_use(input, DIRECTION_BUTTONS);
    double x, y;
    input_stick(input, player, side, &x, &y);
    lua_pushnumber(L, x);
    lua_pushnumber(L, y);
    return 2;
}

static int api_cursor(lua_State *L) {
    if (!lua_isboolean(L, 1)) arg_type_error(L, 1, "true or false");
    input_set_cursor(&machine_of(L)->input, lua_toboolean(L, 1));
    return 0;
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
    {"wheel", api_wheel, "player?: integer", "integer",
     "Whole steps that the mouse's wheel turned this frame; towards the user is positive."},
    {"stick", api_stick, "player?: integer, side?: string", "number, number",
     "x and y from -1 to 1, for \"left\" or \"right\". At rest, the left follows the direction "
     "buttons, with diagonals no longer than 1."},
    {"cursor", api_cursor, "visible: boolean", "",
     "Shows or hides the system's pointer over the game."},
    {"typed", api_typed, "player?: integer", "string",
     "The text typed this frame, with \"\\b\" for backspace and \"\\n\" for enter."},
    {"textInput", api_text_input, "on: boolean, player?: integer", "",
     "While on, that player's letter keys only type, and do not act as buttons."},
    {0},
};

const ApiArea API_INPUT = {
    .title = "Input",
    .introduction =
        "The buttons are `left right up down a b x y start`, the pointer's `click "
        "rightClick middleClick`, and any that `keys` in `cart.lua` adds. Players count from 1 to "
        "4, and `player` defaults to 1.",
    .entries = ENTRIES,
};
