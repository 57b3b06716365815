/* The current font, for the area that resets the draw state. */
#pragma once

#include <lua.h>

void text_reset_font(lua_State *L);

enum { FONT_IMAGE_SLOT = 2 }; /* the user value of a font that holds its image */

/* Pops an image, and has the font at `index`, which must be positive, take its glyphs from it. */
void text_set_font_image(lua_State *L, int index);
