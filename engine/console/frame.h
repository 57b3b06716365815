/* The steps of a cart's life, as they run inside Lua. The console strings them together; tests and
 * reloading, which are already inside Lua, call them directly. */
#pragma once

#include "api/machine.h"
#include "input/start.h"

/* Frames between collections. Replays depend on it. */
enum { COLLECT_INTERVAL = 30 };

/* Puts all of the machine but its Lua state as it is at power-on, and builds the globals. */
void frame_power_on(lua_State *L, const Start *start, int width, int height);

/* Runs the cart's main file, numbering what it makes. */
void frame_run_top_level(lua_State *L);

/* Calls a global function with the `count` values on top of the stack, if the cart has one. */
void frame_call(lua_State *L, const char *name, int count);

/* Leaves the arena as it is, so whether a frame is looked at changes nothing. */
bool frame_has_draw_for(lua_State *L);

/* update() and draw() go between these. `sound` may be NULL. */
void frame_begin(lua_State *L, const FrameInput *input);
void frame_end(lua_State *L, SoundFrame *sound);
