/* Advice for the slips that people make, above all those who come from other consoles. */
#pragma once

#include "base/note.h"
#include "formats/cart_files.h"

#include <lua.h>

/* Makes reading an unknown global warn if it looks like a slip. */
void hints_open(lua_State *L);

/* Notes the globals that the file on top of the stack assigns, and warns of built-in names. A
 * built-in that is newer than the first Cairn gives way instead, since the cart may be older. */
void hints_check_assignments(lua_State *L, const char *file);

/* Warns of a function that was probably meant to be init, update or draw. */
void hints_check_callbacks(lua_State *L);

/* Pushes and returns advice for the end of a message that the cart has no file `name`, which may
 * lack its `ending`. It is empty unless there is such a file in another letter case. */
const char *hints_push_other_case(lua_State *L, const char *name, const char *ending);

/* The same for an image or a map, whose file may also be in another folder or format. */
const char *hints_push_likely_file(lua_State *L, const char *name, const char *const endings[]);

/* Each adds advice to a message if there is any: the one on top of the stack, or that in `note`. */
void hints_explain_syntax(lua_State *L, const CartFile *file);
void hints_explain_error(lua_State *L, Note *note);
