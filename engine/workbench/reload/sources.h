/* Each Lua file's compiled code and outline, kept from one reload to the next and outside the
 * arena. Compiling is most of what a top level costs, and a save seldom changes more than a file.
 */
#pragma once

#include "cart/cart.h"
#include "workbench/reload/outline.h"

#include <lua.h>

/* Starts as {0}. */
typedef struct {
    struct Source *first;
} Sources;

void sources_free(Sources *sources);

/* Keeps the code of the file's main function, which is on top of the stack. */
void sources_keep_code(Sources *sources, lua_State *L, const CartFile *file);

/* Pushes that function, if it was kept. */
bool sources_push_code(Sources *sources, lua_State *L, const CartFile *file);

/* For a file that compiles. It lasts until sources_tidy. */
const Outline *sources_outline(Sources *sources, const CartFile *file);

/* Forgets the files that neither cart has. */
void sources_tidy(Sources *sources, const Cart *one, const Cart *other);
