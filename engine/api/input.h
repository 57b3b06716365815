/* Arguments that name players, buttons and sticks. */
#pragma once

#include "input/input.h"

#include <lua.h>

/* From 0; nil is the first. */
int arg_player(lua_State *L, int index);

/* "left", which nil stands for too, or "right". */
StickSide arg_stick_side(lua_State *L, int index);

/* `name` is all or part of the argument at `index`. */
Button arg_button_named(lua_State *L, int index, Bytes name);
