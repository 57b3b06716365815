/* What reloading and the prompt need from C. engine/workbench/reload/native.lua describes each
 * function. */
#pragma once

#include "cart/cart.h"
#include "input/start.h"

#include <lua.h>

typedef struct {
    const Cart *old, *new;
    const Start *start;
} ReloaderContext;

void reloader_push_natives(lua_State *L, ReloaderContext *context);
