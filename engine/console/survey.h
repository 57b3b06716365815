/* Reads all the code that a cart has loaded, without running it. It notes the buttons that the code
 * names, so that the shell can leave out the others, and warns of calls that pass a built-in more
 * arguments than it takes. Done so, neither costs a frame anything, nor changes what a cart sees.
 */
#pragma once

#include <lua.h>

/* Call them before garbage is collected, which takes each file's top level. */
void survey_new_code(lua_State *L);
void survey_all_code(lua_State *L);
